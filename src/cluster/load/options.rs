//! The choices that a paste is loaded with.

/// What to make of an owner that is referred to, but not pasted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MissingOwners {
    /// It exists, so that a partial paste does not look like a mass deletion.
    #[default]
    Present,
    /// It was deleted.
    Gone,
}

/// How a paste is made into a cluster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub missing_owners: MissingOwners,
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
