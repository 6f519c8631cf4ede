//! The minimum, the maximum, and the greatest ratio of a limit to its request.

use crate::apiserver::admission::pods::{Amounts, amounts_of, containers_with_resources, pod_amounts};
use crate::server::validation::formats::Quantity;
use crate::value::{Path, Value, text_of};

#[derive(Default)]
pub struct Breaches {
    pub messages: Vec<String>,
    /// The nearest values that are within the bounds.
    pub mends: Vec<(Path, Value)>,
}

/// The resources of one container, Pod or claim.
struct Resources {
    requests: Amounts,
    limits: Amounts,
    /// None for a sum, which no one field holds.
    path: Option<Path>,
}

impl Resources {
    fn at(path: Path, resources: &Value) -> Self {
        Self {
            requests: amounts_of(&resources["requests"]),
            limits: amounts_of(&resources["limits"]),
            path: Some(path),
        }
    }
}

pub fn of_pod(limits: &[Value], spec: &Value) -> Breaches {
    let mut breaches = Breaches::default();
    for limit in limits {
        if limit["type"] == "Container" {
            for container in containers_with_resources(spec) {
                breaches.check(limit, &Resources::at(container.path(&["resources"]), &container.value["resources"]));
            }
        } else if limit["type"] == "Pod" {
            let requests = pod_amounts(spec, "requests");
            breaches.check(limit, &Resources { requests, limits: pod_amounts(spec, "limits"), path: None });
        }
    }
    breaches
}

/// Only its request counts.
pub fn of_claim(limits: &[Value], spec: &Value) -> Breaches {
    let mut breaches = Breaches::default();
    let claim =
        Resources { limits: Amounts::new(), ..Resources::at(Path::of(&["spec", "resources"]), &spec["resources"]) };
    for limit in limits.iter().filter(|limit| limit["type"] == "PersistentVolumeClaim") {
        breaches.check_minimum(limit, &claim);
        breaches.check_maximum(limit, &claim, Side::Request);
    }
    breaches
}

#[derive(Clone, Copy)]
enum Side {
    Request,
    Limit,
}

impl Side {
    fn noun(self) -> &'static str {
        match self {
            Self::Request => "request",
            Self::Limit => "limit",
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Request => Self::Limit,
            Self::Limit => Self::Request,
        }
    }

    fn of<'a>(self, resources: &'a Resources, name: &str) -> Option<&'a Quantity> {
        match self {
            Self::Request => resources.requests.get(name),
            Self::Limit => resources.limits.get(name),
        }
    }
}

/// A minimum or a maximum for one resource.
struct Bound<'a> {
    /// The start of the message.
    words: String,
    name: &'a str,
    amount: &'a Quantity,
    /// The side that has to be set.
    required: Side,
    is_beyond: fn(&i128, &i128) -> bool,
}

impl Breaches {
    fn check(&mut self, limit: &Value, resources: &Resources) {
        self.check_minimum(limit, resources);
        self.check_maximum(limit, resources, Side::Limit);
        for (name, ratio) in &amounts_of(&limit["maxLimitRequestRatio"]) {
            self.check_ratio(text_of(&limit["type"]), name, ratio, resources);
        }
    }

    fn check_minimum(&mut self, limit: &Value, resources: &Resources) {
        for (name, amount) in &amounts_of(&limit["min"]) {
            let words = format!("minimum {name} usage per {} is {}", text_of(&limit["type"]), amount.canonical());
            self.check_bound(&Bound { words, name, amount, required: Side::Request, is_beyond: i128::lt }, resources);
        }
    }

    fn check_maximum(&mut self, limit: &Value, resources: &Resources, required: Side) {
        for (name, amount) in &amounts_of(&limit["max"]) {
            let words = format!("maximum {name} usage per {} is {}", text_of(&limit["type"]), amount.canonical());
            self.check_bound(&Bound { words, name, amount, required, is_beyond: i128::gt }, resources);
        }
    }

    fn check_bound(&mut self, bound: &Bound, resources: &Resources) {
        let Bound { words, name, amount, required, is_beyond } = bound;
        if required.of(resources, name).is_none() {
            return self.messages.push(format!("{words}.  No {} is specified", required.noun()));
        }
        let mut message = None;
        for side in [*required, required.other()] {
            if let Some(own) = side.of(resources, name)
                && is_beyond(&own.nanos, &amount.nanos)
            {
                message.get_or_insert_with(|| format!("{words}, but {} is {}", side.noun(), own.canonical()));
                self.mend(resources, side, name, amount);
            }
        }
        self.messages.extend(message);
    }

    fn check_ratio(&mut self, subject: &str, name: &str, most: &Quantity, resources: &Resources) {
        let words = format!("{name} max limit to request ratio per {subject} is {}", most.canonical());
        let positive = |side: Side| side.of(resources, name).filter(|amount| amount.nanos > 0);
        let Some(request) = positive(Side::Request) else {
            return self.messages.push(format!("{words}, but no request is specified or request is 0"));
        };
        let Some(limit) = positive(Side::Limit) else {
            return self.messages.push(format!("{words}, but no limit is specified or limit is 0"));
        };
        let ratio = limit.nanos as f64 / request.nanos as f64;
        let allowed = most.nanos as f64 / 1e9;
        if ratio > allowed {
            self.messages.push(format!("{words}, but provided ratio is {ratio:.6}"));
            // Another mend may change the ratio.
            if self.mends.is_empty() {
                self.mend(resources, Side::Limit, name, &request.times(allowed as i64));
            }
        }
    }

    fn mend(&mut self, resources: &Resources, side: Side, name: &str, amount: &Quantity) {
        let Some(parent) = &resources.path else { return };
        let path = parent.key(&format!("{}s", side.noun())).key(name);
        self.mends.push((path, amount.canonical().into()));
    }
}
