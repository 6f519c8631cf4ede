//! JSON Patch operations whose paths lead nowhere.

use super::case::{Case, MAX_PER_RULE};
use super::finding::Finding;
use super::unknown_fields::{home_of, segments};
use crate::explain::attempt::Proposal;
use crate::explain::words::{nearest, typed};
use crate::patch::{Effect, Event, Miss, Op, PathFault};
use crate::report::{PatchType, code, count, listing};
use crate::value::{Path, Step, Value, escape_token, items_of, text_of};

/// `name` is what the operation at `index` is called in a sentence.
pub fn path_not_found(case: &Case, fault: &PathFault, index: usize, name: String) -> Finding {
    Failed { case, fault, index, name }.finding()
}

struct Failed<'a, 'c> {
    case: &'a Case<'c>,
    fault: &'a PathFault,
    index: usize,
    name: String,
}

impl Failed<'_, '_> {
    fn finding(&self) -> Finding {
        let (cause, label, remedy) = [
            Self::pushed_down,
            Self::slash_in_key,
            Self::bracketed,
            Self::misspelled,
            Self::not_in_schema,
            Self::missing_parent,
            Self::already_gone,
        ]
        .iter()
        .find_map(|cause| cause(self))
        .unwrap_or_default();
        let message = format!("{} {} {cause}", self.name, self.what_is_there());
        Finding::error("path-not-found", message.trim_end().into(), &self.source())
            .at(self.fault.reached.clone())
            .remedy(&label, remedy)
    }

    fn source(&self) -> Path {
        Path::root().index(self.index).key(self.fault.member)
    }

    fn pointer(&self) -> &str {
        text_of(&self.case.proposal.patch[self.index][self.fault.member])
    }

    fn what_is_there(&self) -> String {
        let reached = &self.fault.reached;
        let parent = if reached.0.is_empty() { "the document".into() } else { code(&reached.pointer()) };
        let stops = format!("stops at {}: {parent}", code(self.fault.rest.first().map_or("", String::as_str)));
        match &self.fault.miss {
            Miss::NoKey(keys) if keys.is_empty() => format!("{stops} is an empty map."),
            Miss::NoKey(keys) => {
                format!(
                    "{stops} has no such key, only {}.",
                    listing(&keys.iter().map(|key| code(key)).collect::<Vec<_>>())
                )
            }
            Miss::PastEnd { length } => format!("{stops} has only {}, counted from 0.", count(*length, "item")),
            Miss::NotAnIndex { length } => {
                format!("{stops} is a list of {}, and takes an index (or `-` to append).", count(*length, "item"))
            }
            Miss::Scalar(value) => format!("{stops} is {}, with nothing inside.", typed(value)),
            Miss::Syntax => format!(
                "has {} for a path. A path starts with `/`, parts its segments with `/`, and writes `~` as `~0`.",
                code(self.pointer())
            ),
            Miss::Root => "aims at the whole document, which Kubernetes allows only for `replace` and `test`.".into(),
            Miss::IntoItself => "moves a value into itself.".into(),
        }
    }

    fn with_rest(&self, rest: &[String]) -> Option<Proposal> {
        let rest: String = rest.iter().map(|token| format!("/{}", escape_token(token))).collect();
        self.case.setting(&self.source(), (self.fault.reached.pointer() + &rest).into())
    }

    /// An earlier insertion moved the item that this operation was written for.
    fn pushed_down(&self) -> Option<Diagnosis> {
        let inserts = |it: &&Event| matches!(it.effect, Effect::Operation { op: Op::Add, shifted: true, .. });
        self.case.events().iter().filter(inserts).take(MAX_PER_RULE).find_map(|event| {
            let earlier = event.operation()?;
            let (list, inserted) = text_of(&self.case.proposal.patch[earlier]["path"]).rsplit_once('/')?;
            let (index, rest) = self.pointer().strip_prefix(list)?.strip_prefix('/')?.split_once('/')?;
            let index =
                index.parse::<usize>().ok().filter(|index| inserted.parse().is_ok_and(|at: usize| at <= *index))?;
            let parent = format!("{list}/{index}/{}", rest.split('/').next()?);
            self.case.before().pointer(&parent)?;
            let cause = format!(
                "Operation {} inserted an item at {inserted}, which shifted the one that was at {index} to {}.",
                earlier + 1,
                index + 1,
            );
            let remedy = self.case.setting(&self.source(), format!("{list}/{}/{rest}", index + 1).into());
            Some((cause, format!("Use index {}", index + 1), remedy))
        })
    }

    /// A map of strings has no further level, so what is left of the path there must be one key.
    fn slash_in_key(&self) -> Option<Diagnosis> {
        let (rest, reached) = (&self.fault.rest, &self.fault.reached);
        let Miss::NoKey(keys) = &self.fault.miss else { return None };
        let holds_scalars = |skipped: &usize| {
            let map = rest[..*skipped].iter().fold(reached.clone(), |path, token| path.key(token));
            matches!(map.field(), Some("labels" | "annotations")) || self.case.holds_scalars(&map)
        };
        let existing = (2..=rest.len().min(4)).find(|&end| keys.contains(&rest[..end].join("/"))).map(|end| 0..end);
        let starts = || 0..rest.len().saturating_sub(1).min(4);
        // A key's prefix is a domain, and no field's name has a dot in it.
        let is_prefix =
            |at: &usize| rest[*at].split_once('.').is_some_and(|(first, _)| !keys.iter().any(|it| it == first));
        let key = existing
            .or(starts().find(holds_scalars).map(|start| start..rest.len()))
            .or(starts().find(is_prefix).map(|start| start..start + 2))?;
        let joined = rest[key.clone()].join("/");
        let cause = format!(
            "The `/` in {} is read as another level; inside a key, write it as `~1`: {}.",
            code(&joined),
            code(&escape_token(&joined)),
        );
        Some((
            cause,
            "Escape the slash".into(),
            self.with_rest(&[&rest[..key.start], &[joined], &rest[key.end..]].concat()),
        ))
    }

    /// `containers[0]` and `spec.replicas` are JSONPath.
    fn bracketed(&self) -> Option<Diagnosis> {
        let (rest, Miss::NoKey(keys)) = (&self.fault.rest, &self.fault.miss) else { return None };
        let (field, _) = rest.first()?.split_once(['[', '.'])?;
        let is_field = keys.iter().any(|key| key == field) || rest[0].contains(']');
        let cause = "A JSON Pointer has no brackets or dots: each index and field is a segment of its own.".into();
        let steps: Vec<_> = segments(&rest[0]).chain(rest[1..].iter().cloned()).collect();
        is_field.then(|| (cause, "Write it with slashes".into(), self.with_rest(&steps)))
    }

    /// Adding a parent that the kind does not have would only get it dropped.
    fn not_in_schema(&self) -> Option<Diagnosis> {
        let ((token, later), reached) = (self.fault.rest.split_first()?, &self.fault.reached);
        let fields = self.case.member(reached).shape.field_names();
        let is_known = self.case.member(reached).shape.member(token).is_some();
        if fields.is_empty() || is_known || !matches!(self.fault.miss, Miss::NoKey(_)) {
            return None;
        }
        let fact = format!("{} has no field {}.", self.case.kind(), code(&reached.key(token).to_string()));
        let home = home_of(self.case.subject.shape, &reached.key(token));
        let Some(meant) = home.or(nearest(token, fields).map(|name| reached.key(name))) else {
            return Some((fact, String::new(), None));
        };
        let pointer = later.iter().fold(meant.pointer(), |pointer, token| pointer + "/" + &escape_token(token));
        let remedy = self.case.setting(&self.source(), pointer.as_str().into());
        Some((format!("{fact} Did you mean {}?", code(&pointer)), "Use that path".into(), remedy))
    }

    fn misspelled(&self) -> Option<Diagnosis> {
        let Some((token, later)) = self.fault.rest.split_first() else {
            let slashed = self.pointer().trim_start_matches(['$', '.']).replace(['.', '['], "/").replace(']', "");
            let is_dotted = self.fault.miss == Miss::Syntax && !self.pointer().contains('/');
            let remedy = self.case.setting(&self.source(), format!("/{slashed}").into()).filter(|_| is_dotted);
            return Some((String::new(), "Write it with slashes".into(), remedy));
        };
        let meant = match &self.fault.miss {
            Miss::NoKey(_) if self.case.member(&self.fault.reached).shape.field_names().contains(&&**token) => None?,
            Miss::NoKey(keys) => nearest(token, keys.iter().map(String::as_str))?.to_owned(),
            Miss::NotAnIndex { .. } => {
                let list = items_of(self.fault.reached.get(self.case.before())?);
                list.iter().position(|entry| entry["name"] == **token)?.to_string()
            }
            _ => return None,
        };
        let remedy = self.with_rest(&[std::slice::from_ref(&meant), later].concat());
        Some((format!("Did you mean {}?", code(&meant)), format!("Use “{meant}”"), remedy))
    }

    fn missing_parent(&self) -> Option<Diagnosis> {
        let (reached, rest) = (&self.fault.reached, &self.fault.rest[..]);
        let (parent, inner) = match (&self.fault.miss, self.fault.op) {
            (Miss::NoKey(_), Op::Add | Op::Replace) => (reached.key(rest.first()?), &rest[1..]),
            (Miss::Scalar(Value::Null), Op::Add) => (reached.clone(), rest),
            _ => return None,
        };
        let missing = parent.field()?;
        let wrap = |value: Value, token: &String| match token.as_str() {
            "-" | "0" => Value::Array(vec![value]),
            _ => Value::from_iter([(token, value)]),
        };
        let inner = inner.get(..crate::value::MAX_DEPTH).map_or(Some(inner), |_| None)?;
        let value = inner.iter().rev().fold(self.case.proposal.patch[self.index]["value"].clone(), wrap);
        let operation = Op::Add.at(parent.pointer(), Some(("value", value)));
        let cause = match inner {
            [] => "RFC 6902 lets `replace` change only what exists; `add` does both.".into(),
            _ => format!("A JSON Patch does not create missing parents, so {} must be added first.", code(missing)),
        };
        Some((cause, format!("Add “{missing}” itself"), self.case.setting(&Path::root().index(self.index), operation)))
    }

    fn already_gone(&self) -> Option<Diagnosis> {
        if !matches!((&self.fault.miss, self.fault.op), (Miss::NoKey(_), Op::Remove)) {
            return None;
        }
        let cause =
            "`remove` fails on what is gone already, so it cannot be repeated; null in a merge patch can.".into();
        let path = self
            .fault
            .rest
            .iter()
            .take(crate::value::MAX_DEPTH / 2)
            .fold(self.fault.reached.clone(), |path, it| path.key(it));
        let nest = |inner: Value, step: &Step| match step {
            Step::Key(key) if key.parse::<i64>().is_err() => Some(Value::from_iter([(key, inner)])),
            _ => None,
        };
        let is_alone = items_of(&self.case.proposal.patch).len() == 1;
        if let Some(patch) = path.0.iter().rev().try_fold(Value::Null, nest).filter(|_| is_alone) {
            return Some((cause, "Use a merge patch".into(), self.case.with_patch(PatchType::Merge, patch)));
        }
        let without = |patch: &mut Value| patch.as_array_mut().map(|operations| drop(operations.remove(self.index)));
        Some((cause, "Drop this operation".into(), self.case.edited(&Path::root(), &without).filter(|_| !is_alone)))
    }
}

/// A cause in words, and a remedy with its label.
type Diagnosis = (String, String, Option<Proposal>);
