//! What is to be sent, and to which object.

use crate::kubectl::paste::{Scope, builtin_named};
use crate::report::{PatchType, Problem, Subresource};
use crate::schema::{self, Definition, Resource};
use crate::text::{excerpt, needs_escape};
use crate::value::{Value, text_of};
use std::fmt::Write;

#[derive(Clone, Copy)]
pub struct ExportRequest<'a> {
    pub document: &'a Value,
    pub definition: Option<&'a Definition>,
    /// For an apply, the manifest.
    pub patch: &'a Value,
    pub patch_type: PatchType,
    /// An apply that kubectl works out itself, so only kubectl can be given it.
    pub is_client_side: bool,
    pub subresource: Option<Subresource>,
    pub field_manager: Option<&'a str>,
    pub force: bool,
    pub scope: &'a Scope,
}

impl<'a> ExportRequest<'a> {
    pub fn new(document: &'a Value, patch_type: PatchType, patch: &'a Value, scope: &'a Scope) -> Self {
        let (definition, subresource, field_manager) = (None, None, None);
        Self {
            document,
            definition,
            patch,
            patch_type,
            is_client_side: false,
            subresource,
            field_manager,
            force: false,
            scope,
        }
    }

    /// For clients that have no name of their own: the server refuses an apply without one.
    pub(super) fn required_manager(&self) -> Option<&str> {
        self.field_manager.or((self.patch_type == PatchType::Apply).then_some("kubectl"))
    }

    /// The flags that choose the cluster and the user, quoted, each after a space.
    pub(super) fn connection_flags(&self) -> String {
        let is_about_request = |name| matches!(name, "namespace" | "dry-run" | "local" | "filename");
        let flags = self.scope.flags().filter(|(name, _)| !is_about_request(*name));
        flags.map(|(name, value)| format!(" --{name}={}", crate::shell::quote(value))).collect()
    }
}

/// Where the API server keeps the document.
pub(super) struct Address<'a> {
    pub api_version: &'a str,
    pub kind: &'a str,
    pub name: &'a str,
    /// None for a cluster-wide object, and for one that leaves it to the client.
    pub namespace: Option<&'a str>,
    namespaced: bool,
    plural: Option<&'a str>,
    pub builtin: Option<&'static Resource>,
}

impl<'a> Address<'a> {
    pub fn of(request: &ExportRequest<'a>) -> Result<Self, Problem> {
        let (document, metadata) = (request.document, &request.document["metadata"]);
        let is_type_name = |text: &str| {
            text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
                && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-./".contains(letter))
        };
        let is_segment =
            |text: &str| !matches!(text, "." | "..") && !text.contains(['/', '%']) && !text.contains(char::is_control);
        let builtin = schema::resource_of(document);
        let names = request.definition.and_then(|definition| definition.names.as_ref());
        let names = names.filter(|names| document["kind"] == *names.name && is_type_name(&names.plural));
        let namespace = request.scope.get("namespace").or(metadata["namespace"].as_str()).filter(|it| !it.is_empty());
        let namespaced = builtin.map(|resource| resource.namespaced).or(names.map(|names| names.namespaced));
        let namespaced = namespaced.unwrap_or(namespace.is_some());
        let namespace = namespace.filter(|_| namespaced).map(|value| field(value, "metadata.namespace", is_segment));
        Ok(Self {
            api_version: field(text_of(&document["apiVersion"]), "apiVersion", is_type_name)?,
            kind: field(text_of(&document["kind"]), "kind", is_type_name)?,
            name: field(text_of(&metadata["name"]), "metadata.name", is_segment)?,
            namespace: namespace.transpose()?,
            namespaced,
            plural: builtin.map(|resource| resource.plural).or(names.map(|names| names.plural.as_str())),
            builtin,
        })
    }

    /// The kind alone where kubectl would pick this very group and version for it.
    pub fn kind_word(&self) -> String {
        let word = self.kind.to_lowercase();
        if builtin_named(&word).is_some_and(|kind| kind.api_version == self.api_version) {
            return word;
        }
        format!("{word}.{}.{}", schema::version_of(self.api_version), schema::group_of(self.api_version))
    }

    /// Between the kind and the name, which by itself could pass for a flag.
    pub fn separator(&self) -> &'static str {
        if self.name.starts_with('-') { "/" } else { " " }
    }

    pub fn plural(&self) -> String {
        self.plural.map_or_else(|| schema::guess_plural(self.kind), String::from)
    }

    /// A comment line, if the resource's name had to be guessed.
    pub fn guess_comment(&self, start: &str) -> String {
        let comment = || format!("{start} \"{}\" is a guess. kubectl api-resources has the name.\n", self.plural());
        self.plural.is_none().then(comment).unwrap_or_default()
    }

    /// For clients that have no current namespace.
    pub fn namespace_or_default(&self) -> Option<&str> {
        self.namespace.or(self.namespaced.then_some("default"))
    }
}

fn field<'a>(value: &'a str, name: &str, is_valid: fn(&str) -> bool) -> Result<&'a str, Problem> {
    match value {
        "" => Err(Problem::new(format!("The document needs `{name}`, as a string, to say which object to patch."))),
        text if is_valid(text) => Ok(text),
        text => Err(Problem::new(format!("No object can have `{}` as its `{name}`.", excerpt(text)))),
    }
}

/// JSON on one line, with `awkward` characters, which only its strings may hold, as `\u` escapes.
///
/// kubectl reads a JSON Patch as YAML, so what YAML would alter is escaped too.
pub(super) fn one_line(patch: &Value, awkward: &str) -> String {
    let mut line = String::new();
    for letter in patch.to_string().chars() {
        if needs_escape(letter) || awkward.contains(letter) {
            _ = write!(line, "\\u{:04x}", letter as u32);
        } else {
            line.push(letter);
        }
    }
    line
}
