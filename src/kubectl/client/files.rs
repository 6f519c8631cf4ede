//! The objects in the files that `-f` names.

use super::selector;
use super::state::Client;
use crate::cluster::Identity;
use crate::explain;
use crate::kubectl::reply::Input;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Problem};
use crate::schema::{group_of, is_builtin_group};
use crate::server::FieldValidation;
use crate::server::validation::selector::matches;
use crate::text::{self, excerpt};
use crate::value::{Path, Value, edit, entries_of, go_json, go_quote, json_kind, sort_by, text_of};
use std::rc::Rc;

pub const KUSTOMIZE: &str = "Run `kustomize build`, and pipe what it prints into `apply -f -`.";
const EXTENSIONS: [&str; 3] = [".json", ".yaml", ".yml"];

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

fn plain(path: &str) -> &str {
    path.trim_start_matches("./").trim_end_matches('/')
}

impl<'a> Input<'a> {
    pub(in crate::kubectl) fn file(&self, path: &str) -> Done<&'a str> {
        let given = self.files.iter().find(|(name, _)| plain(name) == plain(path)).map(|(_, text)| text.as_str());
        given.or(self.stdin.filter(|_| path == "/dev/stdin")).ok_or_else(|| missing(path))
    }

    /// The names and texts that one value of `-f` stands for.
    pub(in crate::kubectl) fn files_at(&self, path: &str, recursive: bool) -> Done<Vec<(&'a str, &'a str)>> {
        if matches!(path, "-" | "/dev/stdin") {
            let unfed = || Stop::usage("Nothing is on standard input. Add a here-document, as in `-f - <<EOF`.");
            return Ok(vec![("STDIN", self.stdin.ok_or_else(unfed)?)]);
        }
        if path.starts_with("http://") || path.starts_with("https://") {
            return Err(Stop::not_modelled("Reading a URL").and("Give its content as a file or a here-document."));
        }
        let all = || self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        if let Some(file) = all().find(|(name, _)| plain(name) == plain(path)) {
            return Ok(vec![file]);
        }
        let folder = if matches!(plain(path), "" | ".") { String::new() } else { format!("{}/", plain(path)) };
        let mut inside: Vec<_> = all().filter(|(name, _)| plain(name).starts_with(&folder)).collect();
        if inside.is_empty() {
            return Err(missing(path));
        }
        inside.retain(|(name, _)| {
            let is_nested = plain(name).get(folder.len()..).is_some_and(|rest| rest.contains('/'));
            (recursive || !is_nested) && EXTENSIONS.iter().any(|extension| name.ends_with(extension))
        });
        if inside.is_empty() {
            let extensions = EXTENSIONS.join(" ");
            return Err(Stop::usage(format!("error reading [{path}]: recognized file extensions are [{extensions}]")));
        }
        sort_by(&mut inside, |a, b| a.0.split('/').cmp(b.0.split('/')));
        Ok(inside)
    }
}

fn missing(path: &str) -> Stop {
    let advice = "Give its content with `-f -` and a here-document.";
    Stop::from(Problem::new(format!("The file `{}` was not given to kubedry.", excerpt(path)))).and(advice)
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
        self.check_metadata(&value, &source)?;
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
        Ok(Manifest { identity, value, document })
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
    fn check_metadata(&self, value: &Value, source: &str) -> Done {
        let unset = ["apiVersion", "kind"].into_iter().filter(|field| text_of(&value[field]).is_empty());
        let unset: Vec<_> = unset.map(|field| format!("{field} not set")).collect();
        if !unset.is_empty() && self.validation == FieldValidation::Strict {
            let unset = if let [only] = &unset[..] { only.clone() } else { format!("[{}]", unset.join(", ")) };
            return Err(Stop::refused(format!(
                "error validating {source}: error validating data: {unset}; if you choose to ignore these errors, turn \
                 validation off with --validate=false"
            )));
        }
        let undecodable = |why: String| Err(Stop::refused(format!("unable to decode {source}: {why}")));
        if text_of(&value["kind"]).is_empty() {
            return undecodable(format!("Object 'Kind' is missing in '{}'", go_json(value)));
        }
        let metadata = &value["metadata"];
        let mut texts = ["name", "namespace"].map(|field| (field, &metadata[field])).to_vec();
        for field in ["annotations", "labels"] {
            texts.extend(entries_of(&metadata[field]).map(|(_, value)| (field, value)));
        }
        let Some((field, odd)) = texts.into_iter().find(|(_, value)| !value.is_string() && !value.is_null()) else {
            return Ok(());
        };
        let found = json_kind(odd);
        undecodable(format!(
            "json: cannot unmarshal {found} into Go struct field ObjectMeta.metadata.{field} of type string"
        ))
    }

    /// The stored object that a manifest is about.
    pub fn live(&self, manifest: &Manifest) -> Done<Option<Value>> {
        let Ok((_, object)) = self.cluster.get(&manifest.identity) else { return Ok(None) };
        let [stored, sent] = [&*object.body, &manifest.value].map(|value| excerpt(text_of(&value["apiVersion"])));
        if stored == sent || object.is_ghost() {
            return Ok(Some(object.value()));
        }
        let label = excerpt(&manifest.identity.label());
        Err(Stop::not_modelled(&format!("Converting {label} from `{stored}` to `{sent}`"))
            .and("Give both in one version."))
    }
}
