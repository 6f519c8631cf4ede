//! A file's objects as kubectl decodes them, and the stored objects that they are about.

use super::files::{Document, Manifest};
use super::read::objects_of;
use super::review::Source;
use super::state::Client;
use crate::apiserver::{Request, Verb};
use crate::kubectl::stop::{Done, Stop};
use crate::server::Reason;
use crate::value::{Value, entries_of, go_quote, json_kind, text_of};

impl<'a> Client<'a> {
    /// Every kind is looked up before the first request, so a file cannot use a kind that it defines.
    pub fn manifests(&mut self) -> Done<Vec<Manifest<'a>>> {
        let mut manifests = Vec::new();
        for document in self.documents()? {
            match self.decode(document) {
                Ok(manifest) => manifests.push(manifest),
                Err(stop) => self.fail(stop),
            }
        }
        Ok(manifests)
    }

    pub fn decode(&mut self, document: Document<'a>) -> Done<Manifest<'a>> {
        let manifest = self.locate(document)?;
        let Some((field, found)) = non_text(&manifest.document.object.value["metadata"]) else { return Ok(manifest) };
        // The server would stumble over the same field, and its answer leads to the cause and a fix.
        let create = Request::new(manifest.identity.clone(), Verb::Create(manifest.value.clone()));
        self.review_unsent(&create, &manifest.value, Source::Manifest(&manifest));
        Err(Stop::refused(format!(
            "unable to decode {}: json: cannot unmarshal {} into Go struct field ObjectMeta.metadata.{field} of type \
             string",
            go_quote(manifest.document.file_name),
            json_kind(found)
        )))
    }

    /// Gets the stored object that a manifest is about. None if there is none.
    pub fn live(&mut self, manifest: &Manifest) -> Done<Option<Value>> {
        let api_version = Some(text_of(&manifest.value["apiVersion"]).into());
        let body = match self.get(&Request { api_version, ..Request::new(manifest.identity.clone(), Verb::Get) }) {
            Ok(body) => body,
            Err(status) if status.reason == Reason::NotFound => return Ok(None),
            Err(status) => return Err(status.into()),
        };
        let Some(stored) = objects_of(body).pop() else { return Ok(None) };
        manifest.check_version(&stored)?;
        Ok(Some(stored.object.value()))
    }
}

/// The first field that kubectl itself reads as text and that holds something else, with what it holds.
fn non_text(metadata: &Value) -> Option<(&'static str, &Value)> {
    let is_odd = |value: &Value| !value.is_string() && !value.is_null();
    for field in ["name", "namespace"] {
        if is_odd(&metadata[field]) {
            return Some((field, &metadata[field]));
        }
    }
    for field in ["annotations", "labels"] {
        if let Some((_, value)) = entries_of(&metadata[field]).find(|(_, value)| is_odd(value)) {
            return Some((field, value));
        }
    }
    None
}
