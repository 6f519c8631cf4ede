//! JSON Patch operations whose paths lead nowhere.

use super::case::{Case, MAX_PER_RULE};
use super::finding::Finding;
use super::remedies::take;
use super::unknown_fields::{home_of, segments};
use crate::explain::attempt::Proposal;
use crate::explain::words::{nearest, typed};
use crate::patch::{Effect, Event, Miss, Op, PathFault};
use crate::report::{PatchType, code, count, listing};
use crate::value::{MAX_DEPTH, Path, Step, Value, escape_token, items_of, text_of};

/// `name` is what the operation at `index` is called in a sentence.
pub fn path_not_found(case: &Case, fault: &PathFault, index: usize, name: String) -> Finding {
    FailedOperation { case, fault, index, name }.finding()
}

struct FailedOperation<'a, 'c> {
    case: &'a Case<'c>,
    fault: &'a PathFault,
    index: usize,
    name: String,
}

impl FailedOperation<'_, '_> {
    fn finding(&self) -> Finding {
        let causes = [
            Self::pushed_down,
            Self::slash_in_key,
            Self::bracketed,
            Self::misspelled,
            Self::not_in_schema,
            Self::missing_parent,
            Self::already_gone,
        ];
        let diagnosis = causes.iter().find_map(|cause| cause(self)).unwrap_or_default();
        let message = format!("{} {} {}", self.name, self.what_is_there(), diagnosis.cause);
        Finding::error("path-not-found", message.trim_end().into(), &self.source())
            .at(self.fault.reached.clone())
            .of_extent(self.fault.rest.len())
            .remedy(&diagnosis.label, diagnosis.remedy)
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
        let inserts = |event: &&Event| matches!(event.effect, Effect::Operation { op: Op::Add, shifted: true, .. });
        self.case.events().iter().filter(inserts).take(MAX_PER_RULE).find_map(|event| {
            let earlier = event.operation()?;
            let (list, inserted) = text_of(&self.case.proposal.patch[earlier]["path"]).rsplit_once('/')?;
            let (index, rest) = self.pointer().strip_prefix(list)?.strip_prefix('/')?.split_once('/')?;
            let index: usize = index.parse().ok()?;
            let parent = format!("{list}/{index}/{}", rest.split('/').next()?);
            if inserted.parse::<usize>().ok()? > index || self.case.before().pointer(&parent).is_none() {
                return None;
            }
            let cause = format!(
                "Operation {} inserted an item at {inserted}, which shifted the one that was at {index} to {}.",
                earlier + 1,
                index + 1,
            );
            let remedy = self.case.setting(&self.source(), format!("{list}/{}/{rest}", index + 1).into());
            Some(Diagnosis { cause, label: format!("Use index {}", index + 1), remedy })
        })
    }

    /// A map of strings has no further level, so what is left of the path there must be one key.
    fn slash_in_key(&self) -> Option<Diagnosis> {
        let rest = &self.fault.rest;
        let reached = &self.fault.reached;
        let Miss::NoKey(keys) = &self.fault.miss else { return None };
        let holds_scalars = |skipped: &usize| {
            let map = rest[..*skipped].iter().fold(reached.clone(), |path, token| path.key(token));
            matches!(map.field(), Some("labels" | "annotations")) || self.case.holds_scalars(&map)
        };
        let existing = (2..=rest.len().min(4)).find(|&end| keys.contains(&rest[..end].join("/"))).map(|end| 0..end);
        let starts = || 0..rest.len().saturating_sub(1).min(4);
        // A key's prefix is a domain, and no field's name has a dot in it.
        let is_prefix =
            |at: &usize| rest[*at].split_once('.').is_some_and(|(first, _)| !keys.iter().any(|key| key == first));
        let key = existing
            .or(starts().find(holds_scalars).map(|start| start..rest.len()))
            .or(starts().find(is_prefix).map(|start| start..start + 2))?;
        let joined = rest[key.clone()].join("/");
        let cause = format!(
            "The `/` in {} is read as another level; inside a key, write it as `~1`: {}.",
            code(&joined),
            code(&escape_token(&joined)),
        );
        let remedy = self.with_rest(&[&rest[..key.start], &[joined], &rest[key.end..]].concat());
        Some(Diagnosis { cause, label: "Escape the slash".into(), remedy })
    }

    /// `containers[0]` and `spec.replicas` are JSONPath.
    fn bracketed(&self) -> Option<Diagnosis> {
        let Miss::NoKey(keys) = &self.fault.miss else { return None };
        let rest = &self.fault.rest;
        let (field, _) = rest.first()?.split_once(['[', '.'])?;
        if !keys.iter().any(|key| key == field) && !rest[0].contains(']') {
            return None;
        }
        let cause = "A JSON Pointer has no brackets or dots: each index and field is a segment of its own.".into();
        let steps: Vec<_> = segments(&rest[0]).chain(rest[1..].iter().cloned()).collect();
        Some(Diagnosis { cause, label: "Write it with slashes".into(), remedy: self.with_rest(&steps) })
    }

    /// Adding a parent that the kind does not have would only get it dropped.
    fn not_in_schema(&self) -> Option<Diagnosis> {
        let (token, later) = self.fault.rest.split_first()?;
        let reached = &self.fault.reached;
        let fields = self.case.member(reached).shape.field_names();
        let is_known = self.case.member(reached).shape.member(token).is_some();
        if fields.is_empty() || is_known || !matches!(self.fault.miss, Miss::NoKey(_)) {
            return None;
        }
        let fact = format!("{} has no field {}.", self.case.kind(), code(&reached.key(token).to_string()));
        let home = home_of(self.case.subject.shape, &reached.key(token));
        let Some(meant) = home.or(nearest(token, fields).map(|name| reached.key(name))) else {
            return Some(Diagnosis { cause: fact, ..Diagnosis::default() });
        };
        let pointer = later.iter().fold(meant.pointer(), |pointer, token| pointer + "/" + &escape_token(token));
        let remedy = self.case.setting(&self.source(), pointer.as_str().into());
        let cause = format!("{fact} Did you mean {}?", code(&pointer));
        Some(Diagnosis { cause, label: "Use that path".into(), remedy })
    }

    fn misspelled(&self) -> Option<Diagnosis> {
        let Some((token, later)) = self.fault.rest.split_first() else {
            let slashed = self.pointer().trim_start_matches(['$', '.']).replace(['.', '['], "/").replace(']', "");
            let is_dotted = self.fault.miss == Miss::Syntax && !self.pointer().contains('/');
            let remedy = if is_dotted { self.case.setting(&self.source(), format!("/{slashed}").into()) } else { None };
            return Some(Diagnosis { cause: String::new(), label: "Write it with slashes".into(), remedy });
        };
        let is_field = self.case.member(&self.fault.reached).shape.field_names().contains(&token.as_str());
        let meant = match &self.fault.miss {
            Miss::NoKey(keys) if !is_field => nearest(token, keys.iter().map(String::as_str))?.to_owned(),
            Miss::NotAnIndex { .. } => {
                let list = items_of(self.fault.reached.get(self.case.before())?);
                list.iter().position(|entry| entry["name"] == **token)?.to_string()
            }
            _ => return None,
        };
        let remedy = self.with_rest(&[std::slice::from_ref(&meant), later].concat());
        Some(Diagnosis {
            cause: format!("Did you mean {}?", code(&meant)), label: format!("Use “{meant}”"), remedy
        })
    }

    fn missing_parent(&self) -> Option<Diagnosis> {
        let reached = &self.fault.reached;
        let rest = &self.fault.rest[..];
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
        if inner.len() >= MAX_DEPTH {
            return None;
        }
        let value = inner.iter().rev().fold(self.case.proposal.patch[self.index]["value"].clone(), wrap);
        let operation = Op::Add.at(parent.pointer(), Some(("value", value)));
        let cause = match inner {
            [] => "RFC 6902 lets `replace` change only what exists; `add` does both.".into(),
            _ => format!("A JSON Patch does not create missing parents, so {} must be added first.", code(missing)),
        };
        let remedy = self.case.setting(&Path::root().index(self.index), operation);
        Some(Diagnosis { cause, label: format!("Add “{missing}” itself"), remedy })
    }

    fn already_gone(&self) -> Option<Diagnosis> {
        if !matches!((&self.fault.miss, self.fault.op), (Miss::NoKey(_), Op::Remove)) {
            return None;
        }
        let cause =
            "`remove` fails on what is gone already, so it cannot be repeated; null in a merge patch can.".into();
        if items_of(&self.case.proposal.patch).len() > 1 {
            let without = |patch: &mut Value| take(patch, &Path::root().index(self.index)).map(drop);
            let remedy = self.case.edited(&Path::root(), &without);
            return Some(Diagnosis { cause, label: "Drop this operation".into(), remedy });
        }
        let remedy = self.null_at_path().and_then(|patch| self.case.with_patch(PatchType::Merge, patch));
        Some(Diagnosis { cause, label: "Use a merge patch".into(), remedy })
    }

    /// The merge patch that removes what the path names. None if the path leads through a list.
    fn null_at_path(&self) -> Option<Value> {
        let mut path = self.fault.reached.clone();
        path.0.extend(self.fault.rest.iter().take(MAX_DEPTH / 2).cloned().map(Step::Key));
        let nest = |inner: Value, step: &Step| match step {
            Step::Key(key) if key.parse::<i64>().is_err() => Some(Value::from_iter([(key, inner)])),
            _ => None,
        };
        path.0.iter().rev().try_fold(Value::Null, nest)
    }
}

#[derive(Default)]
struct Diagnosis {
    /// A sentence, or nothing.
    cause: String,
    /// Of the remedy.
    label: String,
    remedy: Option<Proposal>,
}
