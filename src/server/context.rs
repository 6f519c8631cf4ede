//! What a request depends on besides the object. There is no clock and no counter here: the caller owns both.

use crate::schema::Definition;

#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The schema of a custom resource. Built-in kinds ignore it.
    pub definition: Option<&'a Definition>,
    /// In RFC 3339. By default, a fixed time.
    pub now: Option<&'a str>,
    /// For the write, if there is one. By default, the stored version plus one.
    pub resource_version: Option<u64>,
    /// For a new object. By default its own, or else one that is made up from its name.
    pub uid: Option<&'a str>,
    /// Whether another Service holds this cluster IP or node port.
    pub is_taken: Option<&'a dyn Fn(&str) -> bool>,
    pub options: WriteOptions<'a>,
}

impl Context<'_> {
    pub(super) fn time(&self) -> &str {
        self.now.unwrap_or("2025-01-01T00:00:00Z")
    }
}

/// The query parameters of a write.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WriteOptions<'a> {
    /// By default `kubectl` for an apply, and `kubectl-patch` for an update. A create with none records no owner.
    pub field_manager: Option<&'a str>,
    /// An apply takes over the fields that it conflicts on.
    pub force: bool,
    pub validation: FieldValidation,
}

/// What becomes of a field that the kind does not have. It is never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FieldValidation {
    #[default]
    Warn,
    Strict,
    Ignore,
}
