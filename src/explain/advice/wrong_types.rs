//! Values that a field cannot take.

use super::case::{Case, MAX_PER_RULE};
use super::finding::Finding;
use super::remedies::{each_alike, relocate};
use crate::explain::attempt::Proposal;
use crate::explain::words::{blurred, shown, typed};
use crate::patch::MisfitKind;
use crate::report::{PatchType, code};
use crate::schema::kinds::SECRET;
use crate::server::{Cause, Expected, FaultKind};
use crate::value::{Path, Value, entries_of, text_of};
use base64::Engine;

pub fn wrong_type(case: &Case) -> Vec<Finding> {
    if let Some(Cause::WrongType { path, expected }) = case.answer.cause() {
        return Vec::from_iter(undecodable(case, path, *expected));
    }
    let misfits = if let Some(Cause::Unappliable(misfits)) = case.answer.cause() { &misfits[..] } else { &[] };
    let misfits =
        misfits.iter().filter(|misfit| matches!(misfit.kind, MisfitKind::WrongType(_))).map(|misfit| &misfit.path);
    let against_schema = case.answer.faults().iter().filter(|fault| fault.kind == FaultKind::WrongType);
    let judge = |path: &Path| {
        let value = path.get(case.merged()?)?;
        let message = format!("The schema does not allow {} in {}.", typed(value), code(&path.to_string()));
        Some(requoted(case, path, value, Finding::error("wrong-type", message, &case.source_of(path)).at(path.clone())))
    };
    against_schema.map(|fault| &fault.path).chain(misfits).take(MAX_PER_RULE).filter_map(judge).collect()
}

fn undecodable(case: &Case, path: &Path, expected: Expected) -> Option<Finding> {
    let value = path.get(case.merged()?)?;
    let source = case.source_of(path);
    let fact = format!("{} takes {}, not {}.", code(&path.to_string()), expected.phrase(), typed(value));
    let finding = |more: &str| Finding::error("wrong-type", format!("{fact}{more}"), &source).at(path.clone());
    Some(match (expected, value) {
        (Expected::Base64, Value::String(_)) if case.is_about(SECRET) => {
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
            let meant = without_bytes(text);
            finding(" Units have no `B`, and their case counts: `M` is a million bytes, `Mi` is 1024 × 1024, and `m` is a thousandth.")
                .spelled(&meant, case.setting(&source, meant.as_str().into()))
        }
        (Expected::List, _) => finding("")
            .remedy("Append it to the list", appending(case, &source))
            .remedy("Make it a list", case.setting(&source, vec![value.clone()].into())),
        _ => finding(""),
    })
}

/// `512M` for `512mb`, and `1Gi` for `1 GiB`.
fn without_bytes(text: &str) -> String {
    let amount = text.trim_end_matches(char::is_alphabetic);
    let unit = text[amount.len()..].to_ascii_uppercase().replace('B', "").replace('I', "i");
    format!("{}{}", amount.trim(), if unit == "K" { "k" } else { &unit })
}

/// The server names only the first wrong value, so its like in other entries, or in the same free-form map, go with it.
fn requoted(case: &Case, path: &Path, value: &Value, finding: Finding) -> Finding {
    let source = case.source_of(path);
    let unquotes = value.is_string();
    let convert = |value: &mut Value, source: &Path| {
        let converted = match &*value {
            Value::String(text) if unquotes => {
                serde_json::from_str(text).ok().filter(|parsed: &Value| parsed.is_number() || parsed.is_boolean())
            }
            Value::Number(_) | Value::Bool(_) if !unquotes => case.origin.spelling(source).map(Value::from),
            _ => None,
        };
        if let Some(converted) = converted {
            *value = converted;
        }
    };
    let in_free_form_map = path.parent().is_some_and(|map| case.holds_scalars(&map));
    // Operations of a JSON Patch are alike if their paths are, and there the value may be all that is sent.
    let is_whole_value = case.is(PatchType::Json) && source.0.len() <= 2;
    let target = |source: &Path| {
        let operation = source.0.first().map_or(&Value::Null, |step| step.child_of(&case.proposal.patch));
        let pointer = blurred(text_of(&operation["path"]));
        match pointer.rsplit_once('/') {
            Some((map, _)) if is_whole_value && in_free_form_map => map.to_owned(),
            _ => pointer,
        }
    };
    let own_target = target(&source);
    let takes_siblings = in_free_form_map && !is_whole_value && !source.0.is_empty();
    let convert_all = |patch: &mut Value| {
        let pattern = if takes_siblings { source.parent()? } else { source.clone() };
        each_alike(patch, &pattern.0, &mut Path::root(), &mut |value, at| {
            if case.is(PatchType::Json) && target(at) != own_target {
                return;
            }
            match value {
                Value::Object(map) if takes_siblings => {
                    // A key such as `n` is read as `false` for want of quotes too.
                    for (key, mut member) in std::mem::take(map) {
                        let source = at.key(&key);
                        convert(&mut member, &source);
                        map.insert(case.origin.key_spelling(&source).unwrap_or(key), member);
                    }
                }
                _ => convert(value, at),
            }
        });
        Some(())
    };
    let remedy = case.edited(&Path::root(), &convert_all).filter(|proposal| proposal.patch != case.proposal.patch);
    finding.remedy(if unquotes { "Remove the quotes" } else { "Put it in quotes" }, remedy)
}

/// `512m` of memory is about half a byte.
pub fn thousandths_of_bytes(case: &Case) -> Vec<Finding> {
    if case.answer.warnings.is_empty() {
        return Vec::new();
    }
    Vec::from_iter(case.changed_values().into_iter().find_map(|path| in_thousandths(case, path)))
}

fn in_thousandths(case: &Case, path: Path) -> Option<Finding> {
    if !matches!(path.field()?, "memory" | "storage" | "ephemeral-storage") {
        return None;
    }
    let amount = path.get(case.answer.outcome()?)?.as_str()?.strip_suffix('m')?;
    let source = case.source_of(&path);
    if !text_of(source.get(&case.proposal.patch)?).ends_with('m') {
        return None;
    }
    let message = format!("`m` means thousandths, so `{amount}m` is next to no bytes.");
    let meant = format!("{amount}Mi");
    let finding = Finding::warning("thousandths-of-bytes", message, &source).at(path);
    Some(finding.spelled(&meant, case.setting(&source, meant.as_str().into())))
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
        return case.edited(&Path::root(), &|patch| relocate(patch, path, &target));
    }
    case.reaching(&|intended| {
        relocate(intended, path, &target)?;
        path.get(case.before()).map_or(Some(()), |stored| path.put(intended, stored.clone()))
    })
}

/// Many plain words are valid base64 too, and are then stored as the bytes that they happen to stand for.
pub fn accidental_base64(case: &Case) -> Vec<Finding> {
    if !case.is_about(SECRET) || case.answer.result.is_err() {
        return Vec::new();
    }
    let Some(merged) = case.merged() else { return Vec::new() };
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
        Finding::warning("accidental-base64", message, &case.source_of(&path))
            .remedy("Use stringData", as_string_data(case, &path))
            .at(path)
    };
    suspects.take(MAX_PER_RULE).map(judge).collect()
}
