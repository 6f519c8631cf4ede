//! Links: their format, what should not go into one, and the snippets that carry one.

mod link;
mod managed_fields;
mod markdown;
mod meaning;
mod parameters;
mod params;
mod secrets;
mod snippets;

pub use link::{read, write, write_checked, write_plain};
pub use managed_fields::without_managed_fields;
pub use markdown::Markdown;
pub use meaning::{misfit, misread};
pub use params::Params;
#[cfg(any(test, fuzzing))]
pub use secrets::find_secrets;
pub use secrets::{Redaction, Secret, redact};
pub use snippets::{embed_code, is_local, markdown};

/// Chat tools cut or refuse a longer link.
pub const LONG_LINK_CHARS: usize = 4000;

#[cfg(test)]
mod tests;
