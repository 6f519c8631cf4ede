//! Roles and their bindings.

use super::rules::{Deferred, KindRules};
use crate::server::validation::formats::names::{path_segment, subdomain};
use crate::server::validation::node::Node;
use crate::server::validation::selector::check_selector;
use crate::value::Value;
use crate::value::edit::{each, fill, fill_blank};

pub const ROLE_RULES: KindRules = KindRules {
    name: path_segment,
    check: |role| {
        role.each("rules", check_rule);
        role.with("aggregationRule", check_aggregation);
    },
    derived: |role, _| role["aggregationRule"].is_object().then_some((&["rules"], AGGREGATED)),
    unchecked: &["whether you hold the permissions that you grant"],
    creates_on_update: true,
    deferred: Deferred::Main,
    ..KindRules::MODELLED
};

pub const BINDING_RULES: KindRules = KindRules {
    recreation: |_, _| "Create the new binding under another name and then delete this one, so that nobody loses access in between.",
    defaults: default_binding,
    check: check_binding,
    ..ROLE_RULES
};

const AGGREGATED: &str =
    "from the roles that the `aggregationRule` selects. Put the rule in another ClusterRole with a matching label";
const GROUP: &str = "rbac.authorization.k8s.io";

fn is_namespaced(node: Node) -> bool {
    !crate::value::text_of(&node.object()["kind"]).starts_with("Cluster")
}

fn check_rule(rule: Node) {
    let require = |field, detail| {
        if !rule.has(field) {
            rule.get(field).required(detail);
        }
    };
    require("verbs", "verbs must contain at least one value");
    let urls = rule.get("nonResourceURLs");
    if !urls.is_set() {
        require("apiGroups", "resource rules must supply at least one api group");
        return require("resources", "resource rules must supply at least one resource");
    }
    if is_namespaced(rule) {
        urls.invalid("namespaced rules cannot apply to non-resource URLs");
    }
    if rule.count_of(&["apiGroups", "resources", "resourceNames"]) > 0 {
        urls.invalid("rules cannot apply to both regular resources and non-resource URLs");
    }
}

fn check_aggregation(aggregation: Node) {
    let selectors = aggregation.get("clusterRoleSelectors");
    if selectors.len() == 0 {
        selectors.required("at least one clusterRoleSelector required if aggregationRule is non-nil");
    }
    for selector in selectors.items() {
        let faults = selector.fault_count();
        check_selector(selector);
        if selector.fault_count() > faults {
            selector.invalid_as(Value::Null, "invalid label selector.");
        }
    }
}

fn default_binding(binding: &mut Value) {
    each(binding, "roleRef", &mut |role| fill_blank(role, "apiGroup", GROUP));
    each(binding, "subjects[]", &mut |subject| {
        if subject["kind"] == "User" || subject["kind"] == "Group" {
            fill(subject, "apiGroup", GROUP);
        }
    });
}

fn check_binding(binding: Node) {
    let role = binding.get("roleRef");
    role.get("apiGroup").one_of(&[GROUP]);
    role.get("kind").one_of(if is_namespaced(binding) { &["Role", "ClusterRole"] } else { &["ClusterRole"] });
    role.get("name").require_format(path_segment);
    binding.each("subjects", |subject| {
        let name = subject.get("name").require();
        match subject.text_at("kind") {
            "ServiceAccount" => {
                if let Some(name) = name {
                    name.conforms(subdomain);
                }
                subject.get("apiGroup").one_of(&[""]);
                if !is_namespaced(subject) {
                    subject.require_all(&["namespace"]);
                }
            }
            "User" | "Group" => subject.get("apiGroup").one_of(&[GROUP]),
            _ => subject.get("kind").unsupported(&["ServiceAccount", "User", "Group"]),
        }
    });
    if role.changed() {
        role.invalid("cannot change roleRef");
    }
}
