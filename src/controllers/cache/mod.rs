//! What several controllers know of the cluster besides its store.

mod index;
mod labels;
mod member;
mod nodes;
mod selection;
pub mod volumes;

pub use index::{Index, is_adoptable, is_workload};
pub use labels::LabelIndex;
pub use member::{Member, State, count, least_useful_first, ordinal};
pub use nodes::{
    NODE_TERMS, Nodes, fits, is_selected, node_of, pasted_node, taints_with, tolerates, untolerated_taint,
};

use crate::apiserver::Reported;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Cache {
    pub index: Index,
    pub nodes: Nodes,
    pub selections: selection::Selections,
    pub volumes: volumes::Volumes,
    /// What pasted Namespaces report beyond what the paste shows, by uid.
    pub reported: HashMap<Arc<str>, Reported>,
}
