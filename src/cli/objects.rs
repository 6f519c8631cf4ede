//! What `--objects` names, as one cluster, and what `--save` writes for it.

use super::earlier_apply::EarlierApply;
use super::files::{Files, shown_name};
use crate::api::{Cluster, ClusterOptions};
use crate::kubectl::Input;
use crate::report::{Advice, Format, Problem};
use crate::scenario;
use crate::schema::group_of;
use crate::shell;
use crate::text::{self, Places};
use crate::value::{Path, Value, text_of};
use serde_json::json;
use std::rc::Rc;

/// Of a folder, kubectl reads only these.
const EXTENSIONS: [&str; 3] = [".json", ".yaml", ".yml"];
/// On the List that `--save` writes, if that is all that the cluster holds.
const COMPLETE: &str = "kubedry/complete";

/// The objects of all files. Each file is read by itself, so that nothing in one can hide another.
pub struct Objects {
    /// One line of JSON for each object.
    pub text: String,
    pub options: ClusterOptions,
    /// Where each of those lines came from.
    origins: Vec<Origin>,
    notes: Vec<Advice>,
}

struct Origin {
    file: Rc<File>,
    document: usize,
    path: Path,
}

struct File {
    name: String,
    text: Rc<str>,
}

impl Objects {
    pub fn read(
        names: &[String],
        options: &ClusterOptions,
        files: &Files,
        earlier: &EarlierApply,
    ) -> Result<Self, Problem> {
        let mut reader =
            Reader { files, values: Vec::new(), origins: Vec::new(), notes: Vec::new(), is_complete: false };
        for name in names {
            reader.add_argument(name)?;
        }
        let Reader { mut values, origins, notes, is_complete, .. } = reader;
        earlier.record_on(&mut values);
        let mut options = options.clone();
        if is_complete {
            options.complete = Some(true);
        }
        Ok(Self { text: values.iter().map(|value| format!("{value}\n")).collect(), options, origins, notes })
    }

    /// With the notes on the files, and what was assumed about their objects.
    pub fn load(&self) -> Result<(Cluster, Vec<Advice>), Problem> {
        let cluster = Cluster::new(&self.text, self.options.clone()).map_err(|problem| self.in_its_file(problem))?;
        // What has a line is about the text, and the files' own notes have said it.
        let assumed = cluster.advice().iter().filter(|advice| advice.line.is_none());
        let notes = self.notes.iter().chain(assumed).cloned().collect();
        Ok((cluster, notes))
    }

    fn in_its_file(&self, problem: Problem) -> Problem {
        let origin = problem.line.and_then(|line| self.origins.get(line.checked_sub(1)?));
        let Some(Origin { file, document, path }) = origin else { return problem };
        let line = Places::of_outputs(&scenario::as_objects(&file.text)).line_of(*document, path);
        Problem { line, column: None, ..problem }.in_input(&file.name)
    }
}

struct Reader<'a> {
    files: &'a Files<'a>,
    values: Vec<Value>,
    origins: Vec<Origin>,
    notes: Vec<Advice>,
    is_complete: bool,
}

impl Reader<'_> {
    fn add_argument(&mut self, name: &str) -> Result<(), Problem> {
        if self.files.is_folder(name) {
            return self.add_among(name, self.files.under(name)?);
        }
        let text = self.files.named(name);
        if text.is_err() && name.contains(['*', '?', '[']) {
            let mut paths = Vec::new();
            for path in shell::glob(name, self.files) {
                if self.files.is_folder(&path) {
                    paths.extend(self.files.under(&path)?);
                } else {
                    paths.push(path);
                }
            }
            return self.add_among(name, paths);
        }
        self.add_file(File { name: shown_name(name).into(), text: text? })
    }

    /// Adds those of the files that hold objects. `argument` is the folder or the glob that led to them.
    fn add_among(&mut self, argument: &str, paths: Vec<String>) -> Result<(), Problem> {
        let mut has_objects = false;
        for name in paths {
            if self.files.is_folder(&name) {
                self.skip(&name, "It is a link to a folder");
            } else if EXTENSIONS.iter().any(|extension| name.ends_with(extension)) {
                let text = self.files.named(&name)?;
                if holds_something_else(&text) {
                    self.skip(&name, "It holds no Kubernetes object");
                } else {
                    self.add_file(File { name, text })?;
                    has_objects = true;
                }
            }
        }
        if has_objects {
            return Ok(());
        }
        Err(Problem::new("It has no .yaml, .yml or .json file with Kubernetes objects.").in_input(argument))
    }

    fn skip(&mut self, name: &str, reason: &str) {
        self.notes.push(Advice::note("file-skipped", format!("{reason}, so it is skipped.")).in_input(name));
    }

    fn add_file(&mut self, file: File) -> Result<(), Problem> {
        let in_file = |problem: Problem| problem.in_input(&file.name);
        if file.name != Input::STDIN {
            text::refuse_clutter(&file.text).map_err(in_file)?;
        }
        let reading = text::read_outputs(&scenario::as_objects(&file.text)).map_err(in_file)?;
        if reading.documents.is_empty() {
            return Err(in_file(Problem::new("It is empty. Did the command that should have written it fail?")));
        }
        self.notes.extend(reading.notes.into_iter().map(|note| note.in_input(&file.name)));
        self.is_complete |= reading.documents.iter().any(|list| list["metadata"]["annotations"][COMPLETE] == "true");

        let file = Rc::new(file);
        for object in text::objects(reading.documents.into_iter().map(json_output_as_list).collect()) {
            let text::Object { value, document, path } = object;
            if let Some(field) = missing_field(&value) {
                let line = Places::of_outputs(&file.text).line_of(document, &path);
                let problem = Problem::new(format!("This is no Kubernetes object: it has no `{field}`."));
                return Err(Problem { line, ..problem }.in_input(&file.name));
            }
            self.values.push(value);
            self.origins.push(Origin { file: file.clone(), document, path });
        }
        Ok(())
    }
}

fn missing_field(value: &Value) -> Option<&'static str> {
    let lacks = |field: &Value| field.is_null() || field == "";
    if lacks(&value["kind"]) {
        Some("kind")
    } else if lacks(&value["apiVersion"]) {
        Some("apiVersion")
    } else if lacks(&value["metadata"]["name"]) && lacks(&value["metadata"]["generateName"]) {
        Some("metadata.name")
    } else {
        None
    }
}

/// Such as `Chart.yaml`, `values.yaml` or `kustomization.yaml`. A file that cannot be read may hold objects.
fn holds_something_else(text: &str) -> bool {
    let is_object = |value: &Value| {
        let is_for_kustomize = group_of(text_of(&value["apiVersion"])) == "kustomize.config.k8s.io";
        let has_head = value["metadata"].is_object() && (value["kind"].is_string() || value["apiVersion"].is_string());
        (has_head && !is_for_kustomize) || text::is_list(value) || is_json_output(value)
    };
    text::read_value(text).is_ok_and(|reading| !reading.documents.iter().any(is_object))
}

/// What `kubedry --json` prints.
fn is_json_output(document: &Value) -> bool {
    document["steps"].is_array() && document["objects"].is_array() && document["kind"].is_null()
}

fn json_output_as_list(mut document: Value) -> Value {
    if !is_json_output(&document) {
        return document;
    }
    let mut list = json!({"apiVersion": "v1", "kind": "List"});
    list["items"] = document["objects"].take();
    list
}

/// All that the cluster holds, with what a new one starts with, as a List. The file's name chooses the format.
pub fn saved(cluster: &Cluster, file_name: &str) -> String {
    let stored = cluster.inner.store().objects().filter(|(_, object)| !object.is_ghost());
    let mut list = json!({"apiVersion": "v1", "kind": "List"});
    if cluster.inner.store().is_complete() {
        list["metadata"] = json!({"annotations": {COMPLETE: "true"}});
    }
    list["items"] = stored.map(|(_, object)| object.value()).collect();
    text::write(&list, if file_name.ends_with(".json") { Format::Json } else { Format::Yaml })
}
