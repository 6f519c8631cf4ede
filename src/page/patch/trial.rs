//! The view's texts and options, read and ready to be answered.

use super::fragments::{guess_kind, shape_named};
use super::objects::{self, Choices};
use super::request::Request;
use crate::explain::{Patches, Prepared, Proposal, Run, Subject, Verb, is_kubernetes_object};
use crate::kubectl;
use crate::report::{Advice, Format, Mode, PatchType, Problem};
use crate::schema::{self, Shape};
use crate::share::Params;
use crate::text::excerpt;
use crate::value::Value;

pub(super) struct Trial<'t> {
    pub params: &'t Params,
    pub request: &'t Request,
    pub prepared: Prepared<'t>,
    fragment: Option<Shape<'static>>,
}

/// For the parts of the view that only need the document to have been read.
pub(super) fn with_trial<T>(params: &Params, derive: impl FnOnce(&Trial) -> Result<T, Problem>) -> Result<T, Problem> {
    derive(&Trial::read(params, &Request::of(params), &mut Choices::default())?)
}

impl<'t> Trial<'t> {
    /// Fills `choices` as far as it gets, so that the pickers stay when the rest fails.
    pub fn read(params: &'t Params, request: &'t Request, choices: &mut Choices) -> Result<Self, Problem> {
        let source = objects::pick(params, request, choices).map_err(|problem| problem.in_input("document"))?;
        let (document, schema, options) = (&source.object.value, params.filled("schema"), &request.options);
        choices.is_custom = is_kubernetes_object(document) && schema::resource_of(document).is_none();
        if options.patch_type == PatchType::Strategic && schema.is_none() && !is_kubernetes_object(document) {
            choices.kind = params.get("kind").map(String::from).or(guess_kind(document)).or(Some(String::new()));
        }
        let fragment = choices.kind.as_deref().and_then(shape_named);
        choices.mode = fragment.map(|_| Mode::Local).or(options.mode);
        let prepared = Prepared::new(source, choices.mode, schema)?;
        choices.mode = Some(prepared.mode);
        choices.is_custom &= schema::resource_of(prepared.document()).is_none();
        Ok(Self { params, request, prepared, fragment })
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
        let options = &self.request.options;
        let proposal = Proposal {
            verb: if options.is_client_side { Verb::ClientApply } else { Verb::Patch },
            subresource: options.subresource,
            field_manager: options.manager.clone(),
            force: options.force,
            ..Proposal::new(options.patch_type, Value::Null)
        };
        let patches = Patches::read(self.request.patch(self.params)?, &proposal, self.prepared.mode);
        // The lines of a patch inside a command are not the editor's.
        patches.map_err(|it| if self.request.typed.is_some() { Problem { line: None, column: None, ..it } } else { it })
    }

    pub fn run(&self) -> Result<Run, Problem> {
        if self.request.options.patch_type == PatchType::Apply && self.request.options.scope.is_local() {
            return Err(Problem::new(
                "With `--dry-run=client`, kubectl apply sends nothing and nothing is checked. To see what it would \
                 do, set the mode to “API server”.",
            ));
        }
        let mut run = self.prepared.run(&self.subject(), &self.patches()?);
        for advice in run.review.advice.iter_mut().filter(|_| self.request.typed.is_some()) {
            advice.line = advice.line.filter(|_| advice.input.as_deref() != Some("patch"));
        }
        Ok(run)
    }

    /// On the command: its quoting, what was not used, and whether it is for this object.
    pub fn command_notes(&self) -> Vec<Advice> {
        let other = self.other_object().map(|message| Advice::warning("command-other-object", message));
        other.into_iter().chain(self.request.notes()).collect()
    }

    fn other_object(&self) -> Option<String> {
        let (targets, namespace) = (&self.request.options.targets, self.request.options.scope.get("namespace"));
        let is_named =
            |target: &str| kubectl::may_name(target, namespace, self.document(), self.prepared.definition.as_ref());
        let document = excerpt(&objects::label(self.document())?);
        let first = targets.first().map_or("", String::as_str);
        if !is_named(first) && !targets.iter().any(|target| is_named(target)) {
            let asked = excerpt(objects::in_namespace(first, namespace).trim());
            return Some(format!("The command is for `{asked}`, but the document is `{document}`."));
        }
        let several = || format!("The command names {} objects. This answer is for `{document}` alone.", targets.len());
        (targets.len() > 1).then(several)
    }
}
