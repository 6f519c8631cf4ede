//! The kind that a request is about, and how the server reads an object of it.

use super::compare::differences;
use super::decode::{Decoder, Decoding, Trail};
use super::kinds::{self, Kind};
use super::validation::metadata;
use super::validation::node::{Findings, review};
use super::{Adjustment, AdjustmentKind, Cause, Context, Refusal, custom};
use crate::report::Subresource;
use crate::schema::{self, Definition, Resource, Shape, group_of, guess_plural, is_builtin_group};
use crate::value::edit::{clear, text_at};
use crate::value::{Value, go_quote};

pub struct Target<'a> {
    /// Absent for a custom resource.
    pub resource: Option<&'static Resource>,
    pub definition: Option<&'a Definition>,
    pub rules: &'static Kind,
    pub namespaced: bool,
    pub has_status: bool,
    group: String,
    kind: String,
}

impl<'a> Target<'a> {
    pub fn of(object: &Value, context: &Context<'a>) -> Self {
        let (group, kind) = (group_of(text_at(object, "apiVersion")), text_at(object, "kind"));
        let resource = schema::resource_of(object);
        let definition = context.definition.filter(|_| resource.is_none());
        let (rules, namespaced, has_status) = match resource {
            Some(resource) => (kinds::rules_of(kind), resource.namespaced, resource.has_status),
            None => {
                let scope = definition.and_then(|definition| definition.names.as_ref()).map(|names| names.namespaced);
                let namespaced = scope.unwrap_or(!text_at(object, "metadata.namespace").is_empty());
                (&custom::RULES, namespaced, definition.is_none_or(|definition| definition.has_status))
            }
        };
        Self { resource, definition, rules, namespaced, has_status, group: group.into(), kind: kind.into() }
    }

    pub fn is_custom(&self) -> bool {
        self.resource.is_none()
    }

    pub fn shape(&self) -> Shape<'static> {
        self.resource.map_or(Shape::Unknown, |resource| Shape::Builtin(&resource.root))
    }

    /// Refuses a request to a URL that does not exist.
    pub fn find_endpoint(&self, object: &Value, subresource: Option<Subresource>) -> Result<(), Refusal> {
        let cause = match subresource {
            _ if self.is_custom() && self.definition.is_none() && is_builtin_group(&self.group) => Cause::NotServed,
            Some(_) if !self.has_status && self.is_custom() => {
                return Err(Refusal::new(
                    404,
                    format!("{} not found", self.plural_and_name(object)),
                    Cause::NoSubresource,
                ));
            }
            Some(_) if !self.has_status => Cause::NoSubresource,
            _ => return Ok(()),
        };
        Err(Refusal::new(404, "the server could not find the requested resource", cause))
    }

    /// `Deployment.apps "web"`
    pub fn kind_and_name(&self, object: &Value) -> String {
        self.qualified(&self.kind, object)
    }

    /// `deployments.apps "web"`
    pub fn plural_and_name(&self, object: &Value) -> String {
        let defined = self.definition.and_then(|definition| definition.names.as_ref());
        let known = self.resource.map(|resource| resource.plural).or(defined.map(|names| names.plural.as_str()));
        self.qualified(known.unwrap_or(&guess_plural(&self.kind)), object)
    }

    fn qualified(&self, word: &str, object: &Value) -> String {
        let dot = if self.group.is_empty() { "" } else { "." };
        format!("{word}{dot}{} {}", self.group, go_quote(text_at(object, "metadata.name")))
    }

    pub fn decode(&self, object: &mut Value, decoder: Decoder) -> Decoding {
        let mut decoding = Decoding::new(decoder);
        match self.resource {
            Some(resource) => decoding.decode(object, &resource.root, &Trail::Root),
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

    /// `old` is the stored object, if the request is an update.
    pub fn validate(&self, object: &Value, old: Option<&Value>, subresource: Option<Subresource>) -> Findings {
        review(object, old, &|root| {
            metadata::check(root.get("metadata"), self.rules);
            if old.is_none() || !self.is_custom() {
                metadata::check_name_prefix(root.get("metadata.generateName"), self.rules);
            }
            match subresource {
                Some(_) => (self.rules.check_status)(root.get("status")),
                None => (self.rules.check)(root),
            }
            if let Some(definition) = self.definition {
                custom::check(root, &definition.root, subresource);
            }
        })
    }

    pub fn unchecked(&self, object: &Value, subresource: Option<Subresource>) -> Vec<String> {
        let mut unchecked = match (self.is_custom(), subresource) {
            (true, _) => custom::unchecked(self.definition),
            (false, None) => self.rules.unchecked.iter().map(|gap| gap.to_string()).collect(),
            (false, Some(_)) => self.rules.unchecked_status.iter().map(|gap| gap.to_string()).collect(),
        };
        unchecked.push("admission: webhooks, policies, quotas and Pod Security".into());
        unchecked.push("your permission to make the request".into());
        if object["metadata"].get("managedFields").is_some() {
            unchecked.push("`managedFields` is left as it was; a real server records the change there.".into());
        }
        unchecked
    }
}

/// Runs one stage of the pipeline, and notes what it changed.
pub fn noting(object: &mut Value, kind: AdjustmentKind, notes: &mut Vec<Adjustment>, stage: &dyn Fn(&mut Value)) {
    let before = object.clone();
    stage(object);
    notes.extend(differences(&before, object).into_iter().map(|path| Adjustment { path, kind }));
}

pub fn unknown_field_warnings(adjustments: &[Adjustment]) -> Vec<String> {
    let unknown = adjustments.iter().filter(|adjustment| adjustment.kind == AdjustmentKind::UnknownField);
    unknown.map(|adjustment| format!("unknown field {}", go_quote(&adjustment.path.to_string()))).collect()
}
