//! What a controller means to do, and why.

use crate::apiserver::references::Absence;
use crate::apiserver::request::Verb;
use crate::apiserver::store::Key;
use crate::report::Subresource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    ApiServer,
    Collector,
    NamespaceController,
    ClaimProtection,
    VolumeProtection,
    DefinitionCleanup,
    DeploymentController,
    ReplicaSetController,
    StatefulSetController,
    DaemonSetController,
    JobController,
    PodCollector,
    Scheduler,
    Kubelet,
}

impl Actor {
    pub fn name(self) -> &'static str {
        match self {
            Self::ApiServer => "API server",
            Self::Collector => "garbage collector",
            Self::NamespaceController => "namespace controller",
            Self::ClaimProtection => "claim protection controller",
            Self::VolumeProtection => "volume protection controller",
            Self::DefinitionCleanup => "CRD clean-up controller",
            Self::DeploymentController => "Deployment controller",
            Self::ReplicaSetController => "ReplicaSet controller",
            Self::StatefulSetController => "StatefulSet controller",
            Self::DaemonSetController => "DaemonSet controller",
            Self::JobController => "Job controller",
            Self::PodCollector => "Pod garbage collector",
            Self::Scheduler => "scheduler",
            Self::Kubelet => "kubelet",
        }
    }

    /// Whether it acts only with the `workloads` option.
    pub fn is_workload(self) -> bool {
        self as u8 >= Self::DeploymentController as u8
    }

    pub(crate) fn field_manager(self) -> &'static str {
        match self {
            Self::ApiServer | Self::DefinitionCleanup => "kube-apiserver",
            Self::Scheduler => "kube-scheduler",
            Self::Kubelet => "kubelet",
            _ => "kube-controller-manager",
        }
    }
}

/// One request that a controller means to send.
#[derive(Clone, Debug)]
pub struct Action {
    /// The object written or, for a creation, the workload that it is made for.
    pub key: Key,
    pub verb: Verb,
    pub subresource: Option<Subresource>,
    pub reason: Reason,
    pub race: Option<Race>,
}

impl Action {
    pub(crate) fn new(key: Key, verb: impl Into<Verb>, reason: Reason) -> Self {
        Self { key, verb: verb.into(), subresource: None, reason, race: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Why the first of its owners counts as absent.
    Ownerless(Absence),
    OwnerWaits(Key),
    OtherOwnerRemains(Key),
    NothingBlocks,
    CycleGuard(Key),
    OwnerOrphans(Key),
    AllOrphaned,
    PodsGoFirst,
    NamespaceEmpties,
    PodsRemain,
    ContentRemains,
    ContentGone,
    DiscoveryFails,
    NamespaceEmpty,
    ClaimUnused,
    ClaimUnprotected,
    VolumeUnbound,
    VolumeUnprotected,
    CleanupStarts,
    DefinitionGoes,
    InstancesGone,
    ServiceGone,
    /// With the workload on whose behalf the actor writes, or else the Pod itself.
    Workload(Actor, Key, Motive),
}

impl Reason {
    pub fn actor(self) -> Actor {
        use Reason::*;
        match self {
            Ownerless(_) | OwnerWaits(_) | OtherOwnerRemains(_) | NothingBlocks | CycleGuard(_) | OwnerOrphans(_)
            | AllOrphaned => Actor::Collector,
            PodsGoFirst | NamespaceEmpties | PodsRemain | ContentRemains | ContentGone | DiscoveryFails
            | NamespaceEmpty => Actor::NamespaceController,
            ClaimUnused | ClaimUnprotected => Actor::ClaimProtection,
            VolumeUnbound | VolumeUnprotected => Actor::VolumeProtection,
            CleanupStarts | DefinitionGoes | InstancesGone => Actor::DefinitionCleanup,
            ServiceGone => Actor::ApiServer,
            Workload(actor, ..) => actor,
        }
    }
}

/// Why a workload controller, the scheduler or a kubelet writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    Adopts,
    Releases,
    Counts,
    TooFew {
        has: i64,
        wants: i64,
    },
    TooMany {
        has: i64,
        wants: i64,
    },
    Ended,
    Outdated,

    NewTemplate,
    /// An earlier template is back, under this revision.
    Revives(i64),
    Inherits,
    NotesRevision(i64),
    HistoryLimit(i64),

    Scales,
    InProportion,
    Surges {
        most: i64,
    },
    Retires {
        least: i64,
    },
    DropsUnready,
    Recreates,
    /// In seconds.
    Deadline(i64),

    Ordinal,
    BelowPartition,
    Surplus,
    Claims,
    /// The claim's new owner.
    Retention(Option<Key>),

    NodeLacks,
    BesideOld,
    Misplaced,

    NotesEnded,
    Counted,
    NoJobCounts,
    NotAFailure,
    Suspended,
    JobFailed,
    JobEnds {
        has_failed: bool,
    },

    Places,
    NoNodeFits,
    Starts,
    CannotPull,
    Stops,
    HasStopped,
    NodeGone,
}

/// Why a real cluster may differ at a step. Mostly, its outcome depends on who comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Race {
    NonBlockingReference,
    SeveralOwners,
    CycleGuard,
    CollectorFinalizerStripped,
    /// A Job's spec has a field that its controller here does not act on.
    NotRun,
}

/// Why the controllers have stopped short of what the workloads ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// What this workload creates is undone as fast.
    Fight(Key),
    /// The API server refuses a request for this workload, with this message.
    Refused(Key, String),
    /// After so many steps, they still write.
    Endless(usize),
}
