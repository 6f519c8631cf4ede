//! What a rule looks at, what it reports, and the ways in which it can rewrite a patch.

use super::MAX_PER_RULE;
use crate::explain::attempt::{Attempt, Proposal, Subject};
use crate::patch::{self, Effect, Event, Guards, Op, Place, Turn};
use crate::report::PatchType;
use crate::schema::Member;
use crate::server::AdjustmentKind;
use crate::text;
use crate::value::{Path, Step, Value};

pub struct Case<'a> {
    pub subject: &'a Subject<'a>,
    pub proposal: &'a Proposal,
    pub attempt: &'a Attempt<'a>,
    /// The user's own text of the patch.
    pub typed: &'a str,
}

pub struct Finding {
    pub message: String,
    /// In the patch.
    pub source: Path,
    /// In the document.
    pub path: Option<Path>,
    /// Labelled, best first.
    pub remedies: Vec<(String, Proposal)>,
}

impl Finding {
    pub fn new(message: impl Into<String>, source: &Path) -> Self {
        Self { message: message.into(), source: source.clone(), path: None, remedies: Vec::new() }
    }

    pub fn at(self, path: impl Into<Option<Path>>) -> Self {
        Self { path: path.into(), ..self }
    }

    pub fn remedy(mut self, label: impl Into<String>, proposal: Option<Proposal>) -> Self {
        self.remedies.extend(proposal.map(|proposal| (label.into(), proposal)));
        self
    }
}

/// Judging an event can take a pass over its list, so a huge patch is judged by its first ones.
const MAX_EVENTS_JUDGED: usize = 40;
const MAX_WORDS_SEARCHED: usize = 2000;

impl<'a> Case<'a> {
    pub fn before(&self) -> &'a Value {
        &self.attempt.before
    }

    pub fn is(&self, patch_type: PatchType) -> bool {
        self.proposal.patch_type == patch_type
    }

    pub fn member(&self, path: &Path) -> Member<'a> {
        self.subject.shape.at(path)
    }

    /// What `judge` finds in the events whose effect is `wanted`.
    pub fn judge_events(
        &self,
        wanted: fn(&Effect) -> bool,
        judge: fn(&Case, &Event) -> Option<Finding>,
    ) -> Vec<Finding> {
        let events = self.attempt.trace.events.iter().filter(|event| wanted(&event.effect));
        events.take(MAX_EVENTS_JUDGED).filter_map(|event| judge(self, event)).take(MAX_PER_RULE).collect()
    }

    /// What `judge` finds at the places that the server adjusted in this way.
    pub fn judge_adjustments(&self, kind: AdjustmentKind, judge: fn(&Case, &Path) -> Option<Finding>) -> Vec<Finding> {
        let adjusted = self.attempt.server.adjustments.iter().filter(|it| it.kind == kind);
        adjusted.take(MAX_EVENTS_JUDGED).filter_map(|it| judge(self, &it.path)).take(MAX_PER_RULE).collect()
    }

    /// The part of the patch that is responsible for `path` in the merged document, or the nearest one.
    pub fn source_of(&self, path: &Path) -> Path {
        let merged = self.attempt.merged().unwrap_or(self.before());
        let acts = |event: &&Event| !matches!(event.effect, Effect::Departed(_) | Effect::Ordered);
        let events = self.attempt.trace.events.iter().filter(acts);
        let closest = events.map(|event| (shared_depth(&event.place, path, merged), event));
        let Some((depth, event)) = closest.max_by_key(|(depth, event)| (*depth, *depth == event.place.0.len())) else {
            return Path::root();
        };
        let mut source = event.source.clone();
        if !self.is(PatchType::Json) {
            source.0.truncate(depth);
        } else if depth == event.place.0.len() {
            source = source.key("value");
        } else {
            return source;
        }
        source.0.extend_from_slice(&path.0[depth..]);
        source
    }

    /// How the user spelled the number or boolean at `source`: `1.10` and `no` do not survive being read.
    pub fn spelling(&self, source: &Path) -> Option<&'a str> {
        let value = source.get(&self.proposal.patch)?;
        let line = self.typed.lines().nth(text::line_of(self.typed, 0, source)? - 1)?;
        let reads_as_value = |word: &&str| text::read_value(word).is_ok_and(|it| it.documents.first() == Some(value));
        let words = line.split([' ', '\t', ',', ':', '[', ']', '{', '}']).filter(|word| !word.is_empty());
        let mut spellings = words.take(MAX_WORDS_SEARCHED).filter(reads_as_value);
        let first = spellings.next()?;
        spellings.all(|other| other == first).then_some(first)
    }

    pub fn with_type(&self, patch_type: PatchType) -> Option<Proposal> {
        (!self.is(patch_type)).then(|| Proposal { patch_type, ..self.proposal.clone() })
    }

    pub fn with_patch(&self, patch_type: PatchType, patch: Value) -> Option<Proposal> {
        Some(Proposal { patch_type, patch, subresource: self.proposal.subresource })
    }

    /// The user's patch, after `edit` has changed the part at `source`.
    pub fn edited(&self, source: &Path, edit: &dyn Fn(&mut Value) -> Option<()>) -> Option<Proposal> {
        let mut proposal = self.proposal.clone();
        edit(source.get_mut(&mut proposal.patch)?)?;
        Some(proposal)
    }

    /// The user's patch with `value` at `source`.
    pub fn setting(&self, source: &Path, value: Value) -> Option<Proposal> {
        self.edited(&Path::root(), &|patch| source.put(patch, value.clone()))
    }

    /// The user's patch, made to remove `path` from the merged document as well.
    pub fn removing(&self, path: &Path) -> Option<Proposal> {
        if !self.is(PatchType::Json) {
            return self.setting(&self.source_of(path), Value::Null);
        }
        self.edited(&Path::root(), &|patch| {
            patch.as_array_mut()?.push(Op::Remove.at(path.pointer(), None));
            Some(())
        })
    }

    /// A JSON Patch that gives the merged document, as `edit` would have it.
    pub fn reaching(&self, edit: &dyn Fn(&mut Value) -> Option<()>) -> Option<Proposal> {
        let mut intended = self.attempt.merged()?.clone();
        edit(&mut intended)?;
        self.with_patch(PatchType::Json, patch::create_json(self.before(), &intended, self.subject.shape, Guards::Test))
    }

    /// As [`Self::reaching`], with `value` at `place`.
    pub fn reaching_value(&self, place: &Place, value: Value) -> Option<Proposal> {
        self.reaching(&|intended| place.resolve(intended)?.put(intended, value.clone()))
    }
}

/// How many steps of `path` lead the same way as `place`.
fn shared_depth(place: &Place, path: &Path, document: &Value) -> usize {
    let mut here = document;
    let agrees = |(turn, step): &(&Turn, &Step)| {
        here = step.child_of(here);
        match (turn, step) {
            (Turn::Key(a), Step::Key(b)) => a == b,
            (Turn::Index(a), Step::Index(b)) => a == b,
            (Turn::Entry { key, value }, Step::Index(_)) => here[key] == **value,
            _ => false,
        }
    };
    place.0.iter().zip(&path.0).take_while(agrees).count()
}

/// Moves the field at `from` to `to`, laying it over whatever is there, and drops the maps that this leaves empty.
pub fn relocate(root: &mut Value, from: &Path, to: &Path, lay_over: fn(&mut Value, &Value)) -> Option<()> {
    let take =
        |root: &mut Value, path: &Path| path.parent()?.get_mut(root)?.as_object_mut()?.shift_remove(path.field()?);
    let value = take(root, from)?;
    match to.get_mut(root) {
        Some(existing) => lay_over(existing, &value),
        None => to.put(root, value)?,
    }
    for parent in std::iter::successors(from.parent(), Path::parent) {
        let is_empty = parent.get(root)?.as_object().is_some_and(|map| map.is_empty());
        if !is_empty || !matches!(parent.0.last(), Some(Step::Key(_))) {
            break;
        }
        take(root, &parent);
    }
    Some(())
}

/// Lays `new` over `old` and loses nothing: maps merge, entries merge by name, and other items are appended.
pub fn overlay(old: &mut Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            new.iter().for_each(|(key, value)| overlay(old.entry(key).or_insert(Value::Null), value));
        }
        (Value::Array(old), Value::Array(new)) => {
            let alignment = patch::Alignment::by_identity(old, new, &Member::default());
            for (item, source) in new.iter().zip(alignment.sources) {
                match source {
                    Some(from) => overlay(&mut old[from], item),
                    None => old.push(item.clone()),
                }
            }
        }
        (old, new) => *old = new.clone(),
    }
}
