//! A NetworkPolicy.

use super::address::warn_of_range;
use super::rules::{Deferred, Generation, KindRules};
use crate::server::validation::addresses::check_range;
use crate::server::validation::formats::ip::{contains, parse_cidr};
use crate::server::validation::node::Node;
use crate::server::validation::pod::check_port_or_name;
use crate::server::validation::selector::check_selector;
use crate::value::Value;
use crate::value::edit::{fill, get};

pub const RULES: KindRules =
    KindRules { generation: Generation::SPEC, defaults, check, deferred: Deferred::Main, ..KindRules::MODELLED };

const TYPES: [&str; 2] = ["Ingress", "Egress"];

fn defaults(policy: &mut Value) {
    fill(policy, "spec.ingress[].ports[].protocol", "TCP");
    fill(policy, "spec.egress[].ports[].protocol", "TCP");
    fill(policy, "spec.policyTypes", if get(policy, "spec.egress").is_null() { &TYPES[..1] } else { &TYPES });
}

fn check(policy: Node) {
    let spec = policy.get("spec");
    check_selector(spec.get("podSelector"));
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.get(direction).items() {
            rule.each("ports", check_port);
            rule.each(peers, check_peer);
        }
    }
    let types = spec.get("policyTypes");
    match types.len() {
        0..=2 => {
            for kind in types.items() {
                kind.one_of(&TYPES);
            }
        }
        _ => types.invalid("may not specify more than two policyTypes"),
    }
}

fn check_port(entry: Node) {
    let port = entry.get("port");
    let end = entry.get("endPort");
    entry.get("protocol").one_of(&["TCP", "UDP", "SCTP"]);
    check_port_or_name(port);
    match port.value {
        _ if !end.is_set() => {}
        Value::Null => end.invalid("may not be specified when `port` is not specified"),
        Value::String(_) => end.invalid("may not be specified when `port` is non-numeric"),
        _ => {
            if end.int() < port.int() {
                end.invalid_as(port.value.clone(), "must be greater than or equal to `port`");
            }
            end.between(1, 65535);
        }
    }
}

fn check_peer(peer: Node) {
    peer.with("podSelector", check_selector);
    peer.with("namespaceSelector", check_selector);
    peer.with("ipBlock", check_block);
    match (peer.count_of(&["podSelector", "namespaceSelector"]), peer.has("ipBlock")) {
        (0, false) => peer.required("must specify a peer"),
        (1.., true) => peer.forbidden("may not specify both ipBlock and another peer"),
        _ => {}
    }
}

fn check_block(block: Node) {
    let Some(cidr) = block.get("cidr").require() else { return };
    let stored = &block.old_object()["spec"];
    check_range(cidr, stored);
    warn_of_range(cidr);
    let Some(outer) = parse_cidr(cidr.text()) else { return };
    for exception in block.get("except").items() {
        check_range(exception, stored);
        warn_of_range(exception);
        if parse_cidr(exception.text()).is_some_and(|inner| !contains(outer, inner) || inner.1 == outer.1) {
            exception.invalid("must be a strict subset of `cidr`");
        }
    }
}
