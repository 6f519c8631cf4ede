//! Whether a command's `kind/name` may mean a document.

use crate::schema::{self, Definition, Release};
use crate::value::{Value, text_of};

/// What either leaves unsaid does not count, and nor does a placeholder such as `$NAME` or `<namespace>`.
pub fn may_name(
    release: &Release,
    object: &str,
    namespace: Option<&str>,
    document: &Value,
    definition: Option<&Definition>,
) -> bool {
    let fits = |typed: &str, field: &str| {
        let actual = text_of(&document["metadata"][field]);
        actual.is_empty() || typed.is_empty() || typed == actual || is_placeholder(typed)
    };
    let (kind_word, name) = object.split_once('/').unwrap_or((object, ""));
    fits(name, "name")
        && fits(namespace.unwrap_or_default(), "namespace")
        && may_be_kind(release, kind_word, document, definition)
}

pub fn is_placeholder(word: &str) -> bool {
    word.contains(['$', '<', '{', '%'])
}

fn may_be_kind(release: &Release, word: &str, document: &Value, definition: Option<&Definition>) -> bool {
    let api_version = text_of(&document["apiVersion"]);
    let kind = text_of(&document["kind"]);
    if kind.is_empty() || word.is_empty() || is_placeholder(word) {
        return true;
    }
    if let Some(builtin) = release.kinds().iter().find(|kind| kind.is_served() && kind.answers_to(word)) {
        return builtin.name == kind
            && (api_version.is_empty() || release.is_builtin_group(schema::group_of(api_version)));
    }
    let (name, qualifier) = word.split_at(word.find('.').unwrap_or(word.len()));
    let is_alias = match definition.and_then(|definition| definition.kind.as_ref()) {
        Some(defined) => defined.answers_to(name),
        // Without its definition, a custom kind's short names are not known.
        None => word.len() < kind.len() && release.kind_of(document).is_none(),
    };
    let name = if is_alias { kind } else { name };
    release.guess_kind(api_version, kind, true).answers_to(&format!("{name}{qualifier}"))
}
