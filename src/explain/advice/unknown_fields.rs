//! Fields that the server dropped, and the ones that were probably meant.

use super::case::{Case, are_alike};
use super::finding::Finding;
use super::remedies::{relocate, rename};
use crate::explain::words::{near_miss, nearest};
use crate::patch::{Effect, Event, MisfitKind, Op};
use crate::report::{PatchType, code, count_of};
use crate::schema::Shape;
use crate::server::{Adjustment, AdjustmentKind, Cause};
use crate::value::{Path, Step, Value};
use std::collections::VecDeque;

pub fn unknown_field(case: &Case) -> Vec<Finding> {
    let Some(Cause::Unappliable(misfits)) = case.answer.cause() else {
        return case.judge_adjustments(AdjustmentKind::UnknownField, dropped);
    };
    let unknown = misfits.iter().filter(|misfit| misfit.kind == MisfitKind::UnknownField);
    unknown.take(1).filter_map(|misfit| dropped(case, &misfit.path)).collect()
}

/// Without a schema no field is unknown, but a new key that is one slip from an old one is suspect.
pub fn lookalike_key(case: &Case) -> Vec<Finding> {
    let sets = |effect: &Effect| matches!(effect, Effect::Set | Effect::Operation { op: Op::Add | Op::Replace, .. });
    if case.subject.shape.is_known() { Vec::new() } else { case.judge_events(sets, lookalike) }
}

fn lookalike(case: &Case, event: &Event) -> Option<Finding> {
    let name = event.place.field();
    let siblings = event.place.parent().get(case.before())?.as_object()?;
    if siblings.contains_key(name) {
        return None;
    }
    let meant = near_miss(name, siblings.keys().map(String::as_str))?;
    let path = event.place.resolve(case.merged()?)?;
    let remedy = if case.is(PatchType::Json) {
        case.setting(&event.source.key("path"), path.parent()?.key(meant).pointer().into())
    } else {
        case.edited(&Path::root(), &|patch| rename(patch, &event.source, meant))
    };
    let message = format!("The patch adds {} as a new key. Did you mean {}, which is there?", code(name), code(meant));
    Some(Finding::warning("lookalike-key", message, &event.source).at(path).spelled(meant, remedy))
}

const MAX_DOTTED_STEPS: usize = 16;

fn dropped(case: &Case, path: &Path) -> Option<Finding> {
    let name = path.field()?;
    let parent = path.parent()?;
    let source = case.source_of(path);
    let is_refused = matches!(case.answer.cause(), Some(Cause::Unappliable(_) | Cause::UnknownFields));
    let finding =
        |message: String| Finding::warning("unknown-field", message, &source).at(path.clone()).error_if(is_refused);
    if case.is(PatchType::Json) && name.contains(']') {
        let message =
            format!("A JSON Pointer has no brackets, so {} is read as a field, and the server drops it.", code(name));
        let pointer = segments(name).fold(parent.pointer(), |pointer, step| pointer + "/" + &step);
        let operation = Path(source.0.get(..1)?.into());
        return Some(
            finding(message).remedy("Write it with slashes", case.setting(&operation.key("path"), pointer.into())),
        );
    }
    if name.starts_with('$') {
        let message =
            format!("{} was copied along with a new value, where it directs nothing, and dropped.", code(name));
        return Some(finding(message));
    }
    if name.contains('.') && case.member(&parent).shape.member(name.split('.').next()?).is_some() {
        let nested = name.split('.').take(MAX_DOTTED_STEPS).fold(source.parent()?, |path, step| path.key(step));
        let nest = |patch: &mut Value| relocate(patch, &source, &nested);
        let remedy = if case.is(PatchType::Json) { None } else { case.edited(&Path::root(), &nest) };
        let message =
            format!("{} is read as one key with dots in it, not as a path, so the server drops it.", code(name));
        return Some(finding(message).remedy("Nest the keys", remedy));
    }
    let is_alike = |other: &&Adjustment| other.kind == AdjustmentKind::UnknownField && are_alike(&other.path, path);
    let others = match case.answer.adjustments.iter().filter(is_alike).count() {
        0 | 1 => String::new(),
        all => format!(", here and in {}", count_of(all - 1, "more entry", "more entries")),
    };
    let fate = if is_refused { "refuses" } else { "drops" };
    let fact = format!("{} has no field {}, so the server {fate} it{others}.", case.kind(), code(&path.to_string()));
    let sibling = nearest(name, case.member(&parent).shape.field_names()).map(|name| parent.key(name));
    let elsewhere = home_of(case.subject.shape, path);
    let is_mere_spelling = |meant: &Path| meant.field().is_some_and(|field| field.eq_ignore_ascii_case(name));
    let Some(meant) = sibling.clone().filter(is_mere_spelling).or(elsewhere).or(sibling) else {
        return Some(finding(fact));
    };
    let is_renamed = meant.parent().as_ref() == Some(&parent);
    let new_name = meant.field()?;
    let spelled = if is_renamed { new_name.into() } else { meant.to_string().replace("[0]", "[]") };
    let leads_into_a_list = meant.0.iter().any(|step| matches!(step, Step::Index(_)));
    let correct = |value: &mut Value, stray: &Path| {
        if is_renamed { rename(value, stray, new_name) } else { relocate(value, stray, &meant) }
    };
    let remedy = if !is_renamed && leads_into_a_list {
        None
    } else if case.is(PatchType::Json) {
        case.reaching(&|intended| correct(intended, path))
    } else {
        case.edited(&Path::root(), &|patch| correct(patch, &source))
    };
    let label = if is_renamed { format!("Use “{new_name}”") } else { "Move it there".into() };
    Some(finding(format!("{fact} Did you mean {}?", code(&spelled))).remedy(&label, remedy))
}

/// The segments of a JSON Pointer that `containers[0].image` or `containers[name=app]` stands for.
pub fn segments(token: &str) -> impl Iterator<Item = String> {
    let steps = token.split(['[', ']', '.']).filter(|step| !step.is_empty()).take(MAX_DOTTED_STEPS);
    steps.map(|step| step.rsplit('=').next().unwrap_or(step).trim_matches(['"', '\'']).to_owned())
}

/// A schema may refer to itself, so the search for a field gives up after this many places.
const MAX_PLACES_SEARCHED: usize = 2000;

/// Where the kind does have a field of this name: the nearest place below the stray one, or else below an ancestor.
pub fn home_of(shape: Shape, stray: &Path) -> Option<Path> {
    let name = stray.field()?;
    let search_below = |start: Path| {
        let mut queue = VecDeque::from([(shape.at(&start).shape, start)]);
        for _ in 0..MAX_PLACES_SEARCHED {
            let (shape, path) = queue.pop_front()?;
            for field in shape.field_names().into_iter().filter(|field| *field != "status") {
                let inner = shape.member(field)?.shape;
                let path = path.key(field);
                if field == name {
                    return Some(path);
                }
                match field {
                    // People leave out wrappers, and forget that a field belongs to a container.
                    "containers" => queue.push_back((inner.item(), path.index(0))),
                    "spec" | "template" | "jobTemplate" | "metadata" | "securityContext" => {
                        queue.push_back((inner, path))
                    }
                    _ => {}
                }
            }
        }
        None
    };
    std::iter::successors(stray.parent(), Path::parent).find_map(search_below)
}
