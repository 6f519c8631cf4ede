//! What a kind can add to the server's handling of a request.

use crate::report::Subresource;
use crate::schema::{Gate, Release};
use crate::server::validation::formats::{Format, names};
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::value::Value;

/// Whether another Service of the cluster holds this cluster IP or node port.
pub type IsTaken<'a> = &'a dyn Fn(&str) -> bool;

/// A field that a controller keeps overwriting, and the end of a sentence that says from what.
pub type Derived = (&'static [&'static str], &'static str);

#[derive(Clone, Copy)]
pub struct KindRules {
    pub name: Format,
    /// What names need to be instead, while the gate is on.
    pub relaxed_name: Option<(Gate, Format)>,
    pub generation: Generation,
    pub finalizers: Finalizers,
    pub versioning: Versioning,
    /// Whether a PUT creates an object that is not there.
    pub creates_on_update: bool,
    pub status_writes: StatusWrites,
    /// The fields of `status` that a new object keeps as they were sent.
    pub status_on_create: &'static [&'static str],
    /// Runs whenever the server reads an object, stored ones included.
    pub defaults: fn(&mut Value),
    /// After `defaults`: those that a feature gate brings.
    pub gated_defaults: fn(&mut Value, &Release),
    /// A default that `defaults` holds back from a new object until `prepare` has run, but that its creator owns.
    pub late_defaults: fn(&mut Value),
    /// Moves a write-only field to where it is stored.
    pub convert: fn(&mut Value),
    /// Before `prepare`: drops the fields whose feature gate is off. The second argument is the stored object, or null.
    pub drop_gated: fn(&mut Value, &Value, &Release),
    pub drop_gated_status: fn(&mut Value, &Value, &Release),
    /// What the server itself sets, keeps or clears. The second argument is the stored object of an update.
    pub prepare: fn(&mut Value, Option<&Value>),
    pub prepare_status: fn(&mut Value, &Value),
    /// After `prepare`: gives out what only one object of a cluster can have.
    pub allocate: fn(&mut Value, Option<&Value>, IsTaken),
    /// Before `check`: refuses a request for what another object has.
    pub check_free: fn(Node, IsTaken),
    /// Validation, warnings and doubts, given the whole object.
    pub check: fn(Node),
    /// The same for the status endpoint, given `status`.
    pub check_status: fn(Node),
    /// The same for one of `endpoints`, given the whole object.
    pub check_endpoint: fn(Node, Subresource),
    /// Which of these three checks the page fetches only when it needs them.
    pub deferred: Deferred,
    pub endpoints: &'static [Endpoint],
    /// Whether storage still lacks a default that the object shows, so that even a no-op is written.
    pub has_unstored_default: fn(&Value) -> bool,
    /// What a change from the first object to the second does to its Pods. `None` for a kind that has no Pods.
    pub rollout: Option<fn(&Value, &Value) -> Rollout>,
    /// Where the containers are.
    pub pod_spec: Option<&'static str>,
    /// How to replace an object safely when this field of its spec cannot change. `{orphan}` stands for the command that
    /// deletes the object and keeps what it owns.
    pub recreation: fn(&Value, &str) -> &'static str,
    /// The second argument is the kind of the object's controller, if it has one.
    pub derived: fn(&Value, &str) -> Option<Derived>,
    pub delete: DeleteStrategy,
    /// The Warning header that answers a DELETE without a policy.
    pub no_policy_warning: Option<&'static str>,
    /// Whether a DELETE that removes the object answers with it, and not with a Status.
    pub returns_deleted: bool,
    /// What `--field-selector` takes, besides the name and the namespace.
    pub selectable: &'static [Selectable],
    /// A warning that comes with every answer.
    pub deprecation: Option<&'static str>,
    /// The kind's rules that we do not have, as noun phrases.
    pub unchecked: &'static [&'static str],
    pub unchecked_status: &'static [&'static str],
    /// What only a cluster's other objects can tell.
    pub unchecked_alone: Option<&'static str>,
    /// What we take the cluster to be like, as sentences.
    pub assumed: &'static [&'static str],
}

/// A subresource that writes a part of the spec.
pub struct Endpoint {
    pub subresource: Subresource,
    /// The field that it writes, at any depth.
    pub field: &'static str,
    pub only_adds: bool,
    /// Takes back, from the stored object, all that the endpoint does not write.
    pub prepare: fn(&mut Value, &Value, &Release),
}

#[derive(Clone, Copy)]
pub enum Deferred {
    Nothing,
    Main,
    Subresources,
    All,
}

impl Deferred {
    pub const fn covers_main(self) -> bool {
        matches!(self, Self::Main | Self::All)
    }

    pub const fn covers_subresources(self) -> bool {
        matches!(self, Self::Subresources | Self::All)
    }
}

/// A kind's validation, endpoint by endpoint.
#[derive(Clone, Copy)]
pub struct EndpointChecks {
    main: fn(Node),
    status: fn(Node),
    other: fn(Node, Subresource),
}

impl EndpointChecks {
    pub(super) fn run(self, object: Node, subresource: Option<Subresource>) {
        match subresource {
            None => (self.main)(object),
            Some(Subresource::Status) => (self.status)(object.get("status")),
            Some(other) => (self.other)(object, other),
        }
    }
}

/// What raises `metadata.generation`.
#[derive(Clone, Copy)]
pub enum Generation {
    None,
    Follows(&'static [&'static str]),
    /// A new object has no generation yet.
    FollowsFromZero(&'static [&'static str]),
    /// Any change outside `metadata`.
    FollowsContent,
}

impl Generation {
    pub(super) const SPEC: Self = Self::Follows(&["spec"]);

    pub fn starts_at_one(self) -> bool {
        matches!(self, Self::Follows(_) | Self::FollowsContent)
    }
}

/// Whether an update must carry a `resourceVersion`.
#[derive(Clone, Copy, PartialEq)]
pub enum Versioning {
    Optional,
    Required,
}

/// What the status endpoint stores. For most kinds that includes labels and annotations.
#[derive(Clone, Copy)]
pub enum StatusWrites {
    AllBut(&'static [&'static str]),
    OnlyStatus,
}

impl StatusWrites {
    pub(super) const NO_METADATA: Self = Self::AllBut(&[
        "spec",
        "metadata.labels",
        "metadata.annotations",
        "metadata.finalizers",
        "metadata.ownerReferences",
    ]);
}

/// How a kind departs from the ordinary DELETE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeleteStrategy {
    Ordinary,
    /// Without a policy, the dependents are orphaned.
    OrphanByDefault,
    /// The collector does not track Events, so they take no policy.
    Event,
    Pod,
    Namespace,
    Definition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rollout {
    /// The Pod template, or a Pod's images, did not change.
    Untouched,
    /// The Pods are replaced a few at a time.
    Rolling,
    /// All Pods are stopped, then new ones start.
    Recreate,
    /// Only a StatefulSet's Pods from this ordinal up are replaced.
    FromOrdinal(i64),
    /// The template changed, but the Deployment is paused.
    Paused,
    /// The template did not change, but the Deployment resumes, and rolls out what changed while it was paused.
    Resumed,
    /// The template changed, and a Pod gets it only when someone deletes that Pod.
    OnDelete,
    /// Running Pods stay as they are: a ReplicaSet, a ReplicationController or a Job.
    NewPodsOnly,
    /// A CronJob's next Job gets the new template.
    NextJob,
    /// The Pod stays, and the containers whose image changed restart.
    RestartsContainers,
}

pub struct Selectable {
    pub label: &'static str,
    /// Where the object has the value.
    pub field: &'static str,
    pub when_absent: &'static str,
}

impl Selectable {
    pub(super) const fn text(label: &'static str) -> Self {
        Self { label, field: label, when_absent: "" }
    }

    pub(super) const fn or(self, when_absent: &'static str) -> Self {
        Self { when_absent, ..self }
    }

    pub(super) const fn at(self, field: &'static str) -> Self {
        Self { field, ..self }
    }
}

const OWN_RULES: &str = "this kind's own defaults, validation and immutable fields";
const OWN_STATUS_RULES: &str = "this kind's own rules for `status`";

impl KindRules {
    /// A kind of which we know only how the server treats its metadata.
    pub const PLAIN: Self = Self {
        name: names::subdomain,
        relaxed_name: None,
        generation: Generation::None,
        finalizers: Finalizers::Qualified,
        versioning: Versioning::Optional,
        creates_on_update: false,
        status_writes: StatusWrites::AllBut(&["spec"]),
        status_on_create: &[],
        defaults: |_| {},
        gated_defaults: |_, _| {},
        late_defaults: |_| {},
        convert: |_| {},
        drop_gated: |_, _, _| {},
        drop_gated_status: |_, _, _| {},
        prepare: |_, _| {},
        prepare_status: |_, _| {},
        allocate: |_, _, _| {},
        check_free: |_, _| {},
        check: |object| object.doubt_content(OWN_RULES),
        check_status: |status| status.doubt(OWN_STATUS_RULES),
        check_endpoint: |_, _| {},
        deferred: Deferred::Nothing,
        endpoints: &[],
        has_unstored_default: |_| false,
        rollout: None,
        pod_spec: None,
        recreation: |_, _| "Delete it and create it again. With `--cascade=orphan`, what it owns stays.",
        derived: |_, _| None,
        delete: DeleteStrategy::Ordinary,
        no_policy_warning: None,
        returns_deleted: false,
        selectable: &[],
        deprecation: None,
        unchecked: &[OWN_RULES],
        unchecked_status: &[OWN_STATUS_RULES],
        unchecked_alone: None,
        assumed: &[],
    };

    /// A kind whose rules we have.
    pub const MODELLED: Self =
        Self { check: |_| {}, check_status: |_| {}, unchecked: &[], unchecked_status: &[], ..Self::PLAIN };

    pub(super) const fn checks(&self) -> EndpointChecks {
        EndpointChecks { main: self.check, status: self.check_status, other: self.check_endpoint }
    }

    /// With no pointer to the code that the page's first download leaves out.
    pub(super) const fn without_deferred_code(mut self) -> Self {
        if self.deferred.covers_main() {
            self.check = Self::MODELLED.check;
        }
        if self.deferred.covers_subresources() {
            self.check_status = Self::MODELLED.check_status;
            self.check_endpoint = Self::MODELLED.check_endpoint;
        }
        self
    }

    pub fn endpoint(&self, subresource: Subresource) -> Option<&Endpoint> {
        self.endpoints.iter().find(|endpoint| endpoint.subresource == subresource)
    }
}
