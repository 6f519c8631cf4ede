//! One object, as the server returns it.

use super::object::{Identity, Object};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Accepted {
    /// With the name that the server generated, if it did.
    pub identity: Arc<Identity>,
    pub outcome: Outcome,
    /// Of a removed object, its last version. From `/scale`, a Scale.
    pub object: Arc<Object>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Read,
    Created,
    Changed,
    Unchanged,
    Removed,
}
