//! Values that a field cannot take.

use super::MAX_PER_RULE;
use super::case::{Case, Finding, overlay, relocate};
use crate::explain::attempt::Proposal;
use crate::explain::words::{code, shown, typed};
use crate::report::PatchType;
use crate::server::{Cause, Expected, FaultKind};
use crate::value::{Path, Value, entries_of, text_of};
use base64::Engine;

pub fn wrong_type(case: &Case) -> Vec<Finding> {
    if let Some(Cause::WrongType { path, expected }) = case.attempt.cause() {
        return Vec::from_iter(undecodable(case, path, *expected));
    }
    let against_schema = case.attempt.faults().iter().filter(|fault| fault.kind == FaultKind::WrongType);
    let judge = |path: &Path| {
        let value = path.get(case.attempt.merged()?)?;
        let message = format!("The schema does not allow {} in {}.", typed(value), code(&path.to_string()));
        Some(requoted(case, path, value, Finding::new(message, &case.source_of(path)).at(path.clone())))
    };
    against_schema.filter_map(|fault| judge(&fault.path)).take(MAX_PER_RULE).collect()
}

fn undecodable(case: &Case, path: &Path, expected: Expected) -> Option<Finding> {
    let (value, source) = (path.get(case.attempt.merged()?)?, case.source_of(path));
    let fact = format!("{} takes {}, not {}.", code(&path.to_string()), expected.phrase(), typed(value));
    let finding = |more: &str| Finding::new(format!("{fact}{more}"), &source).at(path.clone());
    Some(match (expected, value) {
        (Expected::Base64, Value::String(_)) if case.before()["kind"] == "Secret" => {
            finding(" Plain text belongs under `stringData`, which the server encodes.")
                .remedy("Use stringData", as_string_data(case, path))
        }
        (Expected::String, Value::Number(_) | Value::Bool(_)) => {
            requoted(case, path, value, finding(" The server converts nothing: put it in quotes."))
        }
        (Expected::Integer | Expected::Number | Expected::Boolean, Value::String(_)) => {
            requoted(case, path, value, finding(" The server converts nothing: leave out the quotes."))
        }
        (Expected::Quantity, Value::String(text)) if text.ends_with(['B', 'b']) => {
            let meant = text[..text.len() - 1].trim().replace(' ', "");
            finding(" Units have no `B`: `M` is a million bytes, and `Mi` is 1024 × 1024.")
                .remedy(format!("Use “{meant}”"), case.setting(&source, meant.into()))
        }
        (Expected::List, _) => finding("")
            .remedy("Append it to the list", appending(case, &source))
            .remedy("Make it a list", case.setting(&source, vec![value.clone()].into())),
        _ => finding(""),
    })
}

fn requoted(case: &Case, path: &Path, value: &Value, finding: Finding) -> Finding {
    let source = case.source_of(path);
    match value {
        Value::String(text) => {
            let bare = serde_json::from_str(text).ok().filter(|it: &Value| it.is_number() || it.is_boolean());
            finding.remedy("Remove the quotes", bare.and_then(|bare| case.setting(&source, bare)))
        }
        Value::Number(_) | Value::Bool(_) => {
            let quoted = case.spelling(&source).and_then(|text| case.setting(&source, text.into()));
            finding.remedy("Put it in quotes", quoted)
        }
        _ => finding,
    }
}

/// For an `add` whose value is an item, and whose path is the list.
fn appending(case: &Case, value: &Path) -> Option<Proposal> {
    let source = value.parent().filter(|operation| case.is(PatchType::Json) && operation.0.len() == 1)?;
    let operation = source.get(&case.proposal.patch).filter(|operation| operation["op"] == "add")?;
    case.setting(&source.key("path"), format!("{}/-", text_of(&operation["path"])).into())
}

fn as_string_data(case: &Case, path: &Path) -> Option<Proposal> {
    let target = Path::of(&["stringData", path.field()?]);
    if !case.is(PatchType::Json) {
        return case.edited(&Path::root(), &|patch| relocate(patch, path, &target, overlay));
    }
    case.reaching(&|intended| {
        relocate(intended, path, &target, overlay)?;
        path.get(case.before()).map_or(Some(()), |stored| path.put(intended, stored.clone()))
    })
}

/// Many plain words are valid base64 too, and are then stored as the bytes that they happen to stand for.
pub fn accidental_base64(case: &Case) -> Vec<Finding> {
    let Some(merged) = case.attempt.merged().filter(|it| it["kind"] == "Secret" && case.attempt.result.is_ok()) else {
        return Vec::new();
    };
    let is_a_word = |text: &str| text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    let is_garbled = |text: &str| {
        base64::prelude::BASE64_STANDARD.decode(text).is_ok_and(|bytes| std::str::from_utf8(&bytes).is_err())
    };
    let sent = entries_of(&merged["data"]).filter(|(key, value)| case.before()["data"][key] != **value);
    let suspects = sent.filter(|(_, value)| is_a_word(text_of(value)) && is_garbled(text_of(value)));
    let judge = |(key, value): (&String, &Value)| {
        let path = Path::of(&["data", key]);
        let message = format!(
            "{} looks like plain text, but `data` is read as base64, so {} now holds garbled bytes.",
            shown(value),
            code(key),
        );
        Finding::new(message, &case.source_of(&path)).remedy("Use stringData", as_string_data(case, &path)).at(path)
    };
    suspects.take(MAX_PER_RULE).map(judge).collect()
}
