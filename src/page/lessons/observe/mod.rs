//! What the engines answer to a view's parameters, as one value for patterns to match.

mod delete;
mod patch;
mod values;
mod writers;

use crate::page::view::View;
use crate::share::Params;
use crate::value::Value;

/// Null if the inputs cannot be read.
pub fn observe(view: View, params: &Params) -> Value {
    let seen = match view {
        View::Patch => patch::patched(params),
        View::Create => patch::created(params),
        View::Writers => writers::raced(params),
        View::Delete => delete::deleted(params),
        View::Lessons => None,
    };
    seen.unwrap_or_default()
}
