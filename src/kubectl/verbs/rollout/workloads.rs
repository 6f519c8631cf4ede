//! The objects that a `rollout` command is about.

use crate::cluster::Identity;
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::stop::{Done, Stop};
use crate::value::Value;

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

pub fn each(client: &mut Client, work: &mut dyn FnMut(&mut Client, &Identity, Value) -> Done) -> Done {
    if client.operands.is_empty() && !client.has_files() {
        return Err(Stop::usage("required resource not specified"));
    }
    if client.each_typed_object(Unnamed::All, &mut |client, identity, object| work(client, identity, object))? == 0 {
        client.print_nothing_found();
    }
    Ok(())
}
