//! Nothing is written to a Namespace that is missing, nothing is created in one that is going, and the system's own
//! Namespaces are never deleted.

use super::plugin::{Attributes, Operation, Plugin};
use crate::schema::kinds::NAMESPACE;
use crate::server::{Cause, Status};
use crate::value::go_quote;

const IMMORTAL: [&str; 3] = ["default", "kube-system", "kube-public"];

pub struct NamespaceLifecycle;

impl Plugin for NamespaceLifecycle {
    fn name(&self) -> &'static str {
        "NamespaceLifecycle"
    }

    fn screen(&self, attributes: &Attributes) -> Result<(), Status> {
        let identity = attributes.identity;
        if attributes.operation == Operation::Delete {
            if identity.kind.is(NAMESPACE) && IMMORTAL.contains(&identity.name.as_str()) {
                return Err(attributes.forbid("this namespace may not be deleted"));
            }
            return Ok(());
        }
        if !identity.kind.namespaced {
            return Ok(());
        }
        let name = &*identity.namespace;
        let Some((_, namespace)) = attributes.store().find_builtin(NAMESPACE, "", name) else {
            let missing =
                Status::new(404, format!("namespaces {} not found", go_quote(name)), Cause::NamespaceNotFound);
            return Err(missing.with_subject("", "namespaces", name));
        };
        if attributes.operation == Operation::Create && namespace.is_terminating() {
            let why = format!("unable to create new content in namespace {name} because it is being terminated");
            return Err(attributes.forbid(&why));
        }
        Ok(())
    }
}
