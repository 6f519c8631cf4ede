//! When the API server removes a Service, it deletes the Endpoints of that name before anything else happens.

use super::action::{Action, Actor};
use super::controller::{Context, Controller};
use crate::apiserver::change::delete_would_change;
use crate::apiserver::{Verb, Write};
use crate::schema::kinds::{ENDPOINTS, SERVICE};
use crate::server::verbs::delete::DeleteOptions;

pub static API_SERVER: Actor =
    Actor { name: "API server", user: "system:apiserver", field_manager: "kube-apiserver", is_workload: false };

#[derive(Clone, Debug)]
pub struct ServiceEndpoints;

impl Controller for ServiceEndpoints {
    fn actor(&self) -> &'static Actor {
        &API_SERVER
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        let service = &write.identity;
        if write.after.is_some() || !service.kind.is(SERVICE) {
            return;
        }
        let Some((key, endpoints)) = context.store.find_builtin(ENDPOINTS, &service.namespace, &service.name) else {
            return;
        };
        if !delete_would_change(context.store.identity(key), endpoints, None) {
            return;
        }
        // A user may replace the Endpoints before the next step.
        let options = DeleteOptions { uid: Some(endpoints.uid.to_string()), ..DeleteOptions::default() };
        let delete =
            Action::new(key, Verb::Delete(options), |step| step.deletes("the Service of that name was removed"));
        context.queue.send_at_once(delete.on_behalf_of(write.key));
    }
}
