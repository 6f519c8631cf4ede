//! `kubectl create rolebinding` and `create clusterrolebinding`

use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::value::Value;
use serde_json::json;

pub const ROLE_BINDING: Command = Command {
    name: "create rolebinding",
    flags: help::CREATE_ROLEBINDING,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: create_role_binding,
};

pub const CLUSTER_ROLE_BINDING: Command = Command {
    name: "create clusterrolebinding",
    flags: help::CREATE_CLUSTERROLEBINDING,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: create_cluster_role_binding,
};

pub const RBAC_GROUP: &str = "rbac.authorization.k8s.io";

fn create_role_binding(client: &mut Client) -> Done {
    create(client, "RoleBinding")
}

fn create_cluster_role_binding(client: &mut Client) -> Done {
    client.require_flags(&["clusterrole"])?;
    create(client, "ClusterRoleBinding")
}

fn create(client: &mut Client, kind: &str) -> Done {
    let name = generator::name(client)?;
    let role = match (client.arguments.text("role"), client.arguments.text("clusterrole")) {
        (Some(role), None) => json!({"apiGroup": RBAC_GROUP, "kind": "Role", "name": role}),
        (None, Some(role)) => json!({"apiGroup": RBAC_GROUP, "kind": "ClusterRole", "name": role}),
        _ => return Err(Stop::usage("exactly one of clusterrole or role must be specified")),
    };
    let binding = json!({
        "apiVersion": format!("{RBAC_GROUP}/v1"),
        "kind": kind,
        "metadata": {"name": name},
        "subjects": subjects(&|flag| client.arguments.all(flag), "")?,
        "roleRef": role,
    });
    generator::create(client, binding, Some(&format!("failed to create {}: ", kind.to_lowercase())))
}

/// Those of `--user`, `--group` and `--serviceaccount`. `:NAME` is a ServiceAccount in `default_namespace`, if that is
/// not empty.
pub fn subjects<'t>(values_of: &dyn Fn(&str) -> Vec<&'t str>, default_namespace: &str) -> Done<Vec<Value>> {
    let mut subjects = Vec::new();
    for (flag, kind) in [("user", "User"), ("group", "Group")] {
        for name in values_of(flag) {
            subjects.push(json!({"kind": kind, "apiGroup": RBAC_GROUP, "name": name}));
        }
    }
    for account in values_of("serviceaccount") {
        let (namespace, name) = account.split_once(':').unwrap_or_default();
        let namespace = if namespace.is_empty() { default_namespace } else { namespace };
        if namespace.is_empty() || name.is_empty() || name.contains(':') {
            return Err(Stop::usage("serviceaccount must be <namespace>:<name>"));
        }
        subjects.push(json!({"kind": "ServiceAccount", "name": name, "namespace": namespace}));
    }
    Ok(subjects)
}
