//! One patch tried on one document, in any mode, with the answer in one form.

use crate::patch::{self, Dialect, Trace};
use crate::report::{Mode, PatchType, Problem, Subresource};
use crate::schema::{Definition, Shape, group_of, is_builtin_group, version_of};
use crate::server::{self, Adjustment, Cause, Context, Fault};
use crate::value::{Value, text_of};
use std::borrow::Cow;

/// What is patched, and who answers.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub document: &'a Value,
    pub mode: Mode,
    pub shape: Shape<'a>,
    pub definition: Option<&'a Definition>,
}

/// What is sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub patch_type: PatchType,
    pub patch: Value,
    pub subresource: Option<Subresource>,
}

pub struct Attempt<'a> {
    /// The document as the patch meets it. The API server decodes and defaults it first.
    pub before: Cow<'a, Value>,
    pub result: Result<Value, Box<Rejection>>,
    pub trace: Trace,
    pub server: ServerNotes,
}

pub struct Rejection {
    pub problem: Problem,
    pub cause: Cause,
}

/// What only the API server has to say: see [`server::Answer`]. Empty in the other modes.
#[derive(Default)]
pub struct ServerNotes {
    pub warnings: Vec<String>,
    pub removed: bool,
    pub merged: Option<Value>,
    pub rejected: Option<Value>,
    pub adjustments: Vec<Adjustment>,
    pub own_faults: Vec<Fault>,
    pub unchecked: Vec<String>,
}

impl Attempt<'_> {
    /// What the patch algorithm made, before the server had its say.
    pub fn merged(&self) -> Option<&Value> {
        self.server.merged.as_ref().or(self.result.as_ref().ok())
    }

    /// The result, or the object that validation refused.
    pub fn outcome(&self) -> Option<&Value> {
        self.result.as_ref().ok().or(self.server.rejected.as_ref())
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.result.as_ref().err().map(|rejection| &rejection.cause)
    }

    pub fn faults(&self) -> &[Fault] {
        match self.cause() {
            Some(Cause::Invalid(faults)) => faults,
            _ => &[],
        }
    }
}

pub fn is_kubernetes_object(document: &Value) -> bool {
    ["apiVersion", "kind"].iter().all(|field| !text_of(&document[field]).is_empty())
}

impl<'a> Subject<'a> {
    pub fn attempt(&self, proposal: &Proposal) -> Attempt<'a> {
        match self.mode {
            Mode::Server => self.on_server(proposal),
            Mode::Local => self.by_algorithm(proposal, Dialect::Kubernetes),
            Mode::Rfc => self.by_algorithm(proposal, Dialect::Rfc),
        }
    }

    fn on_server(&self, Proposal { patch_type, patch, subresource }: &Proposal) -> Attempt<'a> {
        let context = Context { definition: self.definition, ..Context::default() };
        let answer = server::patch(self.document, patch, *patch_type, *subresource, &context);
        let server::Answer { result, warnings, before, trace, merged, rejected, adjustments, own_faults, unchecked, .. } =
            answer;
        let removed = result.as_ref().is_ok_and(|stored| stored.removed);
        Attempt {
            before: Cow::Owned(before),
            result: result
                .map(|stored| stored.object)
                .map_err(|refusal| Box::new(Rejection { problem: refusal.problem(), cause: refusal.cause })),
            trace,
            server: ServerNotes { warnings, removed, merged, rejected, adjustments, own_faults, unchecked },
        }
    }

    fn by_algorithm(&self, proposal: &Proposal, dialect: Dialect) -> Attempt<'a> {
        let (result, trace) = match self.lacks_merge_rules().filter(|_| proposal.patch_type == PatchType::Strategic) {
            Some(message) => (Err(rejection(message, Cause::UnsupportedType)), Trace::default()),
            None => {
                let outcome = patch::apply(proposal.patch_type, self.document, &proposal.patch, dialect, self.shape);
                let result =
                    outcome.result.map_err(|error| rejection(error.to_string(), Cause::Patch(Box::new(error))));
                (result.and_then(|result| self.still_an_object(result)), outcome.trace)
            }
        };
        let mut attempt =
            Attempt { before: Cow::Borrowed(self.document), result, trace, server: ServerNotes::default() };
        // kubectl does not print them. They go from both sides, so that this is no change.
        if self.mode == Mode::Local && is_kubernetes_object(self.document) {
            attempt.result.iter_mut().for_each(hide_managed_fields);
            if self.document["metadata"].get("managedFields").is_some() {
                hide_managed_fields(attempt.before.to_mut());
            }
        }
        attempt
    }

    /// Why a strategic patch cannot be tried outside the server, if it cannot.
    fn lacks_merge_rules(&self) -> Option<String> {
        let (api_version, kind) = (text_of(&self.document["apiVersion"]), text_of(&self.document["kind"]));
        let (group, version) = (group_of(api_version), version_of(api_version));
        match self.mode {
            _ if self.definition.is_some() => None,
            Mode::Rfc => Some("No RFC defines a strategic patch: in `rfc` mode it needs a schema.".into()),
            _ if self.shape.is_known() && !EXTENSION_GROUPS.contains(&group) => None,
            _ if !is_kubernetes_object(self.document) => {
                Some("A strategic patch needs the document's `apiVersion` and `kind`, or a schema.".into())
            }
            _ if is_builtin_group(group) && !self.shape.is_known() => Some(format!(
                "kubedry has no merge rules for {kind} in `{api_version}`: it knows the kinds that a cluster serves."
            )),
            _ => Some(format!(
                "strategic merge patch is not supported for {group}/{version}, Kind={kind} locally, try --type merge"
            )),
        }
    }

    /// kubectl reads the result as an object again.
    fn still_an_object(&self, result: Value) -> Result<Value, Box<Rejection>> {
        if self.mode == Mode::Rfc || !is_kubernetes_object(self.document) || !text_of(&result["kind"]).is_empty() {
            Ok(result)
        } else if result.is_array() {
            let message = "json: cannot unmarshal array into Go value of type unstructured.detector";
            Err(rejection(message.into(), Cause::WrongShape))
        } else {
            Err(rejection(format!("Object 'Kind' is missing in '{result}'"), Cause::Identity))
        }
    }
}

/// The API server has the types of these groups, but kubectl does not.
const EXTENSION_GROUPS: [&str; 2] = ["apiextensions.k8s.io", "apiregistration.k8s.io"];

fn hide_managed_fields(object: &mut Value) {
    if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
        metadata.shift_remove("managedFields");
    }
}

fn rejection(message: String, cause: Cause) -> Box<Rejection> {
    Box::new(Rejection { problem: Problem::new(message), cause })
}
