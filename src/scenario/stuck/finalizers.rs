//! Who normally clears the well-known finalizers, and what that controller does first.

struct KnownFinalizer {
    /// The whole name or, where it has a domain, its beginning.
    name: &'static str,
    controller: &'static str,
    clean_up: &'static str,
}

const KNOWN: &[KnownFinalizer] = &[
    KnownFinalizer {
        name: "foregroundDeletion",
        controller: "the garbage collector",
        clean_up: "waiting for the blocking dependents",
    },
    KnownFinalizer {
        name: "orphan",
        controller: "the garbage collector",
        clean_up: "taking the owner reference off each dependent",
    },
    KnownFinalizer {
        name: "kubernetes.io/pvc-protection",
        controller: "the claim protection controller",
        clean_up: "waiting until no Pod uses the claim",
    },
    KnownFinalizer {
        name: "kubernetes.io/pv-protection",
        controller: "the volume protection controller",
        clean_up: "waiting until the volume is no longer bound",
    },
    KnownFinalizer {
        name: "kubernetes.io/pv-controller",
        controller: "the volume controller",
        clean_up: "deleting the storage behind the volume",
    },
    KnownFinalizer {
        name: "kubernetes.io/vac-protection",
        controller: "the attributes class protection controller",
        clean_up: "waiting until no claim or volume uses the class",
    },
    KnownFinalizer {
        name: "customresourcecleanup.apiextensions.k8s.io",
        controller: "the API server's CRD clean-up",
        clean_up: "deleting every instance",
    },
    KnownFinalizer {
        name: "batch.kubernetes.io/job-tracking",
        controller: "the Job controller",
        clean_up: "counting the Pod in its Job's status",
    },
    KnownFinalizer {
        name: "service.kubernetes.io/load-balancer-cleanup",
        controller: "the cloud provider's service controller",
        clean_up: "deleting the cloud load balancer",
    },
    KnownFinalizer {
        name: "resource.kubernetes.io/delete-protection",
        controller: "the resource claim controller",
        clean_up: "releasing the allocated devices",
    },
    KnownFinalizer {
        name: "networking.k8s.io/service-cidr-finalizer",
        controller: "the ServiceCIDR controller",
        clean_up: "waiting until no Service has an address in the range",
    },
    KnownFinalizer {
        name: "external-provisioner.volume.kubernetes.io/finalizer",
        controller: "the CSI provisioner",
        clean_up: "deleting the disk behind the volume",
    },
    KnownFinalizer {
        name: "external-attacher/",
        controller: "the CSI attacher",
        clean_up: "detaching the disk from its node",
    },
    KnownFinalizer {
        name: "snapshot.storage.kubernetes.io/",
        controller: "the snapshot controller",
        clean_up: "finishing or deleting the snapshot",
    },
    KnownFinalizer {
        name: "resources-finalizer.argocd.argoproj.io",
        controller: "the Argo CD application controller",
        clean_up: "deleting the application's resources",
    },
    KnownFinalizer {
        name: "finalizers.fluxcd.io",
        controller: "the Flux controller of this kind",
        clean_up: "pruning what the object installed",
    },
    KnownFinalizer {
        name: "ingress.k8s.aws/resources",
        controller: "the AWS Load Balancer Controller",
        clean_up: "deleting the load balancer",
    },
    KnownFinalizer {
        name: "service.k8s.aws/resources",
        controller: "the AWS Load Balancer Controller",
        clean_up: "deleting the load balancer",
    },
    KnownFinalizer {
        name: "elbv2.k8s.aws/resources",
        controller: "the AWS Load Balancer Controller",
        clean_up: "deregistering the targets",
    },
    KnownFinalizer {
        name: "karpenter.sh/termination",
        controller: "Karpenter",
        clean_up: "draining the node and terminating its machine",
    },
    KnownFinalizer {
        name: "finalizer.managedresource.crossplane.io",
        controller: "the Crossplane provider",
        clean_up: "deleting the external resource",
    },
    KnownFinalizer {
        name: "finalizer.acme.cert-manager.io",
        controller: "cert-manager",
        clean_up: "removing the challenge's DNS record or solver",
    },
];

/// The controller that takes a finalizer off, and the clean-up that it does first.
pub struct Keeper {
    pub controller: String,
    pub clean_up: &'static str,
}

pub fn keeper_of(finalizer: &str) -> Keeper {
    let fits = |name: &str| finalizer == name || (finalizer.starts_with(name) && name.contains(['/', '.']));
    if let Some(known) = KNOWN.iter().find(|known| fits(known.name)) {
        return Keeper { controller: known.controller.into(), clean_up: known.clean_up };
    }
    let controller = match finalizer.split_once('/') {
        Some((domain, _)) => format!("the controller behind {domain}"),
        None => "the controller that added it".into(),
    };
    Keeper { controller, clean_up: "its own clean-up" }
}
