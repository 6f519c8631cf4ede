//! What the engines answer to a view's parameters, as one value for patterns to match.

mod delete;
mod patch;
mod values;
mod writers;

pub use values::without_bookkeeping;

use crate::controllers::effort;
use crate::page::create::CreateReport;
use crate::page::patch::PatchReport;
use crate::page::view::View;
use crate::page::work::Report;
use crate::page::writers::WritersReport;
use crate::report::Problem;
use crate::share::Params;
use crate::value::Value;

/// No lesson takes more, and to check one that does would hold up the page.
const MOST_WRITES: usize = 1000;

/// Null if the inputs cannot be read, or take too long to play.
pub fn observe(view: View, params: &Params) -> Value {
    let seen = match view {
        View::Patch => patch::patched(params),
        View::Create => patch::created(params),
        View::Writers => writers::raced(params),
        View::Delete => effort::within(MOST_WRITES, || delete::deleted(params)).flatten(),
        View::Lessons => None,
    };
    seen.unwrap_or_default()
}

/// Why the inputs cannot be read.
pub fn trouble(view: View, params: &Params) -> Option<Problem> {
    match view {
        View::Patch => PatchReport::of(params).answer.err(),
        View::Create => CreateReport::of(params).unreadable().cloned(),
        View::Writers => WritersReport::of(params).unreadable().cloned(),
        View::Delete => crate::page::delete::load(params).err(),
        View::Lessons => None,
    }
}
