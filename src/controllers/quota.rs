//! The ResourceQuota controller: it writes the limits and what is used of them into a quota's status.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use super::words::{Wording, listing};
use crate::apiserver::admission::Quota;
use crate::apiserver::{Edit, Key};
use crate::schema::kinds::RESOURCE_QUOTA;
use crate::value::edit::get;
use crate::value::{Value, entries_of, equal, text_of};
use serde_json::json;

static QUOTA_CONTROLLER: Actor = Actor {
    name: "ResourceQuota controller",
    user: "system:serviceaccount:kube-system:resourcequota-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: false,
};

#[derive(Clone, Debug)]
pub struct QuotaController;

impl Controller for QuotaController {
    fn actor(&self) -> &'static Actor {
        &QUOTA_CONTROLLER
    }

    /// Admission keeps its own count, so the status can wait until all else has moved.
    fn wake(&mut self, context: &mut Context, key: Key) {
        let store = context.store;
        for (quota, _) in store.all_in(RESOURCE_QUOTA, &store.identity(key).namespace) {
            context.queue.add_report(quota);
        }
    }

    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        let quota = &context.store.get(key)?.body;
        let hard = get(quota, "spec.hard");
        let used = Quota::at(context.store, key)?.used_as_value();
        let is_current = equal(hard, get(quota, "status.hard")) && equal(&used, get(quota, "status.used"));
        if is_current || context.store.stranded(key).is_some() {
            return None;
        }
        Some(Action::new(key, Edit::Status(json!({"hard": hard, "used": used})), counts))
    }
}

fn counts(step: &Wording) -> String {
    let status = step.after().map_or(&Value::Null, |quota| &quota.body["status"]);
    let earlier = step.before().map_or(&Value::Null, |quota| &quota.body["status"]);
    let is_news = |name: &str| ["used", "hard"].iter().any(|side| status[side][name] != earlier[side][name]);
    let news = entries_of(&status["used"]).filter(|(name, _)| is_news(name));
    let counts =
        listing(news.map(|(name, used)| format!("`{name}` {} of {}", text_of(used), text_of(&status["hard"][name]))));
    let colon = if counts.is_empty() { "" } else { ": " };
    format!("Updates what is used of {}{colon}{counts}.", step.object())
}
