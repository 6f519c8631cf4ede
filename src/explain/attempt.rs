//! A change that is tried on a document: as a dry run on its API server, or by the patch algorithm alone.

use super::algorithm::Algorithm;
pub use super::algorithm::is_kubernetes_object;
use crate::apiserver::{self, ApiServer, Identity, Request};
use crate::patch::{self, ClientApply, ClientApplyError};
use crate::report::{Mode, PatchType, Subresource};
use crate::schema::{Definition, Release, Shape};
use crate::server::{Answer, Cause, FieldValidation, Status};
use crate::value::{Value, text_of};
use std::sync::Arc;

/// What is written to, and who answers.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub release: &'static Release,
    pub document: &'a Value,
    /// While `document` is this very value, an answer shares it and needs no copy.
    pub shared: Option<&'a Arc<Value>>,
    pub mode: Mode,
    pub shape: Shape<'a>,
    pub definition: Option<&'a Definition>,
    /// Present in server mode.
    pub home: Option<Home<'a>>,
    /// Present when the document is on its way into the cluster, and the patch is a mutating webhook's.
    pub admission: Option<&'a Admission>,
    /// The server has no such object yet, so an apply creates it.
    pub is_new: bool,
}

/// The server that a document is on, and its name there.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub server: &'a ApiServer,
    pub identity: &'a Arc<Identity>,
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
    pub validation: FieldValidation,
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

    /// None unless the request is a create, an update or a patch.
    pub fn of(request: &Request) -> Option<Self> {
        let proposal = match &request.verb {
            apiserver::Verb::Patch(patch_type, patch) => Self::new(*patch_type, patch.clone()),
            apiserver::Verb::Create(object) => Self::manifest(Verb::Create, object.clone()),
            apiserver::Verb::Update(object) => Self::manifest(Verb::Replace, object.clone()),
            _ => return None,
        };
        Some(Self {
            subresource: request.subresource,
            field_manager: request.field_manager.clone(),
            force: request.force,
            validation: request.validation,
            ..proposal
        })
    }

    /// Another patch, with the same options.
    pub fn with_patch(&self, patch_type: PatchType, patch: Value) -> Self {
        Self { patch_type, patch, field_manager: self.field_manager.clone(), ..*self }
    }

    /// Whether the text is a whole object, as opposed to a list of changes to one.
    pub fn is_manifest(&self) -> bool {
        self.patch_type == PatchType::Apply
    }

    /// A request with these options.
    fn request(&self, identity: Arc<Identity>, verb: apiserver::Verb) -> Request {
        let mut request = Request::new(identity, verb);
        request.subresource = self.subresource;
        request.field_manager = self.field_manager.clone();
        if self.verb == Verb::ClientApply {
            request.field_manager.get_or_insert_with(|| patch::CLIENT_SIDE_MANAGER.into());
            request.validation = FieldValidation::Strict;
        } else {
            request.force = self.force;
            request.validation = self.validation;
        }
        request
    }
}

impl Home<'_> {
    /// A copy of the server in which `document` is stored.
    pub fn server_with(&self, document: Value) -> ApiServer {
        let mut server = self.server.clone();
        server.put_pasted(document);
        server
    }

    fn update(&self, document: &Value, proposal: &Proposal, verb: apiserver::Verb) -> Answer {
        self.server.rehearse(Some(document), &proposal.request(self.identity.clone(), verb))
    }

    /// A new object goes where its manifest says, and a fix may have changed that.
    fn create(&self, manifest: Value, proposal: &Proposal, verb: fn(Value) -> apiserver::Verb) -> Answer {
        let metadata = &manifest["metadata"];
        let namespace = match text_of(&metadata["namespace"]) {
            "" => &self.identity.namespace,
            named => named,
        };
        let identity = Identity::new(&self.identity.kind, namespace, text_of(&metadata["name"]));
        self.server.rehearse(None, &proposal.request(identity.into(), verb(manifest)))
    }
}

impl<'a> Subject<'a> {
    /// An object on an API server, which need not hold this version of it. One that a request creates is its own subject.
    pub fn on(
        server: &'a ApiServer,
        identity: &'a Arc<Identity>,
        document: &'a Value,
        definition: Option<&'a Definition>,
    ) -> Self {
        let release = server.release();
        Self {
            mode: Mode::Server,
            shape: release.shape_of(document, definition),
            definition,
            home: Some(Home { server, identity }),
            ..Self::local(release, document)
        }
    }

    /// A document that kubectl patches by itself.
    pub fn local(release: &'static Release, document: &'a Value) -> Self {
        Self {
            release,
            document,
            shared: None,
            mode: Mode::Local,
            shape: release.shape_of(document, None),
            definition: None,
            home: None,
            admission: None,
            is_new: false,
        }
    }

    /// Nothing is stored.
    pub fn answer(&self, proposal: &Proposal) -> Answer {
        if self.mode == Mode::Server
            && let Some(home) = self.home
        {
            return self.ask(home, proposal);
        }
        let algorithm = Algorithm {
            release: self.release,
            mode: self.mode,
            shape: self.shape,
            has_schema: self.definition.is_some(),
        };
        algorithm.apply(self.kept_document(), proposal.patch_type, &proposal.patch)
    }

    fn ask(&self, home: Home, proposal: &Proposal) -> Answer {
        if let Some(admission) = self.admission {
            return self.ask_after_webhook(home, admission, proposal);
        }
        let body = proposal.patch.clone();
        match proposal.verb {
            Verb::Create => home.create(body, proposal, apiserver::Verb::Create),
            Verb::Replace => home.update(self.document, proposal, apiserver::Verb::Update(body)),
            Verb::Patch if self.is_new => {
                home.create(body, proposal, |manifest| apiserver::Verb::Patch(PatchType::Apply, manifest))
            }
            Verb::Patch => home.update(self.document, proposal, apiserver::Verb::Patch(proposal.patch_type, body)),
            Verb::ClientApply if self.is_new => {
                home.create(patch::with_last_applied(body), proposal, apiserver::Verb::Create)
            }
            Verb::ClientApply => match ClientApply::against(self.release, self.document, &body) {
                Ok(worked_out) => home.update(
                    self.document,
                    proposal,
                    apiserver::Verb::Patch(worked_out.patch_type, worked_out.patch),
                ),
                Err(ClientApplyError::Patch(error)) => {
                    self.refused(Status::local(error.to_string(), Cause::Patch(Box::new(error))))
                }
                Err(ClientApplyError::UnreadableAnnotation) => {
                    self.refused(Status::local("The last-applied annotation holds no JSON map.", Cause::WrongShape))
                }
            },
        }
    }

    /// The request under review is sent again, with the patch as the webhook's answer to it.
    fn ask_after_webhook(&self, home: Home, admission: &Admission, proposal: &Proposal) -> Answer {
        let (stored, verb) = match admission {
            Admission::Create => (None, apiserver::Verb::Create(self.document.clone())),
            Admission::Update { stored } => (Some(stored), apiserver::Verb::Update(self.document.clone())),
        };
        let request = Request {
            field_manager: proposal.field_manager.clone(),
            webhook_patch: Some(proposal.patch.clone()),
            ..Request::new(home.identity.clone(), verb)
        };
        Answer { before: self.kept_document(), ..home.server.rehearse(stored, &request) }
    }

    fn kept_document(&self) -> Arc<Value> {
        match self.shared {
            Some(shared) if std::ptr::eq(Arc::as_ptr(shared), self.document) => shared.clone(),
            _ => Arc::new(self.document.clone()),
        }
    }

    fn refused(&self, status: Status) -> Answer {
        Answer { result: Err(status), ..Answer::new(self.kept_document()) }
    }
}
