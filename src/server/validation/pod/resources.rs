//! Requests and limits.

use crate::server::validation::FaultKind;
use crate::server::validation::formats::Quantity;
use crate::server::validation::formats::names::{dns_label, qualified_name};
use crate::server::validation::node::Node;
use crate::value::edit::{empty_map, put};
use crate::value::{Value, entries_of, items_of, sort_by, text_of};
use std::collections::{HashMap, HashSet};

/// Keeps a message short that is repeated for every wrong name.
const MAX_LISTED: usize = 32;
const FOR_CONTAINERS: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
/// Names that quotas and nodes use.
const OTHER_STANDARD: &str = "requests.cpu requests.memory requests.ephemeral-storage limits.cpu limits.memory \
    limits.ephemeral-storage storage requests.storage";
const COUNTS: &str = "pods resourcequotas services replicationcontrollers secrets configmaps persistentvolumeclaims \
    services.nodeports services.loadbalancers";

fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

pub fn is_standard_resource(name: &str) -> bool {
    let unprefixed = name.strip_prefix("requests.").unwrap_or(name);
    FOR_CONTAINERS.contains(&name)
        || is_huge_pages(unprefixed)
        || is_count(name)
        || OTHER_STANDARD.split(' ').any(|other| other == name)
}

fn is_count(name: &str) -> bool {
    COUNTS.split(' ').any(|count| count == name)
}

/// Whether the resource cannot be overcommitted.
pub fn must_equal_limit(name: &str) -> bool {
    is_extended(name) || is_huge_pages(name)
}

pub fn check_requirements(resources: Node) {
    check_lists(resources, check_container_resource);
}

fn check_lists(resources: Node, check_name: fn(&str, Node)) {
    let limits = resources.get("limits");
    let requests = resources.get("requests");
    for (name, limit) in limits.entries() {
        check_name(name, limit);
        check_container_amount(name, limit);
    }
    for (name, request) in requests.entries() {
        check_name(name, request);
        check_container_amount(name, request);
        let limit = limits.key(name);
        let is_exact = must_equal_limit(name);
        let asked = Quantity::nanos_of(request.value);
        let allowed = Quantity::nanos_of(limit.value);
        match (limit.is_set(), is_exact) {
            (false, true) => limits.required("Limit must be set for non overcommitable resources"),
            (true, true) if asked != allowed => {
                request.unnamed().invalid(&format!("must be equal to {name} limit of {}", limit.text()));
            }
            (true, false) if asked > allowed => {
                request.unnamed().invalid(&format!("must be less than or equal to {name} limit of {}", limit.text()));
            }
            _ => {}
        }
    }
    let names = || limits.entries().chain(requests.entries()).map(|(name, _)| name);
    if names().any(is_huge_pages) && !names().any(|name| matches!(name, "cpu" | "memory")) {
        resources.forbidden("HugePages require cpu or memory");
    }
}

pub fn check_container_resource(name: &str, amount: Node) {
    let refuse = |complaint| amount.invalid_as(name.into(), complaint);
    let is_qualified = check_resource_name(name, amount);
    if !name.contains('/') && !FOR_CONTAINERS.contains(&name) && !is_huge_pages(name) {
        refuse("must be a standard resource for containers");
    } else if is_extended(name) && (name.starts_with("requests.") || !is_qualified) {
        refuse("doesn't follow extended resource name standard");
    }
}

/// Tells whether the name is well formed.
pub fn check_resource_name(name: &str, amount: Node) -> bool {
    amount.text_conforms(name, qualified_name);
    let is_qualified = qualified_name(name).is_empty();
    if is_qualified && !name.contains('/') && !is_standard_resource(name) {
        amount.invalid_as(name.into(), "must be a standard resource type or fully qualified");
    }
    is_qualified
}

/// A map of amounts whose names are free, such as a Node's capacity.
pub fn check_amounts(amounts: Node) {
    for (name, _) in amounts.entries() {
        check_amount(name, amounts.property(name));
    }
}

pub fn check_amount(name: &str, amount: Node) {
    let Some(quantity) = Quantity::of(amount.value) else { return };
    if quantity.nanos < 0 {
        amount.invalid("must be greater than or equal to 0");
    }
    if ((is_extended(name) && !name.starts_with("requests.")) || is_count(name)) && !quantity.is_whole() {
        amount.invalid("must be an integer");
    }
}

fn check_container_amount(name: &str, amount: Node) {
    check_amount(name, amount);
    let page = name.strip_prefix("hugepages-").map(|size| Quantity::nanos_of(&size.into()));
    if page.is_some_and(|page| page <= 0 || Quantity::nanos_of(amount.value) % page != 0) {
        amount.invalid(&format!("{} is not positive integer multiple of {name}", amount.text()));
    }
}

pub fn check_overhead(overhead: Node) {
    let mut as_limits = empty_map();
    put(&mut as_limits, "limits", overhead.value.clone());
    check_requirements(overhead.holding(&as_limits));
}

/// The names in a Pod's `resourceClaims`, sorted.
pub struct Claims<'a>(Vec<&'a str>);

impl<'a> Claims<'a> {
    pub fn of(spec: &'a Value) -> Self {
        let mut names: Vec<_> = items_of(&spec["resourceClaims"]).iter().map(|claim| text_of(&claim["name"])).collect();
        sort_by(&mut names, Ord::cmp);
        Self(names)
    }

    pub fn check(&self, uses: Node) {
        let mut requests_by_claim = HashMap::new();
        for claim in uses.items() {
            let Some(name) = claim.get("name").unnamed().require() else { continue };
            let request = claim.text_at("request");
            claim.get("request").conforms(dns_label);
            // A claim without a request stands for all of its requests.
            let earlier: &mut HashSet<String> = requests_by_claim.entry(name.text().to_owned()).or_default();
            if earlier.contains("") || (request.is_empty() && !earlier.is_empty()) {
                name.duplicate();
            } else if earlier.contains(request) {
                name.holding(&format!("{}/{request}", name.text()).into()).duplicate();
            }
            earlier.insert(request.into());
            if self.0.binary_search(&name.text()).is_err() {
                let listed: Vec<_> = self.0.iter().copied().take(MAX_LISTED).collect();
                let known =
                    if listed.is_empty() { " which is empty".into() } else { format!(": {}", listed.join(", ")) };
                let detail = format!("must be one of the names in pod.spec.resourceClaims{known}");
                name.report(FaultKind::NotFound, Some(name.value.clone()), &detail);
            }
        }
    }
}

/// `spec.resources`, which bounds all containers together.
pub fn check_pod_resources(spec: Node) {
    let resources = spec.get("resources");
    if !resources.is_set() {
        return;
    }
    if spec.text_at("os.name") == "windows" {
        return resources.forbidden("may not be set for a windows pod");
    }
    resources.get("claims").forbid("claims may not be set for Resources at pod-level");
    Claims::of(spec.value).check(resources.get("claims"));
    check_lists(resources, |name, amount| {
        if check_resource_name(name, amount) && !matches!(name, "cpu" | "memory") && !is_huge_pages(name) {
            amount.holding(&name.into()).unsupported(&["cpu", "hugepages-", "memory"]);
        }
    });
    for side in ["requests", "limits"] {
        // Containers' limits may add up to more than the Pod's, but for huge pages.
        for (name, amount) in
            resources.get(side).entries().filter(|(name, _)| side == "requests" || is_huge_pages(name))
        {
            if let Some(sum) = total_amount(spec.value, side, name)
                && sum.nanos > Quantity::nanos_of(amount.value)
            {
                let sum = sum.canonical();
                amount.invalid(&format!("must be greater than or equal to aggregate container {side} of {sum}"));
            }
        }
    }
    for (index, container) in items_of(&spec.value["containers"]).iter().enumerate() {
        for (name, limit) in entries_of(&container["resources"]["limits"]) {
            let most = &resources.value["limits"][name];
            if !most.is_null() && Quantity::nanos_of(limit) > Quantity::nanos_of(most) {
                let rule = format!("must be less than or equal to pod limits of {}", text_of(most));
                resources.suffixed(&format!("containers[{index}][{name}].limits")).invalid_as(limit.clone(), &rule);
            }
        }
    }
}

/// What the containers ask for at once: those that keep running, or the hungriest init container if that is more.
pub fn total_amount(spec: &Value, side: &str, name: &str) -> Option<Quantity> {
    let amount = |container: &Value| Quantity::of(&container["resources"][side][name]);
    let add = |sum: Option<Quantity>, more: Option<Quantity>| match (sum, more) {
        (Some(sum), Some(more)) => Some(sum.plus(&more)),
        (sum, more) => sum.or(more),
    };
    let mut sidecars = None;
    let mut peaks = Vec::new();
    for init in items_of(&spec["initContainers"]) {
        let together = add(sidecars.clone(), amount(init));
        if init["restartPolicy"] == "Always" {
            sidecars.clone_from(&together);
        }
        peaks.extend(together);
    }
    peaks.extend(items_of(&spec["containers"]).iter().map(amount).fold(sidecars, add));
    peaks.into_iter().max_by_key(|peak| peak.nanos)
}
