//! How an object's fields are shown to people. The server's columns and `kubectl describe` share it.

mod form;
mod phrases;

pub use form::{fill, is_set, values_at};
pub use phrases::{
    age, duration, endpoint_list, host_and_port, is_default_class, listed, node_roles, sorted_entries, storage_class,
};
