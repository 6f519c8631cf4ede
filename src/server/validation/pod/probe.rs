//! Probes and lifecycle hooks.

use super::{check_alternatives, check_port_or_name};
use crate::server::validation::formats::names::header_name;
use crate::server::validation::node::Node;

const COUNTS: [&str; 5] =
    ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"];

pub fn check_hooks_and_probes(container: Node, spec: Node) {
    for hook in ["lifecycle.postStart", "lifecycle.preStop"] {
        container.with(hook, check_handler);
        let sleep = container.get(hook);
        let grace = spec.get("terminationGracePeriodSeconds").int();
        let seconds = sleep.get("sleep.seconds").named("sleep");
        if seconds.is_set()
            && sleep.count_of(&["exec", "httpGet", "tcpSocket"]) == 0
            && !(0..=grace).contains(&seconds.int())
        {
            seconds.invalid(&format!("must be non-negative and less than terminationGracePeriodSeconds ({grace})"));
        }
    }
    container.with("livenessProbe", check_decisive_probe);
    container.with("readinessProbe", |probe| {
        check_probe(probe);
        let grace = probe.get("terminationGracePeriodSeconds");
        if grace.is_set() {
            grace.invalid("must not be set for readinessProbes");
        }
    });
    container.with("startupProbe", check_decisive_probe);
}

/// A probe whose failure restarts the container.
fn check_decisive_probe(probe: Node) {
    check_probe(probe);
    let threshold = probe.get("successThreshold");
    if threshold.int() != 1 {
        threshold.invalid("must be 1");
    }
}

fn check_probe(probe: Node) {
    check_handler(probe);
    probe.all_non_negative(&COUNTS);
    let grace = probe.get("terminationGracePeriodSeconds");
    if grace.is_set() && grace.int() <= 0 {
        grace.invalid("must be greater than 0");
    }
}

fn check_handler(handler: Node) {
    let check_action = |kind: &str, action: Node| match kind {
        "exec" if !action.has("command") => action.get("command").required(""),
        "httpGet" => check_http(action),
        "tcpSocket" | "grpc" => check_port_or_name(action.get("port")),
        _ => {}
    };
    if !check_alternatives(handler, &["exec", "httpGet", "tcpSocket", "grpc", "sleep"], "handler", &check_action) {
        handler.required("must specify a handler type");
    }
}

fn check_http(action: Node) {
    check_port_or_name(action.get("port"));
    action.get("scheme").one_of(&["HTTP", "HTTPS"]);
    action.each("httpHeaders", |header| header.unnamed().get("name").unnamed().conforms(header_name));
}
