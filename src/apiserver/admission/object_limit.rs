//! kubedry's own limit on how many objects a cluster holds at once.

use super::plugin::{Attributes, Operation, Plugin, Review};
use crate::apiserver::object::Identity;
use crate::apiserver::store::Store;
use crate::report::{Subresource, too_many_objects};
use crate::schema::kinds::{DEPLOYMENT, JOB, Kind, REPLICA_SET, STATEFUL_SET};
use crate::server::{Cause, Status};
use crate::value::{MAX_OBJECTS, Value, items_of};

pub struct ObjectLimit;

impl Plugin for ObjectLimit {
    fn name(&self) -> &'static str {
        "ObjectLimit"
    }

    fn screen(&self, attributes: &Attributes) -> Result<(), Status> {
        if attributes.operation == Operation::Create && attributes.store().len() >= MAX_OBJECTS {
            return Err(Status::new(507, too_many_objects().message, Cause::TooManyObjects));
        }
        Ok(())
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        let is_scale = attributes.request.subresource == Some(Subresource::Scale);
        attributes.server.expects_pods
            && (attributes.writes_whole_object() || is_scale)
            && asks_for_pods(&attributes.identity.kind)
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        check_room(review.attributes.store(), review.attributes.identity, review.old, object)
    }
}

fn asks_for_pods(kind: &Kind) -> bool {
    [DEPLOYMENT, REPLICA_SET, STATEFUL_SET, JOB].into_iter().any(|workload| kind.is(workload))
}

/// A workload that asks for too many Pods is refused before any is made.
pub fn check_room(store: &Store, identity: &Identity, old: Option<&Value>, new: &Value) -> Result<(), Status> {
    let more = objects_wanted(&new["spec"]) - old.map_or(0, |old| objects_wanted(&old["spec"]));
    let room = MAX_OBJECTS.saturating_sub(store.len()) as i64;
    if !asks_for_pods(&identity.kind) || more <= room {
        return Ok(());
    }
    let message = format!(
        "{} asks for {} Pods, which takes the cluster past kubedry's limit of 200,000 objects.",
        identity.label(),
        pods_wanted(&new["spec"])
    );
    Err(Status::new(507, message, Cause::TooManyObjects))
}

/// How many Pods a spec asks for at once. A DaemonSet's does not say.
pub fn pods_wanted(spec: &Value) -> i64 {
    let wanted = spec["replicas"].as_i64().or(spec["parallelism"].as_i64()).unwrap_or(1);
    wanted.min(spec["completions"].as_i64().unwrap_or(i64::MAX)).clamp(0, i32::MAX.into())
}

/// Pods and claims.
pub fn objects_wanted(spec: &Value) -> i64 {
    pods_wanted(spec) * (1 + items_of(&spec["volumeClaimTemplates"]).len() as i64)
}
