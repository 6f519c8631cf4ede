//! Kubernetes' dialect of JSONPath, as in `-o jsonpath`, custom columns and a CRD's printer columns.

mod find;
mod read;
mod step;
mod template;

pub use template::{JsonPath, plain_text};
