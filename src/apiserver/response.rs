//! What the API server sends back.

use super::accepted::{Accepted, Outcome};
use super::object::Identity;
use super::request::Verb;
use super::store::Write;
use super::table::Table;
use crate::report::{Advice, Caveat};
use crate::schema::Definition;
use crate::schema::kinds::Kind;
use crate::server::{Answer, Cause, Status};
use crate::value::Value;
use crate::value::edit::clear;
use serde_json::json;
use std::sync::Arc;

pub struct Response {
    pub result: Result<Body, Status>,
    /// The server's `Warning` headers.
    pub warnings: Vec<String>,
    /// Those that the evidence does not have.
    pub caveats: Vec<Caveat>,
    /// For a request that leaves no evidence to work advice out from: a DELETE.
    pub advice: Vec<Advice>,
    /// One for each object that a write was accepted for, even if it changed nothing. None in a dry run.
    pub writes: Vec<Write>,
    /// For a request with a body, unless it found no object to change.
    pub evidence: Option<Box<Evidence>>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Object(Accepted),
    List(List),
    Table(Table),
}

#[derive(Clone, Debug)]
pub struct List {
    pub kind: Arc<Kind>,
    pub resource_version: u64,
    /// By namespace, then by name.
    pub items: Vec<Accepted>,
}

/// The server's whole answer, with what it was worked out from.
pub struct Evidence {
    /// The stored object. Null for a creation.
    pub document: Value,
    pub definition: Option<Arc<Definition>>,
    pub answer: Answer,
}

/// The parts of a response that stand whether the request is accepted or refused.
#[derive(Default)]
pub(super) struct Remarks {
    pub warnings: Vec<String>,
    pub caveats: Vec<Caveat>,
    pub advice: Vec<Advice>,
    pub evidence: Option<Box<Evidence>>,
}

impl Remarks {
    pub fn keep(&mut self, evidence: Evidence) {
        self.warnings.extend_from_slice(&evidence.answer.warnings);
        self.evidence = Some(Box::new(evidence));
    }

    pub fn respond(self, result: Result<Body, Status>, writes: Vec<Write>) -> Response {
        Response {
            result,
            warnings: self.warnings,
            caveats: self.caveats,
            advice: self.advice,
            writes,
            evidence: self.evidence,
        }
    }
}

impl Response {
    pub fn code(&self) -> u16 {
        match &self.result {
            Ok(Body::Object(accepted)) if accepted.outcome == Outcome::Created => 201,
            Ok(_) => 200,
            Err(status) => status.code,
        }
    }

    /// The answer to a request about one object.
    pub fn accepted(&self) -> Result<Accepted, Status> {
        match &self.result {
            Ok(Body::Object(accepted)) => Ok(accepted.clone()),
            Ok(_) => Err(Status::internal("the request is not about one object", Cause::ServerBug)),
            Err(status) => Err(status.clone()),
        }
    }
}

impl Body {
    /// As HTTP carries it.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Object(accepted) => type_first(accepted.object.value()),
            Self::List(list) => list.to_value(),
            Self::Table(table) => table.to_value(),
        }
    }

    /// The same for a DELETE. Most kinds answer one that removed the object with a Status.
    pub fn to_value_for(&self, verb: &Verb) -> Value {
        match self {
            _ if verb.is_eviction() => {
                json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "code": 201})
            }
            _ if !matches!(verb, Verb::Delete(_)) => self.to_value(),
            Self::Object(gone) if gone.outcome == Outcome::Removed && !gone.identity.rules().returns_deleted => {
                success(gone)
            }
            _ => self.to_value(),
        }
    }
}

impl List {
    fn to_value(&self) -> Value {
        let item_value = |item: &Accepted| {
            let mut value = item.object.value();
            // Only custom resources repeat their type in a list.
            if self.kind.definition.is_none() {
                clear(&mut value, "kind");
                clear(&mut value, "apiVersion");
            }
            value
        };
        json!({
            "kind": format!("{}List", self.kind.name),
            "apiVersion": self.kind.api_version,
            "metadata": {"resourceVersion": self.resource_version.to_string()},
            "items": self.items.iter().map(item_value).collect::<Value>(),
        })
    }
}

fn success(gone: &Accepted) -> Value {
    let Identity { kind, name, .. } = &*gone.identity;
    let mut details = json!({"name": name, "group": kind.group(), "kind": kind.plural, "uid": *gone.object.uid});
    if kind.group().is_empty() {
        clear(&mut details, "group");
    }
    json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "details": details})
}

/// A built-in object opens with its kind and its API version.
fn type_first(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        for field in ["apiVersion", "kind"] {
            if let Some(value) = fields.shift_remove(field) {
                fields.shift_insert(0, field.into(), value);
            }
        }
    }
    object
}
