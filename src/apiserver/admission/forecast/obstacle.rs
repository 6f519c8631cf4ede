//! What keeps a workload's Pods out, and the ways past it that have been tried.

use super::room::lack_of_room;
use super::workload::{Plan, Workload};
use crate::apiserver::admission::limit_ranger::defaults::{ANNOTATION, limits_for_requests};
use crate::apiserver::admission::lookup::command_on;
use crate::apiserver::object::Identity;
use crate::apiserver::request::{Request, Verb};
use crate::apiserver::state::ApiServer;
use crate::report::code;
use crate::schema::kinds::{JOB, LIMIT_RANGE};
use crate::server::{Answer, Cause, Mend, Refusal, Workaround};
use crate::shell::quote;
use crate::value::{Path, Value};
use serde_json::json;

/// A LimitRange, Pod Security and a quota may each want something.
const MAX_MENDS: usize = 4;

pub struct Obstacle {
    /// Its mend is for the workload.
    pub refusal: Refusal,
    /// How many of the plan's Pods get in all the same.
    pub fitting: i64,
}

/// One plan of one workload on one server.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub server: &'a ApiServer,
    pub workload: Workload<'a>,
    pub plan: Plan,
}

impl Trial<'_> {
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle_in(&self.workload.try_pod(self.server)?)
    }

    /// `answer` is to the dry run of one Pod.
    pub fn obstacle_in(&self, answer: &Answer) -> Option<Obstacle> {
        let status = match &answer.result {
            Ok(stored) => return self.lack_of_room(&stored.object),
            Err(status) => status,
        };
        let pod = answer.rejected.as_ref()?;
        let mut refusal = match &status.cause {
            // Old Pods may have made room by the time that it is needed.
            Cause::Refused(refusal) if refusal.is_for_room => return self.lack_of_room(pod),
            Cause::Refused(refusal) => Refusal::clone(refusal),
            Cause::Invalid(faults) => self.invalidity(pod, faults.first()?.to_string()),
            _ => return None,
        };
        let template = self.workload.template_path();
        for (path, _) in refusal.mend.iter_mut().flat_map(|mend| &mut mend.fields) {
            *path = Path([&template.0[..], &path.0].concat());
        }
        Some(Obstacle { refusal, fitting: 0 })
    }

    fn lack_of_room(&self, pod: &Value) -> Option<Obstacle> {
        let (refusal, fitting) = lack_of_room(self.server, &self.workload, self.plan, pod)?;
        Some(Obstacle { refusal, fitting })
    }

    /// A valid template can give an invalid Pod, most often through a default limit that is below its request.
    fn invalidity(&self, pod: &Value, fault: String) -> Refusal {
        let store = self.server.store();
        if pod["metadata"]["annotations"].get(ANNOTATION).is_some()
            && let Some((range, _)) = store.all_in(LIMIT_RANGE, &self.workload.identity.namespace).next()
            && let Some(mend) = limits_for_requests(pod)
        {
            let by = format!("the default limit of {}", store.label(range));
            return Refusal { mend: Some(mend), ..Refusal::new(by, fault) };
        }
        Refusal::new("the validation of Pods".into(), fault)
    }

    /// The obstacle's mend, with those of the obstacles behind it, if the Pods then get in.
    pub fn tried_mend(&self, obstacle: &Obstacle) -> Option<Mend> {
        let mut whole = obstacle.refusal.mend.clone()?;
        for _ in 0..MAX_MENDS {
            let mut object = self.workload.object.clone();
            whole.apply(&mut object);
            let workload = Workload { object: &object, ..self.workload };
            let mended = Trial { server: self.server, workload, plan: workload.plan(self.server) };
            let Some(further) = mended.obstacle() else { return Some(whole) };
            let next = further.refusal.mend?;
            if !whole.label.contains(&next.label) {
                whole.label = format!("{} + {}", whole.label, next.label);
            }
            whole.fields.extend(next.fields);
        }
        None
    }

    /// The mend as a sentence with a command. Empty for a Job, whose template cannot change.
    pub fn follow_up(&self, mend: &Mend) -> String {
        if self.workload.is(JOB) {
            return String::new();
        }
        let patch = quote(&mend.as_patch(self.workload.object).to_string());
        let command = format!("{} -p {patch}", command_on("patch", self.workload.identity));
        format!(" {}: {}.", mend.label, code(&command))
    }

    /// The obstacle's workaround as a sentence with a command. Empty unless the Pods then get in.
    pub fn tried_workaround(&self, obstacle: &Obstacle) -> String {
        let Some(workaround) = &obstacle.refusal.workaround else { return String::new() };
        let Some((request, command)) = self.request_for(workaround) else { return String::new() };
        let mut server = self.server.clone();
        if server.request(&request).result.is_err() || (Trial { server: &server, ..*self }).obstacle().is_some() {
            return String::new();
        }
        format!(" {}: {}.", workaround.purpose, code(&command))
    }

    fn request_for(&self, workaround: &Workaround) -> Option<(Request, String)> {
        let kind = self.server.store().kinds.find(workaround.kind)?;
        let identity = Identity::new(kind, &self.workload.identity.namespace, &workaround.name);
        let Some(patch) = &workaround.patch else {
            let manifest = json!({"apiVersion": kind.api_version, "kind": kind.name, "metadata": {}});
            let command = command_on("create", &identity);
            return Some((Request::new(identity, Verb::Create(manifest)), command));
        };
        let command = format!("{} -p {}", command_on("patch", &identity), quote(&patch.to_string()));
        Some((Request::new(identity, Verb::merge(patch.clone())), command))
    }
}
