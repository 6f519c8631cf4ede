//! All the rules that one object answers to: those of every object, its kind's and its schema's.

use super::on_demand::{Checks, LOADED_CHECKS};
use super::rules::{IsTaken, KindRules};
use crate::report::{Caveat, Subresource};
use crate::schema::kinds::Kind;
use crate::schema::{Definition, Release};
use crate::server::custom;
use crate::server::validation::formats::Format;
use crate::server::validation::node::{Findings, Node, review};
use crate::server::validation::on_demand::OnDemand;
use crate::server::validation::{Fault, metadata};
use crate::value::Value;

const NOT_LOADED: &str = "this kind's rules, since their code has not been loaded";

#[derive(Clone, Copy)]
pub struct Validator<'a> {
    pub release: &'static Release,
    pub kind: &'a Kind,
    pub rules: &'static KindRules,
    pub is_custom: bool,
    pub definition: Option<&'a Definition>,
    /// Absent outside a cluster.
    pub is_taken: Option<IsTaken<'a>>,
}

impl Validator<'_> {
    /// `old` is the stored object, if the request is an update.
    pub fn validate(&self, object: &Value, old: Option<&Value>, subresource: Option<Subresource>) -> Findings {
        review(self.release, object, old, &|root| self.check(root, subresource, false))
    }

    /// The faults that a stored object has by itself.
    pub fn own_faults(&self, object: &Value) -> Vec<Fault> {
        // A custom resource's schema passes over what an update leaves unchanged.
        let old = if self.is_custom { None } else { Some(object) };
        review(self.release, object, old, &|root| self.check(root, None, true)).faults
    }

    fn check(&self, root: Node, subresource: Option<Subresource>, is_stored: bool) {
        if subresource.is_none()
            && let Some(is_taken) = self.is_taken
        {
            (self.rules.check_free)(root, is_taken);
            if root.fault_count() > 0 {
                return;
            }
        }
        let name_format = self.name_format(root.get("metadata.name"));
        if !self.kind.is_review() {
            metadata::check(root.get("metadata"), name_format, self.rules.finalizers);
        }
        if !root.is_update() || !self.is_custom {
            metadata::check_name_prefix(root.get("metadata.generateName"), name_format);
        }
        if let Some(definition) = self.definition {
            if let Some(checks) = loaded_checks(root, subresource) {
                (checks.of_schema)(root, definition, subresource, is_stored);
            }
        } else if self.is_custom {
            doubt_what_is_written(root, subresource, custom::OWN_SCHEMA);
        } else if !self.defers(subresource) {
            self.rules.checks().run(root, subresource);
        } else if let Some(checks) = loaded_checks(root, subresource) {
            (checks.of_kind)(self.kind.group(), &self.kind.name).run(root, subresource);
        }
    }

    /// A name cannot change, so a stored one is held only to the relaxed format.
    fn name_format(&self, name: Node) -> Format {
        let strict = self.rules.name;
        match self.rules.relaxed_name {
            Some((gate, relaxed)) if !strict(name.text()).is_empty() && (name.is_update() || name.is_on(gate)) => {
                relaxed
            }
            _ => strict,
        }
    }

    fn defers(&self, subresource: Option<Subresource>) -> bool {
        match subresource {
            None => self.rules.deferred.covers_main(),
            Some(_) => self.rules.deferred.covers_subresources(),
        }
    }

    /// What holds for every request to this endpoint, whatever it changes.
    pub fn caveats(&self, subresource: Option<Subresource>) -> Vec<Caveat> {
        let is_status = subresource == Some(Subresource::Status);
        let unchecked = if is_status { self.rules.unchecked_status } else { self.rules.unchecked };
        let assumed = if is_status { &[] } else { self.rules.assumed };
        let mut caveats = if self.is_custom { custom::caveats(self.definition) } else { Vec::new() };
        caveats.extend(unchecked.iter().map(|gap| Caveat::Unchecked(gap.to_string())));
        if self.is_taken.is_none() && subresource.is_none() {
            caveats.extend(self.rules.unchecked_alone.map(|gap| Caveat::Unknowable(gap.into())));
        }
        caveats.extend(assumed.iter().map(|sentence| Caveat::Assumed(sentence.to_string())));
        let unknowable = [
            "admission by what is not pasted, such as webhooks, policies and quotas",
            "your permission to make the request",
        ];
        caveats.extend(unknowable.map(|gap| Caveat::Unknowable(gap.into())));
        caveats
    }
}

/// Until the code has arrived, the write is in doubt.
fn loaded_checks(root: Node, subresource: Option<Subresource>) -> Option<Checks> {
    let checks = LOADED_CHECKS.with(OnDemand::get);
    if checks.is_none() {
        doubt_what_is_written(root, subresource, NOT_LOADED);
    }
    checks
}

fn doubt_what_is_written(root: Node, subresource: Option<Subresource>, rules: &str) {
    match subresource {
        Some(Subresource::Status) => root.get("status").doubt(rules),
        _ => root.doubt_content(rules),
    }
}
