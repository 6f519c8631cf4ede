//! What a client sends to the API server.

use super::edit::Edit;
use super::object::Identity;
use super::store::Write;
use super::table::Printer;
use crate::report::{PatchType, Subresource};
use crate::schema::kinds::Kind;
use crate::server::verbs::delete::{DeleteOptions, Policy};
use crate::server::{FieldValidation, WriteOptions};
use crate::value::Value;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Request {
    /// The name is empty for a collection, and for a new object whose name the server generates.
    pub identity: Arc<Identity>,
    pub verb: Verb,
    /// By default the kind's preferred one.
    pub api_version: Option<String>,
    pub subresource: Option<Subresource>,
    pub field_manager: Option<String>,
    /// An apply takes over the fields that it conflicts on.
    pub force: bool,
    pub validation: FieldValidation,
    pub dry_run: bool,
    /// Set by [`Self::for_table`].
    pub printer: Option<Printer>,
    pub user: User,
    /// The JSON Patch that a mutating webhook answers this request with.
    pub webhook_patch: Option<Value>,
}

#[derive(Clone, Debug)]
pub enum Verb {
    Get,
    List(Selectors),
    Create(Value),
    /// A PUT.
    Update(Value),
    /// An apply creates an object that is missing.
    Patch(PatchType, Value),
    Delete(DeleteOptions),
    DeleteCollection(Selectors, DeleteOptions),
    /// The PUT of a whole Namespace to `/finalize`.
    Finalize(Value),
    Edit(Edit),
}

/// As they stand in the query: `app=web` and `status.phase=Running`. An empty one selects all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selectors {
    pub labels: String,
    pub fields: String,
}

/// Who sends a request.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum User {
    #[default]
    Person,
    /// With its user name, such as `system:serviceaccount:kube-system:replicaset-controller`.
    Controller(&'static str),
}

impl Request {
    pub fn new(identity: impl Into<Arc<Identity>>, verb: Verb) -> Self {
        Self {
            identity: identity.into(),
            verb,
            api_version: None,
            subresource: None,
            field_manager: None,
            force: false,
            validation: FieldValidation::default(),
            dry_run: false,
            printer: None,
            user: User::Person,
            webhook_patch: None,
        }
    }

    /// Without a namespace, it lists all of them.
    pub fn list(kind: &Arc<Kind>, namespace: Option<&str>, selectors: Selectors) -> Self {
        Self::new(Identity::new(kind, namespace.unwrap_or_default(), ""), Verb::List(selectors))
    }

    /// Asks for the columns of `kubectl get` in place of the objects.
    pub fn for_table(self) -> Self {
        Self { printer: Some(Printer::columns()), ..self }
    }

    pub fn api_version(&self) -> &str {
        self.api_version.as_deref().unwrap_or(&self.identity.kind.api_version)
    }

    pub fn is_dry_run(&self) -> bool {
        match &self.verb {
            Verb::Delete(options) | Verb::DeleteCollection(_, options) => self.dry_run || options.dry_run,
            _ => self.dry_run,
        }
    }

    pub(super) fn write_options(&self) -> WriteOptions<'_> {
        WriteOptions { field_manager: self.field_manager.as_deref(), force: self.force, validation: self.validation }
    }
}

impl Verb {
    pub fn merge(patch: Value) -> Self {
        Self::Patch(PatchType::Merge, patch)
    }

    pub fn delete(policy: Option<Policy>) -> Self {
        Self::Delete(DeleteOptions::with_policy(policy))
    }

    pub fn is_edit(&self) -> bool {
        matches!(self, Self::Edit(_))
    }

    pub fn is_eviction(&self) -> bool {
        matches!(self, Self::Delete(options) if options.evicts)
    }

    pub fn is_read(&self) -> bool {
        matches!(self, Self::Get | Self::List(_))
    }
}

impl From<Edit> for Verb {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

/// An accepted request, and its write.
#[derive(Clone, Debug)]
pub struct Effect {
    pub request: Arc<Request>,
    pub write: Write,
}
