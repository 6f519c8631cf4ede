//! An Ingress.

use super::address::check_host_name;
use super::rules::{Deferred, Generation, KindRules};
use crate::schema::Gate;
use crate::server::validation::addresses::check_ip;
use crate::server::validation::formats::names::{
    dns_1035_label, dns_label, path_segment, port_name, subdomain, wildcard_subdomain,
};
use crate::server::validation::node::Node;

pub const RULES: KindRules = KindRules {
    generation: Generation::SPEC,
    check,
    check_status: |status| {
        status.each("loadBalancer.ingress", |entry| {
            check_ip(entry.get("ip"), &entry.old_object()["status"]);
            check_host_name(entry.get("hostname"));
        });
    },
    unchecked: &["the default IngressClass"],
    deferred: Deferred::All,
    ..KindRules::MODELLED
};

fn check(ingress: Node) {
    let spec = ingress.get("spec");
    if !spec.has("rules") && !spec.has("defaultBackend") {
        spec.invalid_as(spec.value["rules"].clone(), "either `defaultBackend` or `rules` must be specified");
    }
    spec.with("defaultBackend", check_backend);
    spec.each("rules", |rule| {
        check_host(rule.get("host"));
        if rule.has("http") && !rule.has("http.paths") {
            rule.get("http.paths").required("");
        }
        rule.each("http.paths", check_path);
    });
    spec.each("tls", |tls| {
        tls.each("hosts", |host| host.conforms(if host.text().contains('*') { wildcard_subdomain } else { subdomain }));
        tls.get("secretName").conforms(subdomain);
    });
    spec.get("ingressClassName").conforms(subdomain);
    if !ingress.is_update() {
        check_class_annotation(ingress);
    }
}

fn check_class_annotation(ingress: Node) {
    const KEY: &str = "kubernetes.io/ingress.class";
    let annotations = ingress.get("metadata.annotations").named("annotations");
    let annotation = annotations.property(KEY);
    let class = ingress.get("spec.ingressClassName");
    if !annotation.is_set() {
        return;
    }
    if !class.is_set() {
        ingress
            .warn_plainly(&format!("annotation \"{KEY}\" is deprecated, please use 'spec.ingressClassName' instead"));
    } else if annotation.value != class.value {
        annotation.invalid("must match `ingressClassName` when both are specified");
    }
}

pub fn check_reference(reference: Node) {
    reference.get("apiGroup").conforms(subdomain);
    reference.get("kind").require_format(path_segment);
    reference.get("name").require_format(path_segment);
}

fn check_host(host: Node) {
    if host.text().contains('*') {
        host.conforms(wildcard_subdomain);
    } else {
        check_host_name(host);
    }
}

fn check_path(entry: Node) {
    let kind = entry.get("pathType");
    let path = entry.get("path");
    if !kind.is_set() {
        return kind.required("pathType must be specified");
    }
    kind.one_of(&["Exact", "ImplementationSpecific", "Prefix"]);
    let is_strict = matches!(kind.text(), "Exact" | "Prefix");
    if !path.text().starts_with('/') && (is_strict || (path.is_set() && kind.text() == "ImplementationSpecific")) {
        path.invalid("must be an absolute path");
    }
    if is_strict {
        for sequence in ["//", "/./", "/../", "%2f", "%2F"].iter().filter(|sequence| path.text().contains(**sequence)) {
            path.invalid(&format!("must not contain '{sequence}'"));
        }
        for suffix in ["/..", "/."].iter().filter(|suffix| path.text().ends_with(**suffix)) {
            path.invalid(&format!("cannot end with '{suffix}'"));
        }
    }
    check_backend(entry.get("backend"));
}

fn check_service_name(name: Node) {
    let is_relaxed = !dns_1035_label(name.text()).is_empty() && name.is_on(Gate::RelaxedServiceNameValidation);
    name.require_format(if is_relaxed { dns_label } else { dns_1035_label });
}

fn check_backend(backend: Node) {
    let refuse = |complaint| backend.invalid_as("".into(), complaint);
    match (backend.has("service"), backend.has("resource")) {
        (true, true) => return refuse("cannot set both resource and service backends"),
        (false, false) => return refuse("resource or service backend is required"),
        (false, true) => return check_reference(backend.get("resource")),
        (true, false) => check_service_name(backend.get("service.name")),
    }
    let name = backend.get("service.port.name");
    let number = backend.get("service.port.number");
    match (name.is_set(), number.is_set()) {
        (true, true) => refuse("cannot set both port name & port number"),
        (true, false) => name.conforms(port_name),
        (false, true) => number.between(1, 65535),
        (false, false) => backend.required("port name or number is required"),
    }
}
