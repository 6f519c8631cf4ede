//! One DELETE request as the API server handles it. It never looks at other objects: that is the controllers' work.

pub use crate::server::kinds::DeleteStrategy;
pub use crate::server::lifecycle::{
    CRD_CLEANUP, FOREGROUND, Lifecycle, ORPHAN, Policy, is_collector_finalizer, namespace_finalizers,
};

use crate::server::answer::{Cause, Refusal};
use crate::server::validation::{Fault, FaultKind};
use crate::value::{Path, Value, go_quote, items_of, text_of};

const IMMORTAL_NAMESPACES: [&str; 3] = ["default", "kube-system", "kube-public"];
const DEFAULT_POD_GRACE: i64 = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeleteOptions {
    pub policy: Option<Policy>,
    pub grace: Option<i64>,
    pub uid: Option<String>,
    pub resource_version: Option<String>,
    pub dry_run: bool,
}

impl DeleteOptions {
    pub fn with_policy(policy: Option<Policy>) -> Self {
        Self { policy, ..Self::default() }
    }

    /// Reads and validates a request's body.
    pub fn from_body(body: &Value) -> Result<Self, Refusal> {
        let by_flag = body["orphanDependents"].as_bool().map(|on| if on { Policy::Orphan } else { Policy::Background });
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
        })
    }
}

fn read_policy(word: &str, by_flag: Option<Policy>) -> Result<Policy, Refusal> {
    const FIELD: &str = "propagationPolicy";
    let (kind, detail) = match Policy::ALL.into_iter().find(|policy| policy.name() == word) {
        _ if by_flag.is_some() => (FaultKind::Invalid, "orphanDependents and deletionPropagation cannot be both set"),
        Some(policy) => return Ok(policy),
        None => (FaultKind::Unsupported, r#"supported values: "Foreground", "Background", "Orphan", "nil""#),
    };
    let fault = Fault::new(FIELD.into(), Path::of(&[FIELD]), kind, Some(word.into()), detail);
    Err(Refusal::invalid(r#"DeleteOptions.meta.k8s.io """#, vec![fault]))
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
pub fn apply(target: &Deletable, options: &DeleteOptions, now: i64) -> Result<Lifecycle, Refusal> {
    admit(target, options)?;
    let mut next = target.lifecycle.clone();
    let first = !next.is_terminating();
    let asked_grace = options.grace.map(|seconds| if seconds < 0 { 1 } else { seconds });
    match target.strategy {
        DeleteStrategy::Definition if first => {
            next.deleted_at = Some(now);
            if !next.has(CRD_CLEANUP) {
                next.finalizers.push(CRD_CLEANUP.into());
            }
            return Ok(next);
        }
        DeleteStrategy::Namespace if first => next.deleted_at = Some(now),
        DeleteStrategy::Namespace if !namespace_finalizers(target.object).is_empty() => return Ok(next),
        DeleteStrategy::Pod if first => next.mark(now, pod_grace(target.object, asked_grace)),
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

fn admit(target: &Deletable, options: &DeleteOptions) -> Result<(), Refusal> {
    let name = go_quote(target.name);
    if target.strategy == DeleteStrategy::Namespace && IMMORTAL_NAMESPACES.contains(&target.name) {
        return Err(Refusal::new(
            403,
            format!("namespaces {name} is forbidden: this namespace may not be deleted"),
            Cause::Forbidden,
        ));
    }
    let preconditions = [
        ("UID", &options.uid, target.uid, "deleted and then recreated"),
        ("ResourceVersion", &options.resource_version, target.resource_version, "modified"),
    ];
    for (field, wanted, stored, guess) in preconditions {
        if let Some(wanted) = wanted.as_deref().filter(|wanted| *wanted != stored) {
            let kind = target.qualified_kind;
            let message = format!(
                "Operation cannot be fulfilled on {kind} {name}: the {field} in the precondition ({wanted}) does not \
                 match the {field} in record ({stored}). The object might have been {guess}"
            );
            return Err(Refusal::new(409, message, Cause::Conflict));
        }
    }
    Ok(())
}

/// With no containers running, there is nothing to wait for.
fn pod_grace(pod: &Value, asked: Option<i64>) -> i64 {
    let finished = matches!(text_of(&pod["status"]["phase"]), "Succeeded" | "Failed");
    if finished || text_of(&pod["spec"]["nodeName"]).is_empty() {
        return 0;
    }
    let grace = asked.or(pod["spec"]["terminationGracePeriodSeconds"].as_i64()).unwrap_or(DEFAULT_POD_GRACE);
    if grace < 0 { 1 } else { grace }
}
