//! Fields that the server dropped, and the ones that were probably meant.

use super::case::{Case, Finding, overlay, relocate};
use crate::explain::words::{code, near_miss, nearest};
use crate::patch::{Effect, Event, Op};
use crate::report::PatchType;
use crate::schema::Shape;
use crate::server::AdjustmentKind;
use crate::value::{Path, Step, text_of};
use std::collections::VecDeque;

pub fn unknown_field(case: &Case) -> Vec<Finding> {
    case.judge_adjustments(AdjustmentKind::UnknownField, dropped)
}

/// Without a schema no field is unknown, but a new key that is one slip from an old one is suspect.
pub fn lookalike_key(case: &Case) -> Vec<Finding> {
    let sets = |effect: &Effect| matches!(effect, Effect::Set | Effect::Operation { op: Op::Add | Op::Replace, .. });
    if case.subject.shape.is_known() { Vec::new() } else { case.judge_events(sets, lookalike) }
}

fn lookalike(case: &Case, event: &Event) -> Option<Finding> {
    let (name, siblings) = (event.place.field(), event.place.parent().get(case.before())?.as_object()?);
    let meant = near_miss(name, siblings.keys().map(String::as_str)).filter(|_| !siblings.contains_key(name))?;
    let path = event.place.resolve(case.attempt.merged()?)?;
    let remedy = match case.is(PatchType::Json) {
        true => case.setting(&event.source.key("path"), path.parent()?.key(meant).pointer().into()),
        false => {
            let renamed = event.source.parent()?.key(meant);
            case.edited(&Path::root(), &|patch| relocate(patch, &event.source, &renamed, overlay))
        }
    };
    let message = format!("The patch adds {} as a new key. Did you mean {}, which is there?", code(name), code(meant));
    Some(Finding::new(message, &event.source).at(path).remedy(format!("Use “{meant}”"), remedy))
}

const MAX_DOTTED_STEPS: usize = 16;

fn dropped(case: &Case, path: &Path) -> Option<Finding> {
    let (name, parent, source) = (path.field()?, path.parent()?, case.source_of(path));
    let finding = |message: String| Finding::new(message, &source).at(path.clone());
    if name.starts_with('$') {
        let message =
            format!("{} was copied along with a new value, where it directs nothing, and dropped.", code(name));
        return Some(finding(message));
    }
    if name.contains('.') && case.member(&parent).shape.member(name.split('.').next()?).is_some() {
        let nested = name.split('.').take(MAX_DOTTED_STEPS).fold(source.parent()?, |path, step| path.key(step));
        let remedy = case.edited(&Path::root(), &|patch| relocate(patch, &source, &nested, overlay));
        let message =
            format!("{} is read as one key with dots in it, not as a path, so the server drops it.", code(name));
        return Some(finding(message).remedy("Nest the keys", remedy.filter(|_| !case.is(PatchType::Json))));
    }
    let kind = text_of(&case.before()["kind"]);
    let fact = format!("{kind} has no field {}, so the server drops it.", code(&path.to_string()));
    let sibling = nearest(name, case.member(&parent).shape.field_names()).map(|name| parent.key(name));
    let elsewhere = home_of(case.subject.shape, path);
    let is_mere_spelling = |meant: &Path| meant.field().is_some_and(|field| field.eq_ignore_ascii_case(name));
    let Some(meant) = sibling.clone().filter(is_mere_spelling).or(elsewhere).or(sibling) else {
        return Some(finding(fact));
    };
    let is_renamed = meant.parent().as_ref() == Some(&parent);
    let new_name = meant.field()?;
    let spelled = if is_renamed { new_name.into() } else { meant.to_string().replace("[0]", "[]") };
    let in_patch = if is_renamed { source.parent()?.key(new_name) } else { meant.clone() };
    let remedy = match case.is(PatchType::Json) {
        _ if !is_renamed && meant.0.iter().any(|step| matches!(step, Step::Index(_))) => None,
        true => case.reaching(&|intended| relocate(intended, path, &meant, overlay)),
        false => case.edited(&Path::root(), &|patch| relocate(patch, &source, &in_patch, overlay)),
    };
    let label = if is_renamed { format!("Use “{new_name}”") } else { "Move it there".into() };
    Some(finding(format!("{fact} Did you mean {}?", code(&spelled))).remedy(label, remedy))
}

/// A schema may refer to itself, so the search for a field gives up after this many places.
const MAX_PLACES_SEARCHED: usize = 2000;

/// Where the kind does have a field of this name: the nearest place below the stray one, or else below an ancestor.
fn home_of(shape: Shape, stray: &Path) -> Option<Path> {
    let name = stray.field()?;
    let search_below = |start: Path| {
        let mut queue = VecDeque::from([(shape.at(&start).shape, start)]);
        for _ in 0..MAX_PLACES_SEARCHED {
            let (shape, path) = queue.pop_front()?;
            for field in shape.field_names().into_iter().filter(|field| *field != "status") {
                let (inner, path) = (shape.member(field)?.shape, path.key(field));
                match field {
                    _ if field == name => return Some(path),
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
