//! What a new document does to the parameters.

use super::objects::{self, Choices};
use super::request::{Options, Request};
use crate::explain;
use crate::kubectl;
use crate::page::action::Action;
use crate::report::{Format, Mode, Problem};
use crate::schema::Release;
use crate::share::Params;
use crate::text::{self, Object, Places};
use crate::value::edit::clear;
use crate::value::{Path, Value};

/// A command's object and scope go when the document that they were for does. If the command came first and its
/// document never did, they stay, and the person chooses.
pub fn document_pasted(params: &Params, text: &str) -> Action {
    let changes = Params::of(&[("document", text)]);
    let request = Request::of(params);
    let options = &request.options;
    let placeless = Options { scope: options.scope.clone().without_place(), targets: Vec::new(), ..options.clone() };
    if request.typed.is_some() || placeless == *options {
        return Action::Update(changes);
    }
    let old = text::objects_in(params.text("document"));
    let new = text::objects_in(text);
    let manifest =
        text::objects_in(params.text("patch")).into_iter().next().map(|object| object.value).unwrap_or_default();
    let old_keys = objects::keys_in(params.text("document"));
    let is_meant = |Object { value, .. }: &Object| {
        let namespace = options.scope.get("namespace");
        let is_named = |target: &str| kubectl::may_name(Release::default_release(), target, namespace, value, None);
        if !options.targets.is_empty() {
            return options.targets.iter().any(|target| is_named(target));
        }
        let was_there = || objects::key_of(value).is_some_and(|key| old_keys.contains(&key));
        is_named("") && explain::names(&manifest, value).unwrap_or_else(was_there)
    };
    let awaits_its_document = !old.is_empty() && !old.iter().any(is_meant);
    if new.is_empty() || new.iter().any(is_meant) || awaits_its_document {
        return Action::Update(changes);
    }
    Action::Rewrite {
        changes: placeless.changes().with("document", text).with("pasted", "").with("object", ""),
        message: "The earlier command's object and scope went with its document.".into(),
    }
}

/// The result in the place of the patched object. Other documents stay.
pub fn chained(params: &Params, choices: &Choices, result: &str) -> Action {
    let cleared = without_assumed_namespace(params, choices, result);
    let result = cleared.as_deref().unwrap_or(result);
    let document = match choices.index {
        Some(index) if !choices.objects.is_empty() => with_object_replaced(params.text("document"), index, result),
        _ => Ok(result.into()),
    };
    match document {
        Ok(document) => Action::Rewrite {
            changes: Params::of(&[("document", &document), ("step", "")]),
            message: "The result is now the document.".into(),
        },
        Err(problem) => Action::Report(problem.message),
    }
}

/// A manifest that names no namespace is created in one, which must not reach a copied command.
fn without_assumed_namespace(params: &Params, choices: &Choices, result: &str) -> Option<String> {
    let pasted = text::objects_in(params.text("document")).into_iter().nth(choices.index?)?.value;
    let text::Reading { mut documents, format, .. } = text::read_value(result).ok()?;
    let mut object = documents.pop()?;
    let is_assumed = pasted["metadata"].is_object() && pasted["metadata"]["namespace"].is_null();
    if choices.mode != Some(Mode::Server) || !is_assumed || object["metadata"]["namespace"].is_null() {
        return None;
    }
    clear(&mut object, "metadata.namespace");
    Some(text::write(&object, format))
}

fn with_object_replaced(paste: &str, index: usize, replacement: &str) -> Result<String, Problem> {
    let text::Reading { mut documents, format, .. } = text::read_value(paste)?;
    let Some(object) = text::objects(documents.clone()).into_iter().nth(index) else { return Ok(paste.into()) };
    if let Some(slot) = object.path.get_mut(&mut documents[object.document]) {
        *slot = text::read_value(replacement)?.documents.pop().unwrap_or_default();
    }
    let reads_back = |text: &String| text::read_value(text).is_ok_and(|reading| reading.documents == documents);
    match with_document_rewritten(paste, object.document, &documents[object.document]) {
        Some(text) if format == Format::Yaml && reads_back(&text) => Ok(text),
        _ => text::write_all(&documents, format),
    }
}

/// Only the lines of one YAML document are written anew, and its comments stay too.
fn with_document_rewritten(paste: &str, document: usize, new: &Value) -> Option<String> {
    let first_line = text::line_of(paste, document, &Path::root())?;
    let mut lines = text::lines_at(paste).skip(first_line - 1);
    let (start, _) = lines.next()?;
    let end = lines.find(|(_, line)| line.starts_with("---")).map_or(paste.len(), |(offset, _)| offset);
    let own = paste.get(start..end)?;
    let old = text::read_value(own).ok()?.documents.pop()?;
    let rewritten = text::rewrite(own, &Places::of(own), (&old, new), Format::Yaml);
    Some([paste.get(..start)?, &rewritten, paste.get(end..)?].concat())
}
