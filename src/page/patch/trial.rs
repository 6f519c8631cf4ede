//! The view's texts and options, read and ready to be answered.

use super::command::{Command, LOADED_KUBECTL};
use super::fragments::{guess_kind, shape_named};
use super::objects::{self, Choices};
use super::policies::{self, Policies, PolicyCode};
use super::request::Request;
use crate::explain::{self, Patches, Prepared, Proposal, Run, Subject, Verb, is_kubernetes_object};
use crate::kubectl;
use crate::kubectl::handover::upgraded_managed_fields;
use crate::page::release;
use crate::report::{Advice, Caveat, Format, Mode, PatchType, Problem, code};
use crate::schema::Shape;
use crate::server::validation::on_demand::OnDemand;
use crate::share::Params;
use crate::text::excerpt;
use crate::value::{Value, text_of};

pub(super) struct Trial<'t> {
    pub params: &'t Params,
    pub request: &'t Request,
    pub prepared: Prepared<'t>,
    /// The mutating policies in the two texts, with the code that tries them.
    pub policies: Option<(Policies, PolicyCode)>,
    fragment: Option<Shape<'static>>,
}

/// The document and the other object that a command names, as the person knows them.
#[derive(Debug, PartialEq)]
pub struct Disagreement {
    pub document: String,
    pub command: String,
}

/// For the parts of the view that only need the document to have been read.
pub(super) fn with_trial<T>(params: &Params, derive: impl FnOnce(&Trial) -> Result<T, Problem>) -> Result<T, Problem> {
    derive(&Trial::read(params, &Request::of(params), &mut Choices::default())?)
}

impl<'t> Trial<'t> {
    /// Fills `choices` as far as it gets, so that the pickers stay when the rest fails.
    pub fn read(params: &'t Params, request: &'t Request, choices: &mut Choices) -> Result<Self, Problem> {
        let release = release::of(params);
        let mut source = objects::pick(params, request, choices).map_err(|problem| problem.in_input("document"))?;
        let document = &source.object.value;
        let schema = params.filled("schema");
        choices.is_custom = explain::is_custom(release, document);
        if request.options.patch_type == PatchType::Strategic && schema.is_none() && !is_kubernetes_object(document) {
            let kind = params.get("kind").map(String::from).or_else(|| guess_kind(document));
            choices.kind = Some(kind.unwrap_or_default());
        }
        let fragment = choices.kind.as_deref().and_then(shape_named);
        choices.mode = if fragment.is_some() { Some(Mode::Local) } else { request.options.mode };
        let mut policies = None;
        if matches!(choices.mode, None | Some(Mode::Server))
            && let Some(code) = policies::code_for(params)?
        {
            policies = (code.install)(params, &mut source).map(|installed| (installed, code));
        }
        let mut prepared = Prepared::new(release::named(params), source, choices.mode, schema)?;
        prepared.set_complete(params.flag("complete"));
        choices.mode = Some(prepared.mode);
        // Of an AdmissionReview, it is the object under review that counts.
        choices.is_custom = explain::is_custom(prepared.release, prepared.document()) && prepared.definition.is_none();
        Ok(Self { params, request, prepared, policies, fragment })
    }

    /// Whether a policy stands in the place of the patch.
    pub fn tries_policy(&self) -> bool {
        self.policies.as_ref().is_some_and(|(policies, _)| policies.is_the_patch)
    }

    pub fn subject(&self) -> Subject<'_> {
        let subject = self.prepared.subject();
        Subject { shape: self.fragment.unwrap_or(subject.shape), ..subject }
    }

    /// As it was pasted.
    pub fn document(&self) -> &Value {
        &self.prepared.typed
    }

    pub fn format(&self) -> Format {
        Format::from_name(self.params.text("output")).unwrap_or(self.prepared.source.format)
    }

    pub fn patches(&self) -> Result<Patches<'t>, Problem> {
        if self.tries_policy() {
            return Err(Problem::new("A policy is not sent as a patch. `kubectl apply` puts it on a cluster."));
        }
        let options = &self.request.options;
        let proposal = Proposal {
            verb: if options.is_client_side { Verb::ClientApply } else { Verb::Patch },
            subresource: options.subresource,
            field_manager: options.manager.clone(),
            force: options.force,
            ..Proposal::new(options.patch_type, Value::Null)
        };
        let mut patches = Patches::read(self.request.patch(self.params)?, &proposal, self.prepared.mode);
        // The lines of a patch inside a command are not the editor's.
        if let Err(problem) = &mut patches
            && self.request.typed.is_some()
        {
            problem.line = None;
            problem.column = None;
        }
        patches
    }

    /// None unless the question is what kubectl does, and kubectl could find the document on a server.
    pub fn command(&self, patches: &Patches) -> Option<Command<'_>> {
        let subject = self.prepared.subject();
        let home = subject.home?;
        if !self.request.runs_kubectl() || subject.admission.is_some() || home.identity.name.is_empty() {
            return None;
        }
        let has_several_documents = patches.proposals().count() > 1;
        if has_several_documents && self.request.options.patch_type != PatchType::Apply {
            return None;
        }
        let names_namespace = |proposal: &Proposal| {
            proposal.is_manifest() && !text_of(&proposal.patch["metadata"]["namespace"]).is_empty()
        };
        Some(Command {
            prepared: &self.prepared,
            home,
            options: &self.request.options,
            text: self.request.patch(self.params).ok()?,
            has_several_documents,
            names_namespace: patches.proposals().any(names_namespace),
        })
    }

    /// Each patch as one request, whether or not it came in a command.
    pub fn send(&self, patches: &Patches) -> Result<Run, Problem> {
        if self.request.options.patch_type == PatchType::Apply && self.request.options.scope.is_local() {
            return Err(Problem::new(
                "With `--dry-run=client`, kubectl apply sends nothing and nothing is checked. To see what it would \
                 do, set the mode to “API server”.",
            ));
        }
        Ok(self.prepared.run(&self.subject(), patches))
    }

    pub fn run(&self) -> Result<Run, Problem> {
        let Some((policies, code)) = &self.policies else { return self.run_patches() };
        let patched = if policies.is_the_patch { None } else { Some(self.run_patches()?) };
        Ok((code.run)(policies, &self.prepared, self.params, patched))
    }

    fn run_patches(&self) -> Result<Run, Problem> {
        let patches = self.patches()?;
        let mut run = self.send(&patches)?;
        if let Some(command) = self.command(&patches) {
            match LOADED_KUBECTL.with(OnDemand::get) {
                Some(run_command) => run_command(&command, &mut run)?,
                None => run.review.caveats.push(Caveat::Doubt {
                    field: "kubectl".into(),
                    rule: "what it does beyond one request, since its code has not been loaded".into(),
                }),
            }
        }
        run.review.advice.extend(self.hand_over_to_come(&run));
        if self.request.typed.is_some() {
            for advice in run.review.advice.iter_mut().filter(|advice| advice.input.as_deref() == Some("patch")) {
                advice.line = None;
            }
        }
        Ok(run)
    }

    /// Whether this is a server-side apply whose answer leaves fields with client-side apply, which kubectl takes over.
    pub fn leaves_client_side_fields(&self, run: &Run) -> bool {
        let options = &self.request.options;
        let object = run.last().answer.object().unwrap_or(run.before());
        options.is_server_side()
            && options.subresource.is_none()
            && self.prepared.mode == Mode::Server
            && upgraded_managed_fields(object, options.manager_name()).is_some()
    }

    fn hand_over_to_come(&self, run: &Run) -> Option<Advice> {
        if !self.leaves_client_side_fields(run) {
            return None;
        }
        let options = &self.request.options;
        let result = run.last().answer.object();
        let what = format!(
            "gives {} every field that client-side apply owns, and applies again. That removes or resets those that \
             the file leaves out.",
            code(options.manager_name())
        );
        let message = match (result, options.hands_over) {
            (None, true) => format!("Once this is accepted, kubectl goes further: it {what}"),
            (Some(_), false) => format!(
                "This is the API server's answer. `kubectl apply --server-side` goes further: it {what} Tick “As \
                 kubectl” to see it."
            ),
            _ => return None,
        };
        Some(Advice::warning("hand-over", message))
    }

    /// On the command: its quoting, what was not used, and whether it is for this object.
    pub fn command_notes(&self) -> Vec<Advice> {
        let other = self.other_object().map(|message| Advice::warning("command-other-object", message));
        other.into_iter().chain(self.request.notes()).collect()
    }

    pub fn disagreement(&self) -> Option<Disagreement> {
        let options = &self.request.options;
        let document = excerpt(&objects::label(self.document())?);
        let first = options.targets.first().map_or("", String::as_str);
        let namespace = options.scope.get("namespace");
        if self.is_named(first, namespace) || self.target().is_some() {
            return None;
        }
        Some(Disagreement { document, command: excerpt(objects::in_namespace(first, namespace).trim()) })
    }

    /// The command's `kind/name` that may mean the document.
    pub fn target(&self) -> Option<&str> {
        let options = &self.request.options;
        options.targets.iter().map(String::as_str).find(|target| self.is_named(target, options.scope.get("namespace")))
    }

    pub fn is_named(&self, target: &str, namespace: Option<&str>) -> bool {
        kubectl::may_name(self.prepared.release, target, namespace, self.document(), self.prepared.definition.as_ref())
    }

    fn other_object(&self) -> Option<String> {
        if let Some(Disagreement { document, command }) = self.disagreement() {
            return Some(format!("The command is for `{command}`, but the document is `{document}`."));
        }
        let targets = self.request.options.targets.len();
        let document = excerpt(&objects::label(self.document())?);
        (targets > 1).then(|| format!("The command names {targets} objects. This answer is for `{document}` alone."))
    }
}
