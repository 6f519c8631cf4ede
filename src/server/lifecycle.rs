//! How an object ends: its finalizers, its grace period, and the policy for its dependents.

use super::kinds::DeleteStrategy;
use super::validation::formats::time;
use crate::value::edit::put_in_order;
use crate::value::{Map, Value, items_of, text_of};

pub const ORPHAN: &str = "orphan";
pub const FOREGROUND: &str = "foregroundDeletion";
pub const CRD_CLEANUP: &str = "customresourcecleanup.apiextensions.k8s.io";

/// `propagationPolicy`: what becomes of an object's dependents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Background,
    Foreground,
    Orphan,
}

impl Policy {
    pub const ALL: [Self; 3] = [Self::Background, Self::Foreground, Self::Orphan];

    pub fn name(self) -> &'static str {
        match self {
            Self::Background => "Background",
            Self::Foreground => "Foreground",
            Self::Orphan => "Orphan",
        }
    }

    /// The value of `kubectl delete --cascade`.
    pub fn cascade(self) -> String {
        self.name().to_ascii_lowercase()
    }

    fn finalizer(self) -> Option<&'static str> {
        match self {
            Self::Background => None,
            Self::Foreground => Some(FOREGROUND),
            Self::Orphan => Some(ORPHAN),
        }
    }
}

pub fn is_collector_finalizer(name: &str) -> bool {
    name == ORPHAN || name == FOREGROUND
}

/// The part of an object's metadata that a DELETE changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lifecycle {
    pub finalizers: Vec<String>,
    /// `deletionTimestamp`, in seconds since 1970.
    pub deleted_at: Option<i64>,
    pub grace: Option<i64>,
    pub generation: Option<i64>,
}

impl Lifecycle {
    pub fn read(metadata: &Value) -> Self {
        Self {
            finalizers: items_of(&metadata["finalizers"]).iter().map(|name| text_of(name).into()).collect(),
            deleted_at: metadata["deletionTimestamp"].as_str().and_then(time::seconds),
            grace: metadata["deletionGracePeriodSeconds"].as_i64(),
            generation: metadata["generation"].as_i64(),
        }
    }

    pub fn write(&self, metadata: &mut Map) {
        let finalizers = if self.finalizers.is_empty() { None } else { Some(self.finalizers.clone().into()) };
        put_in_order(metadata, "finalizers", finalizers);
        put_in_order(metadata, "deletionTimestamp", self.deleted_at.map(|seconds| time::text(seconds).into()));
        put_in_order(metadata, "deletionGracePeriodSeconds", self.grace.map(Value::from));
        put_in_order(metadata, "generation", self.generation.map(Value::from));
    }

    pub fn is_terminating(&self) -> bool {
        self.deleted_at.is_some()
    }

    pub fn has(&self, finalizer: &str) -> bool {
        self.finalizers.iter().any(|name| name == finalizer)
    }

    pub fn in_grace_period(&self) -> bool {
        self.grace.is_some_and(|seconds| seconds > 0)
    }

    /// The policy that a finalizer of the collector on the object stands for.
    pub fn preset_policy(&self) -> Option<Policy> {
        if self.has(ORPHAN) {
            Some(Policy::Orphan)
        } else if self.has(FOREGROUND) {
            Some(Policy::Foreground)
        } else {
            None
        }
    }

    /// Whether a write that leaves the object like this removes it from storage.
    pub fn is_over(&self, strategy: DeleteStrategy, object: &Value) -> bool {
        self.is_terminating()
            && self.finalizers.is_empty()
            && !self.in_grace_period()
            && (strategy != DeleteStrategy::Namespace || namespace_finalizers(object).is_empty())
    }

    pub(super) fn apply(&mut self, policy: Policy) {
        let wanted = policy.finalizer();
        self.finalizers.retain(|name| !is_collector_finalizer(name) || Some(name.as_str()) == wanted);
        if let Some(name) = wanted
            && !self.has(name)
        {
            self.finalizers.push(name.into());
        }
    }

    pub(super) fn mark(&mut self, now: i64, grace: i64) {
        if !self.is_terminating() {
            self.deleted_at = Some(now.saturating_add(grace));
            if let Some(generation @ 1..) = self.generation {
                self.generation = Some(generation.saturating_add(1));
            }
        }
        self.grace = Some(grace);
    }

    /// The shorter period counts from the first DELETE.
    pub(super) fn shorten(&mut self, now: i64, grace: i64) {
        let first_delete = self.deleted_at.unwrap_or(now).saturating_sub(self.grace.unwrap_or(0));
        let end = first_delete.saturating_add(grace);
        self.deleted_at = Some(end.max(now));
        self.grace = Some(if end < now { grace.min(1) } else { grace });
    }
}

/// A Namespace's `spec.finalizers`, a list apart from `metadata.finalizers`.
pub fn namespace_finalizers(namespace: &Value) -> &[Value] {
    items_of(&namespace["spec"]["finalizers"])
}
