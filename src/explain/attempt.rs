//! One request tried on one document. In every mode, the answer has the server's form.

use crate::patch::{self, ClientApply, ClientApplyError, Dialect};
use crate::report::{Mode, PatchType, Subresource};
use crate::schema::{Definition, Shape, group_of, is_builtin_group, version_of};
use crate::server::{self, Answer, Cause, Context, Fault, FieldValidation, Refusal, Stored, WriteOptions};
use crate::value::{Value, equal, text_of};
use std::sync::Arc;

/// What is written to, and who answers.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub document: &'a Value,
    /// While `document` is this very value, an answer shares it and needs no copy.
    pub shared: Option<&'a Arc<Value>>,
    pub mode: Mode,
    pub shape: Shape<'a>,
    pub definition: Option<&'a Definition>,
    /// Present when the document is on its way into the cluster, and the patch is a mutating webhook's.
    pub admission: Option<&'a Admission>,
    /// The server has no such object yet, so an apply creates it.
    pub is_new: bool,
}

/// The request that a webhook was asked about.
pub enum Admission {
    Create,
    Update { stored: Value },
}

/// What is sent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    pub verb: Verb,
    pub patch_type: PatchType,
    /// A whole manifest, for an apply and for the verbs that take one.
    pub patch: Value,
    pub subresource: Option<Subresource>,
    pub field_manager: Option<String>,
    pub force: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Verb {
    /// Of any type, so a server-side apply too.
    #[default]
    Patch,
    Create,
    Replace,
    ClientApply,
}

impl Proposal {
    pub fn new(patch_type: PatchType, patch: Value) -> Self {
        Self { patch_type, patch, ..Self::default() }
    }

    pub fn manifest(verb: Verb, object: Value) -> Self {
        Self { verb, ..Self::new(PatchType::Apply, object) }
    }

    /// Another patch, with the same options.
    pub fn with_patch(&self, patch_type: PatchType, patch: Value) -> Self {
        Self { patch_type, patch, field_manager: self.field_manager.clone(), ..*self }
    }

    /// Whether the text is a whole object, as opposed to a list of changes to one.
    pub fn is_manifest(&self) -> bool {
        self.patch_type == PatchType::Apply
    }
}

impl Answer {
    /// What the server would store.
    pub fn object(&self) -> Option<&Value> {
        self.result.as_ref().ok().map(|stored| &stored.object)
    }

    /// The result, or the object that validation refused.
    pub fn outcome(&self) -> Option<&Value> {
        self.object().or(self.rejected.as_ref())
    }

    /// What the patch algorithm made, before the server had its say.
    pub fn patched(&self) -> Option<&Value> {
        self.merged.as_ref().or(self.object())
    }

    pub fn removed(&self) -> bool {
        self.result.as_ref().is_ok_and(|stored| stored.removed)
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.result.as_ref().err().map(|refusal| &refusal.cause)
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
    /// An object on the API server. One that a request creates is its own subject.
    pub fn stored(document: &'a Value, definition: Option<&'a Definition>) -> Self {
        Self {
            document,
            shared: None,
            mode: Mode::Server,
            shape: Shape::of(document, definition),
            definition,
            admission: None,
            is_new: false,
        }
    }

    pub fn answer(&self, proposal: &Proposal) -> Answer {
        match self.mode {
            Mode::Server => self.on_server(proposal),
            Mode::Local => self.by_algorithm(proposal, Dialect::Kubernetes),
            Mode::Rfc => self.by_algorithm(proposal, Dialect::Rfc),
        }
    }

    fn on_server(&self, proposal: &Proposal) -> Answer {
        let Proposal { verb, patch_type, ref patch, subresource, force, .. } = *proposal;
        let by_default = (verb == Verb::ClientApply).then_some(patch::CLIENT_SIDE_MANAGER);
        let field_manager = proposal.field_manager.as_deref().or(by_default);
        let mut options = WriteOptions { field_manager, force, ..WriteOptions::default() };
        if verb == Verb::ClientApply {
            (options.force, options.validation) = (false, FieldValidation::Strict);
        }
        let context = Context { definition: self.definition, options, ..Context::default() };
        match (self.admission, verb) {
            (Some(admission), _) => self.admit(admission, patch, &context),
            (_, Verb::Patch) if self.is_new => server::apply_new(patch, &context),
            (_, Verb::ClientApply) if self.is_new => {
                server::create_new(&patch::with_last_applied(patch.clone()), &context)
            }
            (_, Verb::Patch) => server::patch(self.document, patch, patch_type, subresource, &context),
            (_, Verb::Create) => server::create_new(patch, &context),
            (_, Verb::Replace) => server::update(self.document, patch, subresource, &context),
            (_, Verb::ClientApply) => match ClientApply::new(self.document, patch) {
                Ok(ClientApply { patch_type, patch, .. }) => {
                    server::patch(self.document, &patch, patch_type, subresource, &context)
                }
                Err(ClientApplyError::Patch(error)) => self.refused(error.to_string(), Cause::Patch(Box::new(error))),
                Err(_) => self.refused("The last-applied annotation holds no JSON map.".into(), Cause::WrongShape),
            },
        }
    }

    /// A webhook's patch changes the request's object, and the server then judges the request.
    fn admit(&self, admission: &Admission, patch: &Value, context: &Context) -> Answer {
        let outcome = patch::apply(PatchType::Json, self.document, patch, Dialect::Kubernetes, self.shape);
        let failed = |error: patch::Error| {
            let refusal = Refusal::new(500, format!("Internal error occurred: {error}"), Cause::Patch(Box::new(error)));
            Answer { result: Err(refusal), ..Answer::new(self.kept_document()) }
        };
        let object = match outcome.result {
            Ok(object) => object,
            Err(error) => return Answer { trace: outcome.trace, ..failed(error) },
        };
        let mut answer = match admission {
            Admission::Create => server::create_new(&object, context),
            Admission::Update { stored } => server::update(stored, &object, None, context),
        };
        (answer.before, answer.trace, answer.merged) = (self.kept_document(), outcome.trace, Some(object));
        answer
    }

    fn kept_document(&self) -> Arc<Value> {
        let shared = self.shared.filter(|shared| std::ptr::eq(Arc::as_ptr(shared), self.document));
        shared.map_or_else(|| self.document.clone().into(), Arc::clone)
    }

    fn refused(&self, message: String, cause: Cause) -> Answer {
        Answer { result: Err(Refusal::local(message, cause)), ..Answer::new(self.kept_document()) }
    }

    fn by_algorithm(&self, proposal: &Proposal, dialect: Dialect) -> Answer {
        if let Some(message) = self.lacks_rules_for(proposal.patch_type) {
            return self.refused(message, Cause::UnsupportedType);
        }
        let outcome = patch::apply(proposal.patch_type, self.document, &proposal.patch, dialect, self.shape);
        let result = outcome.result.map_err(|error| Refusal::local(error.to_string(), Cause::Patch(Box::new(error))));
        let (mut before, mut result) = (self.kept_document(), result.and_then(|it| self.still_an_object(it)));
        // kubectl does not print them. They go from both sides, so that this is no change.
        if self.mode == Mode::Local && is_kubernetes_object(self.document) {
            let shown = before["metadata"].get("managedFields").is_some().then(|| Arc::make_mut(&mut before));
            result.iter_mut().chain(shown).for_each(hide_managed_fields);
        }
        let result = result.map(|object| {
            let changed = !equal(&object, &before);
            Stored::new(object, changed)
        });
        Answer { result, trace: outcome.trace, ..Answer::new(before) }
    }

    /// Why this type cannot be tried outside the server, if it cannot.
    fn lacks_rules_for(&self, patch_type: PatchType) -> Option<String> {
        let (api_version, kind) = (text_of(&self.document["apiVersion"]), text_of(&self.document["kind"]));
        let (group, version) = (group_of(api_version), version_of(api_version));
        Some(match (patch_type, self.mode) {
            (PatchType::Merge | PatchType::Json, _) => return None,
            (PatchType::Strategic, _) if self.definition.is_some() => return None,
            (PatchType::Strategic, Mode::Local) if self.shape.is_known() && !EXTENSION_GROUPS.contains(&group) => {
                return None;
            }
            _ if !is_kubernetes_object(self.document) => format!(
                "The document has no `apiVersion` and `kind`, so it is not a Kubernetes object, and {} has no rules \
                 for it. Paste what `kubectl get … -o yaml` prints.",
                patch_type.phrase()
            ),
            (PatchType::Apply, _) => "Only the API server can work out an apply. Use `server` mode.".into(),
            (_, Mode::Rfc) => "No RFC defines a strategic patch: in `rfc` mode it needs a schema.".into(),
            _ if is_builtin_group(group) && !self.shape.is_known() => {
                format!(
                    "kubedry has no merge rules for {kind} in `{api_version}`: it knows the kinds that a cluster serves."
                )
            }
            _ => format!(
                "strategic merge patch is not supported for {group}/{version}, Kind={kind} locally, try --type merge"
            ),
        })
    }

    /// kubectl reads the result as an object again.
    fn still_an_object(&self, result: Value) -> Result<Value, Refusal> {
        if self.mode == Mode::Rfc || !is_kubernetes_object(self.document) || !text_of(&result["kind"]).is_empty() {
            Ok(result)
        } else if result.is_array() {
            let message = "json: cannot unmarshal array into Go value of type unstructured.detector";
            Err(Refusal::local(message, Cause::WrongShape))
        } else {
            Err(Refusal::local(format!("Object 'Kind' is missing in '{result}'"), Cause::Identity))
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
