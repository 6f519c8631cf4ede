//! JSON Patch operations that are malformed, or that failed.

use super::case::Case;
use super::finding::Finding;
use super::pointers::path_not_found;
use super::remedies::rename;
use crate::explain::words::{nearest, shown, typed};
use crate::patch::{Departure, Effect, Error, ErrorKind, Event, Op};
use crate::report::{PatchType, code};
use crate::server::Cause;
use crate::value::{Path, Step, entries_of, text_of};

pub fn no_leading_slash(case: &Case) -> Vec<Finding> {
    case.judge_events(|effect| *effect == Effect::Departed(Departure::NoLeadingSlash), unrooted)
}

fn unrooted(case: &Case, event: &Event) -> Option<Finding> {
    let operation = event.source.get(&case.proposal.patch)?;
    let is_unrooted = |member: &&str| operation[member].as_str().is_some_and(|text| !text.starts_with('/'));
    let member = ["path", "from"].into_iter().find(is_unrooted)?;
    let text = text_of(&operation[member]);
    let source = event.source.key(member);
    let message = format!(
        "{} in operation {} has no leading `/`. RFC 6902 refuses that; Kubernetes drops the first segment and reads {}.",
        code(text),
        event.operation()? + 1,
        code(&text[text.find('/')?..]),
    );
    Some(
        Finding::warning("no-leading-slash", message, &source)
            .error_if(case.answer.result.is_err())
            .remedy("Add the slash", case.setting(&source, format!("/{text}").into())),
    )
}

pub fn failed_operation(case: &Case) -> Vec<Finding> {
    match case.answer.cause() {
        Some(Cause::Patch(error)) if case.is(PatchType::Json) => Vec::from_iter(explain(case, error)),
        _ => Vec::new(),
    }
}

fn explain(case: &Case, error: &Error) -> Option<Finding> {
    let &Step::Index(index) = error.source.0.first()? else { return None };
    let operation = &case.proposal.patch[index];
    if let Some(finding) = misspelled_member(case, &Path::root().index(index)) {
        return Some(finding);
    }
    let name = format!("Operation {} ({})", index + 1, shown(&operation["op"]));
    let finding = |rest: String| Finding::error("bad-operation", format!("{name} {rest}"), &error.source);
    Some(match &error.kind {
        ErrorKind::Path(fault) => path_not_found(case, fault, index, name),
        ErrorKind::TestFailed { found } => finding(format!(
            "expects {} at {}, and finds {}.",
            typed(&operation["value"]),
            shown(&operation["path"]),
            found.as_deref().map_or("nothing".into(), typed),
        )),
        ErrorKind::BadMember("op") => {
            let written = text_of(&operation["op"]);
            let meant = if written == "delete" { Some("remove") } else { nearest(written, Op::ALL.map(Op::name)) };
            let remedy = meant.and_then(|meant| case.setting(&error.source.key("op"), meant.into()));
            finding("is unknown: `op` is one of `add`, `remove`, `replace`, `move`, `copy` and `test`.".into())
                .spelled(meant.unwrap_or_default(), remedy)
        }
        ErrorKind::BadMember("value") => finding("needs a `value`.".into()),
        ErrorKind::BadMember(member) => finding(format!("needs a `{member}` that is a string.")),
        ErrorKind::Crash => finding(
            "crashes Kubernetes' JSON Patch library, which cannot compare a null in a list, or a missing `value`."
                .into(),
        ),
        _ => return None,
    })
}

/// An operation that lacks a member, and has a slip for it.
pub fn misspelled_member(case: &Case, source: &Path) -> Option<Finding> {
    const MEMBERS: [&str; 4] = ["op", "path", "value", "from"];
    let operation = source.get(&case.proposal.patch)?;
    let missing = MEMBERS.into_iter().filter(|member| operation.get(member).is_none());
    let mut strays = entries_of(operation).map(|(key, _)| key).filter(|key| !MEMBERS.contains(&key.as_str()));
    let (stray, meant) = strays.find_map(|key| Some((key, nearest(key, missing.clone())?)))?;
    let message = format!("An operation has no member {}, so it counts as having no `{meant}`.", code(stray));
    let remedy = case.edited(&Path::root(), &|patch| rename(patch, &source.key(stray), meant));
    let finding = Finding::warning("misspelled-member", message, &source.key(stray));
    Some(finding.error_if(case.answer.result.is_err()).spelled(meant, remedy))
}
