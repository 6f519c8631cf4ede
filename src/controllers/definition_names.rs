//! The controller that gives a CustomResourceDefinition its names, and establishes it.

use super::action::{Action, Actor};
use super::controller::{Context, Controller};
use super::words::Wording;
use crate::apiserver::{Edit, Key, Write, naming};
use crate::schema::kinds::DEFINITION;
use crate::server::validation::formats::time;
use crate::value::text_of;

static DEFINITION_NAMES: Actor = Actor {
    name: "CRD naming controller",
    user: "system:apiserver",
    field_manager: "kube-apiserver",
    is_workload: false,
};

#[derive(Clone, Debug)]
pub struct DefinitionNames;

impl Controller for DefinitionNames {
    fn actor(&self) -> &'static Actor {
        &DEFINITION_NAMES
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(DEFINITION) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        // The definition may have given up a name that another one waits for.
        if write.before.is_some() && write.identity.kind.is(DEFINITION) {
            let all = context.store.all_of(DEFINITION);
            let waiting = all.filter(|(_, crd)| crd.condition("NamesAccepted")["status"] == "False");
            context.queue.add_all(waiting.map(|(key, _)| key));
        }
    }

    /// One at a time, since each takes names from the next.
    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let key = context.queue.pop()?;
        let crd = context.store.get(key).filter(|crd| !crd.is_ghost() && !crd.is_terminating());
        let status = crd.and_then(|crd| naming::status_due(context.store, &crd.body, &time::text(context.now)));
        Some(status.into_iter().map(|status| Action::new(key, Edit::Status(status), describe)).collect())
    }
}

fn describe(step: &Wording) -> String {
    let object = step.object();
    let Some(crd) = step.after() else { return String::new() };
    let why_not = |condition: &str| text_of(&crd.condition(condition)["message"]);
    match (crd.has_condition("NamesAccepted"), crd.has_condition("Established")) {
        (true, true) => format!("Accepts the names of {object}, whose kind is served."),
        (true, false) => format!("Does not establish {object}: {}.", why_not("Established")),
        (false, true) => format!("Refuses a new name of {object}: {}.", why_not("NamesAccepted")),
        (false, false) => {
            format!("Does not establish {object}, so its kind is not served: {}.", why_not("NamesAccepted"))
        }
    }
}
