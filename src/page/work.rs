//! Reports that can be worked out off the main thread. A request and its reply cross as JSON text.

use super::create::CreateReport;
use super::draft;
use super::patch::PatchReport;
use super::view::View;
use super::writers::WritersReport;
use crate::share::Params;
use crate::value::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Above this many bytes of input, an answer may take longer than a frame or two.
pub const LARGE_INPUT_BYTES: usize = 100_000;

/// All that a view shows for its parameters.
pub trait Report: Serialize + DeserializeOwned + 'static {
    const VIEW: View;

    fn of(params: &Params) -> Self;

    /// Why the texts could not be read, if so. The view then keeps its last good report on show.
    fn unreadable(&self) -> Option<&Problem>;
}

pub fn request<R: Report>(params: &Params) -> String {
    format!("{} {}", R::VIEW.name(), draft::write(params))
}

pub fn reply(request: &str) -> Option<String> {
    let (view, params) = request.split_once(' ')?;
    let params = &draft::read(params)?;
    match View::from_name(view)? {
        View::Patch => serde_json::to_string(&PatchReport::of(params)).ok(),
        View::Create => serde_json::to_string(&CreateReport::of(params)).ok(),
        View::Writers => serde_json::to_string(&WritersReport::of(params)).ok(),
        View::Delete | View::Lessons => None,
    }
}
