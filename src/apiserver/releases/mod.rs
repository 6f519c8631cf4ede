//! What in an object tells one release of Kubernetes from another.

mod fields;
mod shown;

pub use shown::{Chosen, choose};
