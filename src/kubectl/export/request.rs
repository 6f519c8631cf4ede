//! What is to be sent, and to which object.

use super::variables::{bash_word, has_variables};
use crate::kubectl::paste::Scope;
use crate::report::{PatchType, Problem, Subresource};
use crate::schema::kinds::Kind;
use crate::schema::{Definition, Release, group_of, version_of};
use crate::text::{excerpt, needs_escape, percent_encoded};
use crate::value::{Value, text_of};
use std::fmt::Write;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct ExportRequest<'a> {
    pub release: &'static Release,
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
    /// Its variables stay variables.
    pub scope: &'a Scope,
    /// The name that a command gave, in the place of the document's. Its variables stay variables.
    pub typed_name: Option<&'a str>,
    /// Those that the shell filled in in the command's patch, as they were typed. They stay variables in a command.
    pub patch_variables: &'a [String],
}

impl<'a> ExportRequest<'a> {
    pub fn new(
        release: &'static Release,
        document: &'a Value,
        patch_type: PatchType,
        patch: &'a Value,
        scope: &'a Scope,
    ) -> Self {
        Self {
            release,
            document,
            definition: None,
            patch,
            patch_type,
            is_client_side: false,
            subresource: None,
            field_manager: None,
            force: false,
            scope,
            typed_name: None,
            patch_variables: &[],
        }
    }

    pub(super) fn is_patch_variable(&self, typed: &str) -> bool {
        self.patch_variables.iter().any(|variable| variable == typed)
    }

    /// For clients that have no name of their own: the server refuses an apply without one.
    pub(super) fn required_manager(&self) -> Option<&str> {
        match self.field_manager {
            None if self.patch_type == PatchType::Apply => Some("kubectl"),
            manager => manager,
        }
    }

    /// The flags that choose the cluster and the user, quoted, each after a space.
    pub(super) fn connection_flags(&self) -> String {
        let is_about_request = |name| matches!(name, "namespace" | "dry-run" | "local" | "filename");
        let flags = self.scope.flags().filter(|(name, _)| !is_about_request(*name));
        flags.map(|(name, value)| format!(" --{name}={}", bash_word(value))).collect()
    }

    /// A comment line, if there are such flags.
    pub(super) fn connection_comment(&self, start: &str) -> String {
        let flags = self.connection_flags().replace(char::is_control, " ");
        if flags.is_empty() { flags } else { format!("{start} Pass a client that connects as kubectl{flags} does.\n") }
    }
}

/// Where the API server keeps the document. Each name in it is safe to put in a path.
pub(super) struct Address<'a> {
    release: &'static Release,
    pub kind: Arc<Kind>,
    pub known_from: Source,
    pub api_version: &'a str,
    pub name: &'a str,
    /// None for a cluster-wide object, and for one that leaves it to the client.
    pub namespace: Option<&'a str>,
}

/// Where the plural and the scope of a kind come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Release,
    Definition,
    Guess,
}

impl<'a> Address<'a> {
    pub fn of(request: &ExportRequest<'a>) -> Result<Self, Problem> {
        let ExportRequest { release, document, .. } = *request;
        let api_version = field(text_of(&document["apiVersion"]), "apiVersion", is_type_name)?;
        let kind_name = field(text_of(&document["kind"]), "kind", is_type_name)?;
        let name =
            field(request.typed_name.unwrap_or(text_of(&document["metadata"]["name"])), "metadata.name", is_segment)?;
        let named = request.scope.get("namespace").unwrap_or(text_of(&document["metadata"]["namespace"]));
        let defined = request.definition.and_then(|definition| definition.kind.as_ref());
        let defined = defined.filter(|kind| {
            kind.name == kind_name && kind.group() == group_of(api_version) && is_type_name(&kind.plural)
        });
        let (kind, known_from) = match (release.kind_of(document), defined) {
            (Some(kind), _) => (Arc::clone(kind), Source::Release),
            (None, Some(kind)) => (Arc::clone(kind), Source::Definition),
            (None, None) => (Arc::new(release.guess_kind(api_version, kind_name, !named.is_empty())), Source::Guess),
        };
        let has_namespace = kind.namespaced && !named.is_empty();
        let namespace = if has_namespace { Some(field(named, "metadata.namespace", is_segment)?) } else { None };
        Ok(Self { release, kind, known_from, api_version, name, namespace })
    }

    /// The kind alone where kubectl would pick this very group and version for it.
    pub fn kind_word(&self) -> String {
        let word = self.kind.name.to_ascii_lowercase();
        let picked = self.release.kinds().iter().find(|kind| kind.is_served() && kind.answers_to(&word));
        if picked.is_some_and(|kind| kind.api_version == self.api_version) {
            return word;
        }
        format!("{word}.{}.{}", version_of(self.api_version), self.kind.group())
    }

    /// Between the kind and the name, which by itself could pass for a flag.
    pub fn separator(&self) -> &'static str {
        if self.name.starts_with('-') { "/" } else { " " }
    }

    /// A comment line, if the resource's name had to be guessed.
    pub fn guess_comment(&self, start: &str) -> String {
        if self.known_from != Source::Guess {
            return String::new();
        }
        format!("{start} \"{}\" is a guess. kubectl api-resources has the name.\n", self.kind.plural)
    }

    /// For clients that put the name into the URL as it is, where `?` or `#` would end the path.
    pub fn name_in_url(&self) -> String {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-._:".contains(letter);
        if has_variables(self.name) || self.name.chars().all(is_plain) {
            return self.name.into();
        }
        percent_encoded(self.name).to_string()
    }

    /// For clients that have no current namespace.
    pub fn namespace_or_default(&self) -> Option<&str> {
        if self.kind.namespaced { Some(self.namespace.unwrap_or("default")) } else { None }
    }
}

fn is_type_name(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-./".contains(letter))
}

fn is_segment(text: &str) -> bool {
    !matches!(text, "." | "..")
        && !text.contains('/')
        && (has_variables(text) || !text.contains('%'))
        && !text.contains(char::is_control)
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
