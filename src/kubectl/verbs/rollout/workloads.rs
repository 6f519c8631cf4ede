//! The objects that a `rollout` command is about.

use crate::apiserver::Identity;
use crate::kubectl::client::{Client, Unnamed, Work};
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, go_quote};

#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    Deployment,
    StatefulSet,
    DaemonSet,
}

impl Workload {
    /// None for a kind that has no rollouts.
    pub fn of(identity: &Identity) -> Option<Self> {
        match identity.kind.qualified.as_str() {
            "Deployment.apps" => Some(Self::Deployment),
            "StatefulSet.apps" => Some(Self::StatefulSet),
            "DaemonSet.apps" => Some(Self::DaemonSet),
            _ => None,
        }
    }
}

pub fn is_paused(deployment: &Value) -> bool {
    deployment["spec"]["paused"] == true
}

pub fn each<'a>(client: &mut Client<'a>, work: Work<'_, 'a>) -> Done {
    if client.operands.is_empty() && !client.has_files() {
        return Err(Stop::usage("required resource not specified"));
    }
    if client.each_typed_object(Unnamed::All, work)? == 0 {
        client.print_nothing_found();
    }
    Ok(())
}

/// Changes an object, or tells in kubectl's words why not. The workload is None for any other kind.
type Change<'c> = &'c dyn Fn(Option<Workload>, &mut Value) -> Result<(), &'static str>;

/// Sends the patch for a change of each object. `done` is the word that kubectl prints.
pub fn patch_each(client: &mut Client, done: &str, change: Change) -> Done {
    each(client, &mut |client, identity, object| {
        let mut edited = object.clone();
        if let Err(why) = change(Workload::of(identity), &mut edited) {
            return Err(Stop::announced(&format!("{} {} {why}", identity.kind.resource(), go_quote(&identity.name))));
        }
        let stored = client.send_edit(identity, &object, edited, "failed to patch: ")?;
        client.confirm(identity, &stored.unwrap_or(object), done)
    })
}
