//! The kind that a request is about, and how the server reads an object of it.

use super::cause::Cause;
use super::context::Context;
use super::custom;
use super::decode::{Decoder, Decoding, Trail, zero};
use super::kinds::{self, IsTaken, KindRules, Validator};
use super::status::Status;
use super::validation::{Fault, FaultKind, gates};
use crate::report::Subresource;
use crate::schema::kinds::Kind;
use crate::schema::{Definition, Layout, Release, Shape, Type};
use crate::value::Value;
use crate::value::edit::{clear, empty_map, text_at};
use std::sync::Arc;

pub struct Target<'a> {
    pub release: &'static Release,
    pub kind: Arc<Kind>,
    /// The Go type. Absent for a custom resource.
    pub root: Option<&'static Type>,
    pub definition: Option<&'a Definition>,
    pub rules: &'static KindRules,
    pub has_status: bool,
    /// Of a Scale, the kind whose URL it is served under.
    pub parent: Option<&'a Kind>,
    pub is_taken: Option<IsTaken<'a>>,
}

impl<'a> Target<'a> {
    pub fn of(object: &Value, context: &Context<'a>) -> Self {
        let release = context.release;
        let kind = match context.kind {
            Some(kind) => Arc::clone(kind),
            None => release.resolve(object, context.definition),
        };
        let custom = Self {
            release,
            kind,
            root: None,
            definition: context.definition,
            rules: kinds::CUSTOM,
            has_status: context.definition.is_none_or(|definition| definition.has_status),
            parent: None,
            is_taken: context.is_taken,
        };
        let Some(builtin) = release.version_of(object) else { return custom };
        Self {
            root: builtin.root.as_ref(),
            definition: None,
            rules: kinds::rules_of(custom.kind.group(), &custom.kind.name),
            has_status: builtin.has_status,
            ..custom
        }
    }

    pub fn is_custom(&self) -> bool {
        self.root.is_none()
    }

    /// A custom resource whose schema is not known.
    pub fn lacks_definition(&self) -> bool {
        self.is_custom() && self.definition.is_none()
    }

    pub fn deprecation(&self) -> Option<String> {
        match self.definition {
            Some(definition) => definition.deprecation.clone(),
            None => self.rules.deprecation.map(String::from),
        }
    }

    /// As the patch algorithms see it, which know no custom schema.
    pub fn layout(&self) -> Layout<'static> {
        self.release.object_layout(self.root.map_or(Shape::Unknown, Shape::Builtin))
    }

    /// An object of the kind with nothing set, as Go writes it.
    pub fn blank(&self) -> Value {
        self.root.map_or_else(empty_map, zero)
    }

    /// Refuses a request to a URL that does not exist.
    pub fn find_endpoint(&self, object: &Value, subresource: Option<Subresource>) -> Result<(), Status> {
        let is_unknown = self.lacks_definition() && self.release.is_builtin_group(self.kind.group());
        if is_unknown || self.definition.is_some_and(|definition| !definition.is_served) {
            return Err(Status::no_such_url());
        }
        let exists = match subresource {
            None | Some(Subresource::Scale) => true,
            Some(Subresource::Status) => self.has_status,
            Some(other) => self.rules.endpoint(other).is_some(),
        };
        if exists { Ok(()) } else { Err(self.no_endpoint(object)) }
    }

    pub fn no_endpoint(&self, object: &Value) -> Status {
        if self.is_custom() {
            Status::not_found(&self.kind, name_of(object)).caused_by(Cause::NoSubresource)
        } else {
            Status::no_such_url().caused_by(Cause::NoSubresource)
        }
    }

    pub fn invalid(&self, object: &Value, faults: Vec<Fault>) -> Status {
        if let [Fault { kind: FaultKind::Internal, detail, .. }] = &faults[..] {
            return Status::internal(detail, Cause::Invalid(faults.clone()));
        }
        Status::invalid(self.kind.group(), &self.kind.name, name_of(object), faults)
    }

    pub fn conflict(&self, object: &Value, why: &str) -> Status {
        Status::conflict(self.stored_kind(), name_of(object), why)
    }

    /// The kind that storage holds, which is never a Scale.
    pub fn stored_kind(&self) -> &Kind {
        self.parent.unwrap_or(&self.kind)
    }

    pub fn decode(&self, object: &mut Value, decoder: Decoder) -> Decoding {
        let mut decoding = Decoding::new(decoder, self.release);
        match self.root {
            Some(root) => decoding.decode(object, root, &Trail::Root),
            None if decoder == Decoder::Applied => custom::decode(object, None, &mut decoding),
            None => custom::decode(object, self.definition, &mut decoding),
        }
        clear(object, "metadata.selfLink");
        decoding
    }

    pub fn apply_defaults(&self, object: &mut Value) {
        (self.rules.defaults)(object);
        (self.rules.gated_defaults)(object, self.release);
        if let Some(definition) = self.definition {
            custom::apply_defaults(object, &definition.root);
        }
    }

    pub fn validator(&self) -> Validator<'_> {
        Validator {
            release: self.release,
            kind: &self.kind,
            rules: self.rules,
            is_custom: self.is_custom(),
            definition: self.definition,
            is_taken: self.is_taken,
        }
    }

    /// What the server itself sets, keeps, clears or gives out. `old` is the stored object of an update.
    pub fn prepare(&self, object: &mut Value, old: Option<&Value>) {
        (self.rules.drop_gated)(object, old.unwrap_or(&Value::Null), self.release);
        self.drop_new_fields(object, old.unwrap_or(&Value::Null));
        (self.rules.prepare)(object, old);
        (self.rules.allocate)(object, old, self.is_taken.unwrap_or(&|_| false));
    }

    pub fn drop_new_fields(&self, object: &mut Value, old: &Value) {
        // The default release has none to look for.
        if !self.release.is_default() {
            gates::drop_new_fields(object, old, self.root.map_or(Shape::Unknown, Shape::Builtin));
        }
    }
}

pub fn name_of(object: &Value) -> &str {
    text_at(object, "metadata.name")
}
