//! Who normally clears the well-known finalizers, and what that controller does first.

/// A finalizer's name or its beginning, its controller, and the clean-up that it stands for.
const KNOWN: &str = "\
foregroundDeletion|the garbage collector|waiting for the blocking dependents
orphan|the garbage collector|taking the owner reference off each dependent
kubernetes.io/pvc-protection|the claim protection controller|waiting until no Pod uses the claim
kubernetes.io/pv-protection|the volume protection controller|waiting until the volume is no longer bound
kubernetes.io/pv-controller|the volume controller|deleting the storage behind the volume
kubernetes.io/vac-protection|the attributes class protection controller|waiting until no claim or volume uses the class
customresourcecleanup.apiextensions.k8s.io|the API server's CRD clean-up|deleting every instance
batch.kubernetes.io/job-tracking|the Job controller|counting the Pod in its Job's status
service.kubernetes.io/load-balancer-cleanup|the cloud provider's service controller|deleting the cloud load balancer
resource.kubernetes.io/delete-protection|the resource claim controller|releasing the allocated devices
networking.k8s.io/service-cidr-finalizer|the ServiceCIDR controller|waiting until no Service has an address in the range
external-provisioner.volume.kubernetes.io/finalizer|the CSI provisioner|deleting the disk behind the volume
external-attacher/|the CSI attacher|detaching the disk from its node
snapshot.storage.kubernetes.io/|the snapshot controller|finishing or deleting the snapshot
resources-finalizer.argocd.argoproj.io|the Argo CD application controller|deleting the application's resources
finalizers.fluxcd.io|the Flux controller of this kind|pruning what the object installed
ingress.k8s.aws/resources|the AWS Load Balancer Controller|deleting the load balancer
service.k8s.aws/resources|the AWS Load Balancer Controller|deleting the load balancer
elbv2.k8s.aws/resources|the AWS Load Balancer Controller|deregistering the targets
karpenter.sh/termination|Karpenter|draining the node and terminating its machine
finalizer.managedresource.crossplane.io|the Crossplane provider|deleting the external resource
finalizer.acme.cert-manager.io|cert-manager|removing the challenge's DNS record or solver";

pub struct Keeper {
    pub controller: String,
    pub clean_up: &'static str,
}

pub fn keeper_of(finalizer: &str) -> Keeper {
    let fits = |name: &str| finalizer == name || (finalizer.starts_with(name) && name.contains(['/', '.']));
    let known = KNOWN.lines().find_map(|line| match line.split('|').collect::<Vec<_>>()[..] {
        [name, controller, clean_up] if fits(name) => Some(Keeper { controller: controller.into(), clean_up }),
        _ => None,
    });
    known.unwrap_or_else(|| {
        let domain = finalizer.split_once('/').map(|(domain, _)| format!("the controller behind {domain}"));
        Keeper {
            controller: domain.unwrap_or_else(|| "the controller that added it".into()),
            clean_up: "its own clean-up",
        }
    })
}
