//! Strategic patches that cannot be merged, and directives where nothing reads them.

use super::case::Case;
use super::finding::Finding;
use crate::explain::words::{nearest, plain, shown};
use crate::patch::{Effect, Error, ErrorKind, Turn, is_directive};
use crate::report::{PatchType, code, listing};
use crate::server::Cause;
use crate::value::{Step, Value, entries_of, items_of, text_of};

pub fn in_merge_patch(case: &Case) -> Vec<Finding> {
    if !case.is(PatchType::Merge) {
        return Vec::new();
    }
    let Some(source) = case.find_key(is_directive) else { return Vec::new() };
    let message = format!(
        "{} is a directive of strategic patches. To a merge patch it is data like any other, and lists are still \
         replaced whole.",
        code(source.field().unwrap_or_default())
    );
    vec![
        Finding::warning("directive-in-merge-patch", message, &source)
            .remedy("Use a strategic patch", case.with_type(PatchType::Strategic)),
    ]
}

pub fn failed_merge(case: &Case) -> Vec<Finding> {
    match case.answer.cause() {
        Some(Cause::Patch(error)) if case.is(PatchType::Strategic) => Vec::from_iter(explain(case, error)),
        _ => Vec::new(),
    }
}

fn explain(case: &Case, error: &Error) -> Option<Finding> {
    let field = code(error.place.field());
    let finding =
        |message: String| Finding::error("merge-failed", message, &error.source).at(error.place.resolve(case.before()));
    Some(match &error.kind {
        ErrorKind::MissingMergeKey(key) => missing_merge_key(case, error, key),
        ErrorKind::UnknownDirective => {
            let source = error.source.key("$patch");
            let written = text_of(source.get(&case.proposal.patch)?);
            let meant = if written == "remove" { Some("delete") } else { nearest(written, ["delete", "replace"]) };
            let message =
                format!("`$patch` takes `delete` or `replace`, not {}. Merging is the default.", code(written));
            let remedy = meant.and_then(|meant| case.setting(&source, meant.into()));
            Finding::error("unknown-directive", message, &source).spelled(meant.unwrap_or_default(), remedy)
        }
        ErrorKind::BadRetainKeys => {
            let sent = error.source.parent()?.get(&case.proposal.patch)?;
            let mut listed = items_of(&sent["$retainKeys"]).to_vec();
            let set = entries_of(sent).filter(|(key, value)| !is_directive(key) && !value.is_null());
            let unlisted: Vec<Value> =
                set.map(|(key, _)| key.as_str().into()).filter(|key| !listed.contains(key)).collect();
            let names = listing(&unlisted.iter().map(shown).collect::<Vec<_>>());
            listed.extend(unlisted);
            finding(format!(
                "`$retainKeys` must be a list of every field that the patch sets beside it. It lacks {names}."
            ))
            .remedy("List them", case.setting(&error.source, listed.into()))
        }
        ErrorKind::OrderMismatch => finding(format!(
            "`$setElementOrder` must name every entry that the patch sends for {field}, in the same order."
        )),
        ErrorKind::BadElementOrder | ErrorKind::BadPrimitiveList => finding(
            "A list directive is followed by `/` and the list's name, as in `$setElementOrder/containers`.".into(),
        ),
        ErrorKind::UnknownField => finding(format!(
            "Kubernetes has no merge rule for {field}, so it cannot combine the old value and the new."
        ))
        .remedy("Use a merge patch", case.with_type(PatchType::Merge)),
        ErrorKind::BadList | ErrorKind::ListOfLists | ErrorKind::Crash => finding(format!(
            "{field} is merged, so it must be a list whose items are of the same type as the stored ones."
        )),
        _ => return None,
    })
}

fn missing_merge_key(case: &Case, error: &Error, key: &str) -> Finding {
    let is_entry = matches!(error.source.0.last(), Some(Step::Index(_)));
    let list = if is_entry { error.place.parent() } else { error.place.clone() };
    let stored = list.get(case.before()).map_or(&[][..], items_of);
    let known: Vec<_> = stored.iter().filter_map(|entry| entry.get(key)).map(shown).collect();
    let message = format!(
        "Entries of {} are found by {}, never by position, so each one must have it. The document has {}.",
        code(list.field()),
        code(key),
        listing(&known),
    );
    let sent = error.source.get(&case.proposal.patch).unwrap_or(&Value::Null);
    let by_name = stored.iter().find(|entry| sent["name"].is_string() && entry["name"] == sent["name"]);
    let is_taken = |entry: &&Value| {
        let place = list.then(Turn::to_item(entry, 0, Some(key)));
        case.events().iter().any(|event| event.place == place && matches!(event.effect, Effect::EntryMatched { .. }))
    };
    let only = if stored.len() == 1 { stored.first() } else { None };
    let meant = by_name.or(only).filter(|entry| !is_taken(entry));
    let id = meant.and_then(|entry| entry.get(key));
    let with_key = |entry: &mut Value| {
        entry.as_object_mut()?.shift_insert(0, key.into(), id?.clone());
        Some(())
    };
    let label = format!("Add “{key}: {}”", id.map(plain).unwrap_or_default());
    Finding::error("missing-merge-key", message, &error.source)
        .at(list.resolve(case.before()))
        .remedy(&label, case.edited(&error.source, &with_key))
}
