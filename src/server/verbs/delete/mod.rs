//! One DELETE request as the API server handles it. It never looks at other objects: that is the controllers' work.

pub mod time;

use crate::server::{Cause, Fault, FaultKind, Refusal};
use crate::value::{Map, Path, Value, go_quote, items_of, text_of};

pub const ORPHAN: &str = "orphan";
pub const FOREGROUND: &str = "foregroundDeletion";
pub const CRD_CLEANUP: &str = "customresourcecleanup.apiextensions.k8s.io";

const IMMORTAL_NAMESPACES: [&str; 3] = ["default", "kube-system", "kube-public"];
const DEFAULT_POD_GRACE: i64 = 30;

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
        self.name().to_lowercase()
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

/// How a kind departs from the ordinary DELETE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeleteStrategy {
    Ordinary,
    /// Job and ReplicationController: without a policy, their dependents are orphaned.
    OrphanByDefault,
    /// The collector does not track Events, so they take no policy.
    Event,
    Pod,
    Namespace,
    Definition,
}

impl DeleteStrategy {
    pub fn of(group: &str, kind: &str) -> Self {
        match (group, kind) {
            ("batch", "Job") | ("", "ReplicationController") => Self::OrphanByDefault,
            ("" | "events.k8s.io", "Event") => Self::Event,
            ("", "Pod") => Self::Pod,
            ("", "Namespace") => Self::Namespace,
            ("apiextensions.k8s.io", "CustomResourceDefinition") => Self::Definition,
            _ => Self::Ordinary,
        }
    }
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
        let finalizers = Some(&self.finalizers).filter(|names| !names.is_empty());
        put(metadata, "finalizers", finalizers.map(|names| names.clone().into()));
        put(metadata, "deletionTimestamp", self.deleted_at.map(|seconds| time::text(seconds).into()));
        put(metadata, "deletionGracePeriodSeconds", self.grace.map(Value::from));
        put(metadata, "generation", self.generation.map(Value::from));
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
        [Policy::Orphan, Policy::Foreground].into_iter().find(|policy| policy.finalizer().is_some_and(|f| self.has(f)))
    }

    /// Whether a write that leaves the object like this removes it from storage.
    pub fn is_over(&self, strategy: DeleteStrategy, object: &Value) -> bool {
        self.is_terminating()
            && self.finalizers.is_empty()
            && !self.in_grace_period()
            && (strategy != DeleteStrategy::Namespace || namespace_finalizers(object).is_empty())
    }

    fn apply(&mut self, policy: Policy) {
        let wanted = policy.finalizer();
        self.finalizers.retain(|name| !is_collector_finalizer(name) || Some(name.as_str()) == wanted);
        if let Some(name) = wanted.filter(|name| !self.has(name)) {
            self.finalizers.push(name.into());
        }
    }

    fn mark(&mut self, now: i64, grace: i64) {
        if !self.is_terminating() {
            self.deleted_at = Some(now.saturating_add(grace));
            self.generation = self.generation.map(|count| count.saturating_add(i64::from(count > 0)));
        }
        self.grace = Some(grace);
    }

    /// The shorter period counts from the first DELETE.
    fn shorten(&mut self, now: i64, grace: i64) {
        let first_delete = self.deleted_at.unwrap_or(now).saturating_sub(self.grace.unwrap_or(0));
        let end = first_delete.saturating_add(grace);
        self.deleted_at = Some(end.max(now));
        self.grace = Some(if end < now { grace.min(1) } else { grace });
    }
}

/// Sets or removes a key. A new one keeps kubectl's alphabetical order, if the map has it.
pub fn put(map: &mut Map, key: &str, value: Option<Value>) {
    match (value, map.get_mut(key)) {
        (None, _) => drop(map.shift_remove(key)),
        (Some(value), Some(place)) => *place = value,
        (Some(value), None) => {
            let later = map.keys().position(|other| other.as_str() > key).filter(|_| map.keys().is_sorted());
            let position = later.unwrap_or(map.len());
            map.shift_insert(position, key.into(), value);
        }
    }
}

/// A Namespace's `spec.finalizers`, a list apart from `metadata.finalizers`.
pub fn namespace_finalizers(namespace: &Value) -> &[Value] {
    items_of(&namespace["spec"]["finalizers"])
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

/// The Warning header that answers a DELETE.
pub fn warning(target: &Deletable, options: &DeleteOptions) -> Option<&'static str> {
    (target.qualified_kind == "Job.batch" && options.policy.is_none()).then_some(
        "child pods are preserved by default when jobs are deleted; set propagationPolicy=Background to remove them \
         or set propagationPolicy=Orphan to suppress this warning",
    )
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
