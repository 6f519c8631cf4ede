//! All the rules that one object answers to: those of every object, its kind's and its schema's.

use super::kind::{IsTaken, Kind};
use super::on_demand::LOADED_CHECKS;
use crate::report::{Caveat, Subresource};
use crate::schema::{Definition, Release};
use crate::server::custom;
use crate::server::validation::node::{Findings, Node, review};
use crate::server::validation::on_demand::OnDemand;
use crate::server::validation::{Fault, metadata};
use crate::value::Value;

const NOT_LOADED: &str = "this kind's rules, since their code has not been loaded";

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub release: &'static Release,
    pub kind: &'static Kind,
    pub is_custom: bool,
    pub definition: Option<&'a Definition>,
    /// Absent outside a cluster.
    pub is_taken: Option<IsTaken<'a>>,
}

impl Rules<'_> {
    /// `old` is the stored object, if the request is an update.
    pub fn validate(&self, object: &Value, old: Option<&Value>, subresource: Option<Subresource>) -> Findings {
        review(self.release, object, old, &|root| self.check(root, subresource, false))
    }

    /// The faults that a stored object has by itself.
    pub fn own_faults(&self, object: &Value) -> Vec<Fault> {
        // A custom resource's schema passes over what an update leaves unchanged.
        review(self.release, object, Some(object).filter(|_| !self.is_custom), &|root| self.check(root, None, true))
            .faults
    }

    fn check(&self, root: Node, subresource: Option<Subresource>, is_stored: bool) {
        let kind = self.kind;
        if let Some(is_taken) = self.is_taken.filter(|_| subresource.is_none()) {
            (kind.check_free)(root, is_taken);
            if root.fault_count() > 0 {
                return;
            }
        }
        metadata::check(root.get("metadata"), kind.name, kind.finalizers);
        if !root.is_update() || !self.is_custom {
            metadata::check_name_prefix(root.get("metadata.generateName"), kind.name);
        }
        // Without the rules, what the endpoint writes is in doubt.
        let doubt = |rules| match subresource {
            Some(Subresource::Status) => root.get("status").doubt(rules),
            _ => root.doubt_content(rules),
        };
        let checks = || LOADED_CHECKS.with(OnDemand::get).ok_or_else(|| doubt(NOT_LOADED)).ok();
        match (self.definition, subresource) {
            (Some(definition), _) => {
                checks().inspect(|checks| (checks.of_schema)(root, definition, subresource, is_stored));
            }
            _ if self.is_custom => doubt(custom::OWN_SCHEMA),
            _ if kind.on_demand.contains(&subresource) => {
                checks().inspect(|checks| (checks.of_kind)(root, subresource));
            }
            (_, None) => (kind.check)(root),
            (_, Some(_)) => (kind.check_status)(root.get("status")),
        }
    }

    /// What holds for every request to this endpoint, whatever it changes.
    pub fn caveats(&self, subresource: Option<Subresource>) -> Vec<Caveat> {
        let (unchecked, assumed) = match subresource {
            Some(Subresource::Status) => (self.kind.unchecked_status, &[][..]),
            _ => (self.kind.unchecked, self.kind.assumed),
        };
        let mut caveats = if self.is_custom { custom::caveats(self.definition) } else { Vec::new() };
        caveats.extend(unchecked.iter().map(|gap| Caveat::Unchecked(gap.to_string())));
        if self.is_taken.is_none() && subresource.is_none() {
            caveats.extend(self.kind.unchecked_alone.map(|gap| Caveat::Unknowable(gap.into())));
        }
        caveats.extend(assumed.iter().map(|sentence| Caveat::Assumed(sentence.to_string())));
        let unknowable =
            ["admission: webhooks, policies, quotas and Pod Security", "your permission to make the request"];
        caveats.extend(unknowable.map(|gap| Caveat::Unknowable(gap.into())));
        caveats
    }
}
