//! The objects in the files that `-f` names.

use super::selector;
use super::state::Client;
use crate::cluster::Identity;
use crate::explain;
use crate::kubectl::stop::{Done, Stop};
use crate::report::Advice;
use crate::schema::{group_of, is_builtin_group};
use crate::server::FieldValidation;
use crate::server::validation::selector::matches;
use crate::text::{self, excerpt};
use crate::value::{Path, Value, edit, entries_of, go_json, go_quote, json_kind, text_of};
use std::rc::Rc;

pub const KUSTOMIZE: &str = "Run `kustomize build`, and pipe what it prints into `apply -f -`.";

/// One object of a file, as it was written.
pub struct Document<'a> {
    pub object: text::Object,
    /// The file's name, as kubectl's errors give it.
    pub source: &'a str,
    pub file: Rc<explain::Input<'a>>,
}

/// A document of a kind that the cluster serves.
pub struct Manifest<'a> {
    pub identity: Identity,
    /// With the namespace that kubectl sends it to.
    pub value: Value,
    pub document: Document<'a>,
}

impl Manifest<'_> {
    /// `error when creating "web.yaml": `
    pub fn during(&self, doing: &str) -> String {
        format!("error when {doing} {}: ", go_quote(self.document.source))
    }
}

impl<'a> Client<'a> {
    pub fn has_files(&self) -> bool {
        self.arguments.get("filename").is_some()
    }

    /// For a verb that takes files and nothing else.
    pub fn require_files(&self, verb: &str) -> Done {
        if !self.operands.is_empty() {
            let operands = self.operands.join(" ");
            return Err(Stop::usage(format!(
                "Unexpected args: [{operands}]\nSee 'kubectl {verb} -h' for help and examples"
            )));
        }
        self.has_files().then_some(()).ok_or_else(|| Stop::usage("must specify one of -f and -k"))
    }

    /// Those that `-l` selects, if it is given.
    pub fn documents(&mut self) -> Done<Vec<Document<'a>>> {
        let labels = selector::labels(self.arguments.get("selector").unwrap_or_default())?;
        let mut files = Vec::new();
        for path in self.arguments.all("filename").into_iter().flat_map(|paths| paths.split(',')) {
            files.extend(self.input.files_at(path, self.arguments.is_on("recursive"))?);
        }
        let mut documents = Vec::new();
        for (source, content) in files {
            let reading = text::read(content).map_err(|problem| problem.in_input(source))?;
            reading.notes.into_iter().for_each(|note| self.reply.advise(note.in_input(source)));
            let file = Rc::new(explain::Input::new(source, content));
            let objects = text::objects(reading.documents).into_iter();
            let selected = objects.filter(|object| matches(&labels, &object.value["metadata"]["labels"]));
            documents.extend(selected.map(|object| Document { object, source, file: file.clone() }));
        }
        Ok(documents)
    }

    /// Every kind is looked up before the first request, so a file cannot use a kind that it defines.
    pub fn manifests(&mut self) -> Done<Vec<Manifest<'a>>> {
        let (documents, mut manifests) = (self.documents()?, Vec::new());
        self.each(documents, &mut |client, document| client.resolve(document).map(|manifest| manifests.push(manifest)));
        Ok(manifests)
    }

    pub fn resolve(&mut self, document: Document<'a>) -> Done<Manifest<'a>> {
        let (mut value, source) = (document.object.value.clone(), go_quote(document.source));
        self.check_type_fields(&value, &source)?;
        let Some(identity) = self.cluster.store().identify(&value, self.namespace()) else {
            self.explain_unknown_kind(&value, document.source);
            let [name, namespace, kind, version] = ["metadata.name", "metadata.namespace", "kind", "apiVersion"]
                .map(|at| go_quote(edit::text_at(&value, at)));
            return Err(Stop::refused(format!(
                "resource mapping not found for name: {name} namespace: {namespace} from {source}: no matches for kind \
                 {kind} in version {version}\nensure CRDs are installed first"
            )));
        };
        match (text_of(&value["metadata"]["namespace"]), self.arguments.text("namespace")) {
            _ if !identity.kind.namespaced => edit::clear(&mut value, "metadata.namespace"),
            ("", flag) => {
                if flag.is_none() {
                    let place = excerpt(&identity.namespace);
                    let message = format!("There is no `-n`, so what names no namespace goes to `{place}`.");
                    self.reply.advise(Advice::note("default-namespace", message));
                }
                Path::of(&["metadata", "namespace"]).put(&mut value, Value::from(&*identity.namespace));
            }
            (own, Some(flag)) if own != flag => {
                return Err(Stop::refused(format!(
                    "the namespace from the provided object {} does not match the namespace {}. You must pass \
                     '--namespace={own}' to perform this operation.",
                    go_quote(own),
                    go_quote(flag)
                )));
            }
            _ => {}
        }
        let manifest = Manifest { identity, value, document };
        let Some((field, found)) = non_text(&manifest.document.object.value["metadata"]) else { return Ok(manifest) };
        self.review_undecodable(&manifest);
        Err(Stop::refused(format!(
            "unable to decode {source}: json: cannot unmarshal {found} into Go struct field ObjectMeta.metadata.{field} \
             of type string"
        )))
    }

    fn explain_unknown_kind(&mut self, value: &Value, source: &str) {
        let advice = match group_of(text_of(&value["apiVersion"])) {
            "kustomize.config.k8s.io" => {
                Advice::error("kustomization-applied", format!("This file is for kustomize. {KUSTOMIZE}"))
            }
            group if is_builtin_group(group) => return,
            _ => {
                let kind = excerpt(text_of(&value["kind"]));
                let message = format!(
                    "No CustomResourceDefinition among the objects serves this version of {kind}. If the real cluster \
                     has one, add it to them. One in the same `apply` comes too late, so apply it first."
                );
                Advice::error("kind-not-defined", message)
            }
        };
        self.reply.advise(advice.in_input(source));
    }

    /// What kubectl itself requires of a document.
    fn check_type_fields(&self, value: &Value, source: &str) -> Done {
        let unset = ["apiVersion", "kind"].into_iter().filter(|field| text_of(&value[field]).is_empty());
        let unset: Vec<_> = unset.map(|field| format!("{field} not set")).collect();
        if !unset.is_empty() && self.validation == FieldValidation::Strict {
            let unset = if let [only] = &unset[..] { only.clone() } else { format!("[{}]", unset.join(", ")) };
            return Err(Stop::refused(format!(
                "error validating {source}: error validating data: {unset}; if you choose to ignore these errors, turn \
                 validation off with --validate=false"
            )));
        }
        if text_of(&value["kind"]).is_empty() {
            let whole = go_json(value);
            return Err(Stop::refused(format!("unable to decode {source}: Object 'Kind' is missing in '{whole}'")));
        }
        Ok(())
    }

    /// The stored object that a manifest is about.
    pub fn live(&self, manifest: &Manifest) -> Done<Option<Value>> {
        let Ok((_, object)) = self.cluster.get(&manifest.identity) else { return Ok(None) };
        let [stored, sent] = [&*object.body, &manifest.value].map(|value| excerpt(text_of(&value["apiVersion"])));
        if stored == sent || object.is_ghost() {
            return Ok(Some(self.cluster.read(&manifest.identity, object)));
        }
        let label = excerpt(&manifest.identity.label());
        Err(Stop::not_modelled(&format!("Converting {label} from `{stored}` to `{sent}`"))
            .and("Give both in one version."))
    }
}

/// The first field that kubectl itself reads as text and that holds something else, with what it holds.
fn non_text(metadata: &Value) -> Option<(&'static str, &'static str)> {
    let names = ["name", "namespace"].map(|field| (field, &metadata[field]));
    let maps =
        ["annotations", "labels"].map(|field| entries_of(&metadata[field]).map(move |(_, value)| (field, value)));
    let odd =
        names.into_iter().chain(maps.into_iter().flatten()).find(|(_, value)| !value.is_string() && !value.is_null());
    odd.map(|(field, value)| (field, json_kind(value)))
}
