//! How a view's parameters are kept in the browser: `{"version": 1, "params": [[name, value], …]}`.

use super::view::View;
use crate::share::Params;
use serde::{Deserialize, Serialize};

/// Holds the name of the view that was last edited.
pub const LAST_VIEW_KEY: &str = "kubedry.view";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<P> {
    version: u32,
    params: P,
}

pub fn key(view: View) -> String {
    format!("kubedry.draft.{}", view.name())
}

pub fn write(params: &Params) -> String {
    serde_json::to_string(&Stored { version: VERSION, params: &params.0 }).unwrap_or_default()
}

/// `None` for a damaged draft, and for one from a later release.
pub fn read(text: &str) -> Option<Params> {
    let stored: Stored<_> = serde_json::from_str(text).ok()?;
    (stored.version == VERSION).then_some(Params(stored.params))
}
