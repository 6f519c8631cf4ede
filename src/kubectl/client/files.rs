//! The objects in the files that `-f` names.

use super::state::Client;
use crate::apiserver::selector::LabelSelector;
use crate::apiserver::{Accepted, Identity};
use crate::explain::{self, commands};
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Problem};
use crate::server::FieldValidation;
use crate::text::{self, excerpt};
use crate::value::{Path, Value, edit, go_json, go_quote, text_of};
use std::rc::Rc;
use std::sync::Arc;

/// One object of a file, as it was written.
pub struct Document<'a> {
    pub object: text::Object,
    /// The file's name, as kubectl's errors give it.
    pub file_name: &'a str,
    pub file: Rc<explain::Input<'a>>,
}

/// A document of a kind that the cluster serves.
pub struct Manifest<'a> {
    pub identity: Arc<Identity>,
    /// With the namespace that kubectl sends it to.
    pub value: Value,
    pub document: Document<'a>,
}

impl Manifest<'_> {
    /// `error when creating "web.yaml": `
    pub fn during(&self, doing: &str) -> String {
        format!("error when {doing} {}: ", go_quote(self.document.file_name))
    }

    /// Refuses to set the manifest beside an object that is stored in another API version.
    pub fn check_version(&self, stored: &Accepted) -> Done {
        let stored_version = text_of(&stored.object.body["apiVersion"]);
        let own_version = text_of(&self.value["apiVersion"]);
        if stored_version == own_version || stored.object.is_ghost() {
            return Ok(());
        }
        let what = format!(
            "Converting {} from `{}` to `{}`",
            excerpt(&self.identity.label()),
            excerpt(stored_version),
            excerpt(own_version)
        );
        Err(Stop::not_modelled(&what).and("Give both in one version."))
    }
}

impl<'a> Client<'a> {
    /// For a verb that takes files and nothing else.
    pub fn require_files(&self, verb: &str) -> Done {
        if !self.operands.is_empty() {
            let operands = self.operands.join(" ");
            return Err(Stop::usage(format!(
                "Unexpected args: [{operands}]\nSee 'kubectl {verb} -h' for help and examples"
            )));
        }
        if !self.has_files() {
            return Err(Stop::usage("must specify one of -f and -k"));
        }
        Ok(())
    }

    /// Those that `-l` selects, if it is given.
    pub fn documents(&mut self) -> Done<Vec<Document<'a>>> {
        let selector = self.label_selector().unwrap_or_default();
        let selector = LabelSelector::parse(selector).map_err(|status| {
            Stop::usage(format!("the provided selector {} is not valid: {}", go_quote(selector), status.message))
        })?;
        let mut sources = Vec::new();
        for path in self.arguments.all("filename").into_iter().flat_map(|paths| paths.split(',')) {
            sources.push((excerpt(path), self.input.files_at(path, self.arguments.is_on("recursive"))?));
        }
        let mut documents = Vec::new();
        for (path, files) in sources {
            let known = documents.len();
            for (file_name, content) in files {
                match self.documents_in(file_name, content) {
                    Ok(found) => documents.extend(found),
                    Err(problem) => self.fail(problem.in_input(file_name).into()),
                }
            }
            if documents.len() == known && !self.has_failed() {
                let message = format!("`-f {path}` holds no object. Did the command that should have written it fail?");
                self.reply.advise(Advice::warning("no-objects", message));
            }
        }
        documents.retain(|document| selector.matches(&document.object.value["metadata"]["labels"]));
        Ok(documents)
    }

    fn documents_in(&mut self, file_name: &'a str, content: &'a str) -> Result<Vec<Document<'a>>, Problem> {
        text::refuse_clutter(content)?;
        let reading = text::read(content)?;
        for note in reading.notes {
            self.reply.advise(note.in_input(file_name));
        }
        let file = Rc::new(explain::Input::new(file_name, content));
        let objects = text::objects(reading.documents).into_iter();
        Ok(objects.map(|object| Document { object, file_name, file: file.clone() }).collect())
    }

    /// Finds where a document goes.
    pub(super) fn locate(&mut self, document: Document<'a>) -> Done<Manifest<'a>> {
        let mut value = document.object.value.clone();
        self.check_type_fields(&value, document.file_name)?;
        let Some(identity) = self.connection.discovery().identify(&value, self.namespace()) else {
            if let Some(advice) = commands::unknown_kind(self.connection.server_to_explain(), &value) {
                self.reply.advise(advice.in_input(document.file_name));
            }
            return Err(no_mapping(&value, document.file_name));
        };
        self.set_namespace(&mut value, &identity)?;
        Ok(Manifest { identity: Arc::new(identity), value, document })
    }

    /// What kubectl itself requires of a document.
    fn check_type_fields(&self, value: &Value, file_name: &str) -> Done {
        let has_version = !text_of(&value["apiVersion"]).is_empty();
        let has_kind = !text_of(&value["kind"]).is_empty();
        let unset = match (has_version, has_kind) {
            (true, true) => return Ok(()),
            (false, true) => "apiVersion not set",
            (true, false) => "kind not set",
            (false, false) => "[apiVersion not set, kind not set]",
        };
        let file_name = go_quote(file_name);
        if self.options.validation == FieldValidation::Strict {
            return Err(Stop::refused(format!(
                "error validating {file_name}: error validating data: {unset}; if you choose to ignore these errors, \
                 turn validation off with --validate=false"
            )));
        }
        if !has_kind {
            let whole = go_json(value);
            return Err(Stop::refused(format!("unable to decode {file_name}: Object 'Kind' is missing in '{whole}'")));
        }
        Ok(())
    }

    fn set_namespace(&mut self, value: &mut Value, identity: &Identity) -> Done {
        if !identity.kind.namespaced {
            edit::clear(value, "metadata.namespace");
            return Ok(());
        }
        let own = text_of(&value["metadata"]["namespace"]);
        match self.arguments.text("namespace") {
            Some(flag) if !own.is_empty() && own != flag => {
                return Err(Stop::refused(format!(
                    "the namespace from the provided object {} does not match the namespace {}. You must pass \
                     '--namespace={own}' to perform this operation.",
                    go_quote(own),
                    go_quote(flag)
                )));
            }
            None if own.is_empty() => {
                let place = excerpt(&identity.namespace);
                let message = format!("There is no `-n`, so what names no namespace goes to `{place}`.");
                self.reply.advise(Advice::note("default-namespace", message));
            }
            _ => {}
        }
        if own.is_empty() {
            Path::of(&["metadata", "namespace"]).put(value, Value::from(&*identity.namespace));
        }
        Ok(())
    }
}

fn no_mapping(value: &Value, file_name: &str) -> Stop {
    let quoted = |field| go_quote(edit::text_at(value, field));
    Stop::refused(format!(
        "resource mapping not found for name: {} namespace: {} from {}: no matches for kind {} in version {}\n\
         ensure CRDs are installed first",
        quoted("metadata.name"),
        quoted("metadata.namespace"),
        go_quote(file_name),
        quoted("kind"),
        quoted("apiVersion")
    ))
}
