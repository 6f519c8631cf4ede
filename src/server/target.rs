//! The kind that a request is about, and how the server reads an object of it.

use super::decode::{Decoder, Decoding, Trail, zero};
use super::kinds::{self, IsTaken, Kind, Rules};
use super::validation::compare::differences;
use super::{Adjustment, AdjustmentKind, Cause, Context, Refusal, custom};
use crate::report::Subresource;
use crate::schema::{self, Definition, Resource, Shape, is_builtin_group};
use crate::value::edit::{clear, empty_map, text_at};
use crate::value::{Value, go_quote};

const NO_SUCH_URL: &str = "the server could not find the requested resource";

pub struct Target<'a> {
    /// Absent for a custom resource.
    pub resource: Option<&'static Resource>,
    pub definition: Option<&'a Definition>,
    pub rules: &'static Kind,
    pub kind: schema::kinds::Kind,
    pub has_status: bool,
    /// Of a Scale, the kind whose URL it is served under.
    pub parent: Option<&'a Target<'a>>,
    pub is_taken: Option<IsTaken<'a>>,
}

impl<'a> Target<'a> {
    pub fn of(object: &Value, context: &Context<'a>) -> Self {
        let (api_version, name) = (text_at(object, "apiVersion"), text_at(object, "kind"));
        let resource = schema::resource_of(object);
        let definition = context.definition.filter(|_| resource.is_none());
        let (kind, rules, has_status) = match resource {
            Some(it) => (schema::kinds::Kind::builtin(it), kinds::rules_of(it.group(), name), it.has_status),
            None => {
                let is_namespaced = !text_at(object, "metadata.namespace").is_empty();
                let mut kind = schema::kinds::Kind::guessed(api_version, name, is_namespaced);
                if let Some(names) = definition.and_then(|definition| definition.names.as_ref()) {
                    (kind.plural, kind.namespaced) = (names.plural.clone(), names.namespaced);
                }
                (kind, kinds::CUSTOM, definition.is_none_or(|definition| definition.has_status))
            }
        };
        Self { resource, definition, rules, kind, has_status, parent: None, is_taken: context.is_taken }
    }

    pub fn is_custom(&self) -> bool {
        self.resource.is_none()
    }

    pub fn deprecation(&self) -> Option<String> {
        self.rules.deprecation.or(self.definition.and_then(|it| it.deprecation.as_deref())).map(String::from)
    }

    pub fn shape(&self) -> Shape<'static> {
        self.resource.map_or(Shape::Unknown, |resource| Shape::Builtin(&resource.root))
    }

    /// Refuses a request to a URL that does not exist.
    pub fn find_endpoint(&self, object: &Value, subresource: Option<Subresource>) -> Result<(), Refusal> {
        let exists = match subresource {
            _ if self.is_custom() && self.definition.is_none() && is_builtin_group(self.kind.group()) => {
                return Err(Refusal::new(404, NO_SUCH_URL, Cause::NotServed));
            }
            None | Some(Subresource::Scale) => true,
            Some(Subresource::Status) => self.has_status,
            Some(other) => self.rules.endpoint(other).is_some(),
        };
        if exists { Ok(()) } else { Err(self.no_endpoint(object)) }
    }

    pub fn no_endpoint(&self, object: &Value) -> Refusal {
        let message =
            if self.is_custom() { &format!("{} not found", self.plural_and_name(object)) } else { NO_SUCH_URL };
        Refusal::new(404, message, Cause::NoSubresource)
    }

    /// An object of the kind with nothing set, as Go writes it.
    pub fn blank(&self) -> Value {
        self.resource.map_or_else(empty_map, |resource| zero(&resource.root))
    }

    /// `Deployment.apps "web"`
    pub fn kind_and_name(&self, object: &Value) -> String {
        with_name(&self.kind.qualified, object)
    }

    /// `deployments.apps "web"`
    pub fn plural_and_name(&self, object: &Value) -> String {
        with_name(&self.parent.unwrap_or(self).kind.resource(), object)
    }

    pub fn decode(&self, object: &mut Value, decoder: Decoder) -> Decoding {
        let mut decoding = Decoding::new(decoder);
        match self.resource {
            Some(resource) => decoding.decode(object, &resource.root, &Trail::Root),
            None if decoder == Decoder::Applied => custom::decode(object, None, &mut decoding),
            None => custom::decode(object, self.definition, &mut decoding),
        }
        clear(object, "metadata.selfLink");
        decoding
    }

    pub fn apply_defaults(&self, object: &mut Value) {
        (self.rules.defaults)(object);
        if let Some(definition) = self.definition {
            custom::apply_defaults(object, &definition.root);
        }
    }

    pub fn checks(&self) -> Rules<'a> {
        Rules { kind: self.rules, is_custom: self.is_custom(), definition: self.definition, is_taken: self.is_taken }
    }

    /// What the server itself sets, keeps, clears or gives out. `old` is the stored object of an update.
    pub fn prepare(&self, object: &mut Value, old: Option<&Value>) {
        (self.rules.prepare)(object, old);
        (self.rules.allocate)(object, old, self.is_taken.unwrap_or(&|_| false));
    }
}

fn with_name(kind: &str, object: &Value) -> String {
    format!("{kind} {}", go_quote(text_at(object, "metadata.name")))
}

/// Runs one stage of the pipeline, and notes what it changed.
pub fn noting(object: &mut Value, kind: AdjustmentKind, notes: &mut Vec<Adjustment>, stage: &dyn Fn(&mut Value)) {
    let before = object.clone();
    stage(object);
    notes.extend(differences(&before, object).into_iter().map(|path| Adjustment { path, kind }));
}
