//! An IngressClass.

use super::address::check_domain_prefixed_path;
use super::ingress::check_reference;
use super::rules::{Deferred, Generation, KindRules};
use crate::server::validation::formats::names::dns_label;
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
    check_domain_prefixed_path(controller);
    class.with("spec.parameters", check_parameters);
    controller.immutable();
}

fn check_parameters(parameters: Node) {
    let scope = parameters.get("scope");
    let namespace = parameters.get("namespace");
    check_reference(parameters);
    scope.one_of(&["Cluster", "Namespace"]);
    match scope.text() {
        "Namespace" if !namespace.is_set() => namespace.required("`parameters.scope` is set to 'Namespace'"),
        "Namespace" => namespace.conforms(dns_label),
        "Cluster" => namespace.forbid("`parameters.scope` is set to 'Cluster'"),
        _ => {}
    }
}
