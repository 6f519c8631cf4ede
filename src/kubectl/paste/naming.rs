//! Whether a command's `kind/name` may mean a document.

use crate::schema::kinds::Kind;
use crate::schema::{self, Definition};
use crate::value::{Value, text_of};

/// What either leaves unsaid does not count, and nor does a placeholder such as `$NAME` or `<namespace>`.
pub fn may_name(object: &str, namespace: Option<&str>, document: &Value, definition: Option<&Definition>) -> bool {
    let fits = |typed: &str, field: &str| {
        let actual = text_of(&document["metadata"][field]);
        actual.is_empty() || typed.is_empty() || typed == actual || is_placeholder(typed)
    };
    let (kind_word, name) = object.split_once('/').unwrap_or((object, ""));
    fits(name, "name")
        && fits(namespace.unwrap_or_default(), "namespace")
        && may_be_kind(kind_word, document, definition)
}

fn is_placeholder(word: &str) -> bool {
    word.contains(['$', '<', '{', '%'])
}

fn may_be_kind(word: &str, document: &Value, definition: Option<&Definition>) -> bool {
    let (api_version, kind) = (text_of(&document["apiVersion"]), text_of(&document["kind"]));
    if kind.is_empty() || word.is_empty() || is_placeholder(word) {
        return true;
    }
    if let Some(builtin) = builtin_named(word) {
        return builtin.name == kind
            && (api_version.is_empty() || schema::is_builtin_group(schema::group_of(api_version)));
    }
    let (name, qualifier) = word.split_at(word.find('.').unwrap_or(word.len()));
    let is_alias = match definition.and_then(|definition| definition.names.as_ref()) {
        Some(names) => names.plural == name || names.short_names.iter().any(|short| short == name),
        // Without its definition, a custom kind's short names are not known.
        None => word.len() < kind.len() && schema::resource_of(document).is_none(),
    };
    Kind::guessed(api_version, kind, true).answers_to(&format!("{}{qualifier}", if is_alias { kind } else { name }))
}

/// The built-in kind that kubectl takes the word for.
pub fn builtin_named(word: &str) -> Option<Kind> {
    schema::resources().iter().filter(|resource| resource.served).map(Kind::builtin).find(|kind| kind.answers_to(word))
}
