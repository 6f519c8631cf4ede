//! One DELETE request as the API server handles it. It never looks at other objects: that is the controllers' work.

pub use crate::server::kinds::DeleteStrategy;
pub use crate::server::lifecycle::{
    CRD_CLEANUP, FOREGROUND, Lifecycle, ORPHAN, Policy, is_collector_finalizer, namespace_finalizers,
};

use crate::server::cause::Cause;
use crate::server::status::Status;
use crate::server::validation::{Fault, FaultKind};
use crate::value::{Path, Value, go_quote, items_of, text_of};

const DEFAULT_POD_GRACE: i64 = 30;
const SUPPORTED_POLICIES: &str = r#"supported values: "Foreground", "Background", "Orphan", "nil""#;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeleteOptions {
    pub policy: Option<Policy>,
    pub grace: Option<i64>,
    pub uid: Option<String>,
    pub resource_version: Option<String>,
    pub dry_run: bool,
    /// It is sent to a Pod's `/eviction`, which asks the Pod's disruption budget first.
    pub evicts: bool,
}

impl DeleteOptions {
    pub fn with_policy(policy: Option<Policy>) -> Self {
        Self { policy, ..Self::default() }
    }

    /// Reads and validates a request's body.
    pub fn from_body(body: &Value) -> Result<Self, Status> {
        let orphans = body["orphanDependents"].as_bool();
        let by_flag = orphans.map(|orphans| if orphans { Policy::Orphan } else { Policy::Background });
        let policy = match body["propagationPolicy"].as_str() {
            Some(word) => Some(read_policy(word, by_flag)?),
            None => by_flag,
        };
        let precondition = |name| body["preconditions"][name].as_str().map(String::from);
        Ok(Self {
            policy,
            grace: body["gracePeriodSeconds"].as_i64(),
            uid: precondition("uid"),
            resource_version: precondition("resourceVersion"),
            dry_run: !items_of(&body["dryRun"]).is_empty(),
            evicts: false,
        })
    }
}

fn read_policy(word: &str, by_flag: Option<Policy>) -> Result<Policy, Status> {
    if by_flag.is_some() {
        return Err(bad_policy(
            word,
            FaultKind::Invalid,
            "orphanDependents and deletionPropagation cannot be both set",
        ));
    }
    let policy = Policy::ALL.into_iter().find(|policy| policy.name() == word);
    policy.ok_or_else(|| bad_policy(word, FaultKind::Unsupported, SUPPORTED_POLICIES))
}

fn bad_policy(word: &str, kind: FaultKind, detail: &str) -> Status {
    const FIELD: &str = "propagationPolicy";
    let fault = Fault::new(FIELD.into(), Path::of(&[FIELD]), kind, Some(word.into()), detail);
    Status::invalid("meta.k8s.io", "DeleteOptions", "", vec![fault])
}

/// The stored object that a DELETE is sent to.
pub struct Deletable<'a> {
    pub strategy: DeleteStrategy,
    /// As a conflict names it: `Deployment.apps`.
    pub qualified_kind: &'a str,
    pub name: &'a str,
    pub uid: &'a str,
    pub resource_version: &'a str,
    pub lifecycle: &'a Lifecycle,
    /// For its spec and status.
    pub object: &'a Value,
}

/// The object's lifecycle after the request. It is removed if that [`Lifecycle::is_over`].
pub fn apply(target: &Deletable, options: &DeleteOptions, now: i64) -> Result<Lifecycle, Status> {
    check_preconditions(target, options)?;
    let mut next = target.lifecycle.clone();
    let is_first = !next.is_terminating();
    let asked_grace = options.grace.map(usable_grace);
    match target.strategy {
        DeleteStrategy::Definition if is_first => {
            next.deleted_at = Some(now);
            if !next.has(CRD_CLEANUP) {
                next.finalizers.push(CRD_CLEANUP.into());
            }
            return Ok(next);
        }
        DeleteStrategy::Namespace if is_first => next.deleted_at = Some(now),
        DeleteStrategy::Namespace if !namespace_finalizers(target.object).is_empty() => return Ok(next),
        DeleteStrategy::Pod if is_first => next.mark(now, pod_grace(target.object, asked_grace)),
        DeleteStrategy::Pod if next.in_grace_period() => match asked_grace {
            Some(shorter) if Some(shorter) < next.grace => next.shorten(now, shorter),
            _ => return Ok(next),
        },
        _ => next.mark(now, 0),
    }
    if target.strategy != DeleteStrategy::Event {
        next.apply(effective_policy(target.strategy, target.lifecycle, options.policy));
    }
    Ok(next)
}

/// Whether the DELETE that led from `before` to `after` removed the object.
pub fn removes(strategy: DeleteStrategy, object: &Value, before: &Lifecycle, after: &Lifecycle) -> bool {
    let first_of_namespace = strategy == DeleteStrategy::Namespace && !before.is_terminating();
    !first_of_namespace && after.is_over(strategy, object)
}

pub fn effective_policy(strategy: DeleteStrategy, lifecycle: &Lifecycle, asked: Option<Policy>) -> Policy {
    let default = if strategy == DeleteStrategy::OrphanByDefault { Policy::Orphan } else { Policy::Background };
    asked.or(lifecycle.preset_policy()).unwrap_or(default)
}

fn check_preconditions(target: &Deletable, options: &DeleteOptions) -> Result<(), Status> {
    if let Some(wanted) = &options.uid
        && wanted != target.uid
    {
        let why = mismatch("UID", wanted, target.uid);
        return Err(conflict(target, &format!("{why}. The object might have been deleted and then recreated")));
    }
    if let Some(wanted) = &options.resource_version
        && wanted != target.resource_version
    {
        let why = mismatch("ResourceVersion", wanted, target.resource_version);
        return Err(conflict(target, &format!("{why}. The object might have been modified")));
    }
    Ok(())
}

fn mismatch(field: &str, wanted: &str, stored: &str) -> String {
    format!("the {field} in the precondition ({wanted}) does not match the {field} in record ({stored})")
}

/// This conflict names the kind, where others name the resource.
fn conflict(target: &Deletable, why: &str) -> Status {
    let (kind, group) = target.qualified_kind.split_once('.').unwrap_or((target.qualified_kind, ""));
    let message =
        format!("Operation cannot be fulfilled on {} {}: {why}", target.qualified_kind, go_quote(target.name));
    Status::new(409, message, Cause::Conflict).with_subject(group, kind, target.name)
}

/// With no containers running, there is nothing to wait for.
fn pod_grace(pod: &Value, asked: Option<i64>) -> i64 {
    let finished = matches!(text_of(&pod["status"]["phase"]), "Succeeded" | "Failed");
    if finished || text_of(&pod["spec"]["nodeName"]).is_empty() {
        return 0;
    }
    let grace = asked.or(pod["spec"]["terminationGracePeriodSeconds"].as_i64()).unwrap_or(DEFAULT_POD_GRACE);
    usable_grace(grace)
}

/// A negative period counts as one second.
fn usable_grace(seconds: i64) -> i64 {
    if seconds < 0 { 1 } else { seconds }
}
