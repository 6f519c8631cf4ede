//! The former way in, for the verbs that have yet to move to `Cluster::request`.

pub use super::change::Change as Outcome;
pub use super::edit::with_namespace_finalizers;
use super::object::Object;
use super::store::{Key, Store};
use crate::report::Problem;
use crate::server::verbs::delete::{Deletable, DeleteOptions};

pub fn doomed<'a>(store: &'a Store, key: Key, object: &'a Object) -> Deletable<'a> {
    super::change::deletable(store.identity(key), object)
}

pub fn delete(store: &Store, key: Key, options: &DeleteOptions, now: i64) -> Result<Outcome, Problem> {
    let Some(object) = store.get(key) else { return Ok(Outcome::Unchanged) };
    Outcome::of_delete(store.identity(key), object, options, now).map_err(|refusal| refusal.problem())
}
