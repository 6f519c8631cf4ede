//! The choices that a paste is loaded with.

use crate::apiserver::MissingOwners;
use crate::schema::Release;

/// How a paste is made into a cluster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// By default, the one that the objects show.
    pub release: Option<&'static Release>,
    pub missing_owners: MissingOwners,
    /// Whether the objects are all that the cluster holds. By default they are if there are none.
    pub complete: Option<bool>,
    /// Whether the workload controllers, a scheduler and a kubelet run.
    pub workloads: bool,
    /// A new Pod with one of these never becomes ready.
    pub broken_images: Vec<String>,
    /// A Pod on one of these neither starts nor stops.
    pub down_nodes: Vec<String>,
}

impl From<MissingOwners> for Options {
    fn from(missing_owners: MissingOwners) -> Self {
        Self { missing_owners, ..Self::default() }
    }
}

impl From<&Options> for Options {
    fn from(options: &Options) -> Self {
        options.clone()
    }
}
