//! An IngressClass.

use super::rules::{Deferred, Generation, KindRules};
use crate::server::validation::formats::names::{dns_label, domain_prefixed_path, path_segment, subdomain};
use crate::server::validation::node::Node;
use crate::value::edit::fill;

pub const RULES: KindRules = KindRules {
    generation: Generation::SPEC,
    defaults: |class| fill(class, "spec.parameters.scope", "Cluster"),
    check,
    deferred: Deferred::Main,
    ..KindRules::MODELLED
};

fn check(class: Node) {
    let controller = class.get("spec.controller");
    if controller.text().len() > 250 {
        controller.too_long(250);
    }
    controller.require_format(domain_prefixed_path);
    class.with("spec.parameters", check_parameters);
    controller.immutable();
}

fn check_parameters(parameters: Node) {
    let scope = parameters.get("scope");
    let namespace = parameters.get("namespace");
    parameters.get("apiGroup").conforms(subdomain);
    parameters.get("kind").require_format(path_segment);
    parameters.get("name").require_format(path_segment);
    scope.one_of(&["Cluster", "Namespace"]);
    match scope.text() {
        "Namespace" if !namespace.is_set() => namespace.required("`parameters.scope` is set to 'Namespace'"),
        "Namespace" => namespace.conforms(dns_label),
        "Cluster" => namespace.forbid("`parameters.scope` is set to 'Cluster'"),
        _ => {}
    }
}
