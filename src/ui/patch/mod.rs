//! The Patch view.

mod blame;
mod client_apply;
mod controls;
mod export;
mod mutations;
pub mod panels;
mod requests;
mod result;
mod schema;
mod types;
mod view;

pub use controls::{FORMATS, object_picker};
pub use result::ExportButton;
pub use schema::{schema_button, schema_pane};
pub use view::PatchView;
