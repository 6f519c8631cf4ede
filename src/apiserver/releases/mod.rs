//! What in an object tells one release of Kubernetes from another.

mod fields;
mod shown;

pub use fields::gated_fields;
pub use shown::{Chosen, choose};
