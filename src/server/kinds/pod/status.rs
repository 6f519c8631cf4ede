//! A Pod's status.

use crate::server::kinds::address::check_one_per_family;
use crate::server::validation::addresses::check_ip;
use crate::server::validation::formats::names::{qualified_name, subdomain};
use crate::server::validation::node::Node;
use crate::value::{items_of, text_of};
use std::collections::HashSet;

pub const UNCHECKED: &str = "the states of containers and their transitions";

pub fn check(status: Node) {
    for list in
        ["containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses"].map(|list| status.get(list))
    {
        if !list.old().is_null() {
            list.doubt(UNCHECKED);
        }
    }
    status.each("conditions", |condition| condition.get("type").named("Type").conforms(qualified_name));
    status.get("observedGeneration").non_negative();
    status.get("nominatedNodeName").conforms(subdomain);
    status.get("qosClass").immutable();
    let claims = items_of(&status.object()["spec"]["resourceClaims"]);
    let claims: HashSet<_> = claims.iter().map(|claim| text_of(&claim["name"])).collect();
    for claim in status.get("resourceClaimStatuses").items().filter(|claim| !claims.contains(claim.text_at("name"))) {
        claim.get("name").invalid("must match the name of an entry in `spec.resourceClaims`");
    }
    let first_host = status.get("hostIPs");
    if first_host.is_set() && first_host.index(0).text_at("ip") != status.text_at("hostIP") {
        first_host.index(0).get("ip").invalid("must be equal to `hostIP`");
    }
    for list in ["podIPs", "hostIPs"] {
        status.each(list, |address| check_ip(address.get("ip").unnamed(), &address.old_object()["status"]));
        check_one_per_family(status.get(list), |address| text_of(&address["ip"]), "IP");
    }
}
