//! What a rule looks at, and how much work it may do.

use super::finding::Finding;
use crate::explain::attempt::{Proposal, Subject};
use crate::explain::origin::Origin;
use crate::patch::{Difference, Effect, Event, Place, Turn, differences, entry_key};
use crate::report::PatchType;
use crate::schema::kinds::is_kind;
use crate::schema::{Member, Shape, Type, group_of};
use crate::server::kinds::{KindRules, rules_of};
use crate::server::{AdjustmentKind, Answer};
use crate::value::{Path, Step, Value, entries_of, items_of, text_of};
use std::cell::{Cell, OnceCell};

/// More of one kind teaches nothing new.
pub const MAX_PER_RULE: usize = 5;
/// Judging an event can take a pass over its list, so a huge patch is judged by its first ones.
pub const MAX_JUDGED: usize = 40;

pub struct Case<'a> {
    pub subject: &'a Subject<'a>,
    pub proposal: &'a Proposal,
    pub answer: &'a Answer,
    pub origin: &'a Origin<'a>,
    pub budget: &'a Budget,
    pub changes: OnceCell<Vec<Difference<'a>>>,
}

/// What the advice on one answer has spent. A trial costs as much as the request did, so a large request gets few.
#[derive(Default)]
pub struct Budget {
    allowed_trials: OnceCell<usize>,
    trials: Cell<usize>,
    rewrites: Cell<usize>,
}

/// The values that all the trials of one answer may pass over, between these bounds on their number.
const VALUES_TRIED: usize = 6000;
const MIN_TRIALS: usize = 2;
const MAX_TRIALS: usize = 24;
/// Each rewritten patch is a copy, and most are never tried.
const REWRITES_PER_TRIAL: usize = 2;

fn count_values(value: &Value) -> usize {
    let children = entries_of(value).map(|(_, member)| member).chain(items_of(value));
    1 + children.map(count_values).sum::<usize>()
}

impl<'a> Case<'a> {
    fn allowed_trials(&self) -> usize {
        let size = || count_values(self.subject.document) + count_values(&self.proposal.patch);
        *self.budget.allowed_trials.get_or_init(|| (VALUES_TRIED / size()).clamp(MIN_TRIALS, MAX_TRIALS))
    }

    /// None once the budget is spent.
    pub fn try_on(&self, subject: &Subject, proposal: &Proposal) -> Option<Answer> {
        let spent = self.budget.trials.get();
        if spent >= self.allowed_trials() {
            return None;
        }
        self.budget.trials.set(spent + 1);
        Some(subject.answer(proposal))
    }

    /// Asked before each copy of the patch or the document. False once the copy could no longer be tried.
    pub fn may_rewrite(&self) -> bool {
        let allowed = self.allowed_trials();
        let spent = self.budget.rewrites.get();
        self.budget.rewrites.set(spent + 1);
        spent < REWRITES_PER_TRIAL * allowed && self.budget.trials.get() < allowed
    }

    /// What a server-side apply removed because its manager no longer sends it.
    pub fn pruned(&self) -> &'a [Path] {
        self.answer.applied.as_ref().map_or(&[], |applied| &applied.pruned)
    }

    pub fn before(&self) -> &'a Value {
        &self.answer.before
    }

    /// The object that the request asks for, before the server has its say.
    pub fn merged(&self) -> Option<&'a Value> {
        self.answer.merged.as_ref().or(self.manifest()).or(self.answer.object())
    }

    pub fn manifest(&self) -> Option<&'a Value> {
        self.proposal.is_manifest().then_some(&self.proposal.patch)
    }

    pub fn kind(&self) -> &'a str {
        self.subject.document["kind"].as_str().unwrap_or("The document")
    }

    pub fn is_about(&self, kind: (&str, &str)) -> bool {
        is_kind(self.subject.document, kind)
    }

    pub fn rules(&self) -> &'static KindRules {
        rules_of(group_of(text_of(&self.subject.document["apiVersion"])), self.kind())
    }

    pub fn is(&self, patch_type: PatchType) -> bool {
        self.proposal.patch_type == patch_type
    }

    pub fn member(&self, path: &Path) -> Member<'a> {
        self.subject.shape.at(path)
    }

    /// Whether the schema has a free-form map of plain values at `path`.
    pub fn holds_scalars(&self, path: &Path) -> bool {
        match self.member(path).shape {
            Shape::Builtin(of) => matches!(of, Type::Map(_)),
            Shape::Custom { node, .. } => {
                node["additionalProperties"]["type"].as_str().is_some_and(|name| name != "object")
            }
            Shape::Unknown => false,
        }
    }

    /// What the request changes, or would have changed had it not been refused.
    pub fn changes(&self) -> &[Difference<'a>] {
        let outcome = self.answer.outcome();
        self.changes.get_or_init(|| {
            outcome.map_or(Vec::new(), |outcome| differences(self.before(), outcome, self.subject.shape))
        })
    }

    /// The first places at which the request writes a plain value, inside the maps that it adds too.
    pub fn changed_values(&self) -> Vec<Path> {
        let changes = self.changes().iter().take(MAX_JUDGED);
        let mut waiting: Vec<_> =
            changes.filter_map(|change| Some((change.new_path.clone(), change.new?))).rev().collect();
        let mut found = Vec::new();
        while found.len() < MAX_JUDGED {
            let Some((path, value)) = waiting.pop() else { break };
            waiting.extend(entries_of(value).take(MAX_JUDGED).map(|(key, member)| (path.key(key), member)));
            if !value.is_object() {
                found.push(path);
            }
        }
        found
    }

    /// What the typed patch did. The trace of a client-side apply is of a patch that nobody typed.
    pub fn events(&self) -> &'a [Event] {
        if self.proposal.is_manifest() { &[] } else { &self.answer.trace.events }
    }

    /// What `judge` finds in the events whose effect is `wanted`.
    pub fn judge_events(
        &self,
        wanted: fn(&Effect) -> bool,
        judge: fn(&Case, &Event) -> Option<Finding>,
    ) -> Vec<Finding> {
        let events = self.events().iter().filter(|event| wanted(&event.effect));
        events.take(MAX_JUDGED).filter_map(|event| judge(self, event)).take(MAX_PER_RULE).collect()
    }

    /// What `judge` finds at the places that the server adjusted in this way. Of a list's entries, one stands for all.
    pub fn judge_adjustments(&self, kind: AdjustmentKind, judge: fn(&Case, &Path) -> Option<Finding>) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut reported: Vec<&Path> = Vec::new();
        let mut judged = 0;
        for adjustment in self.answer.adjustments.iter().filter(|adjustment| adjustment.kind == kind) {
            if judged == MAX_JUDGED || findings.len() == MAX_PER_RULE {
                break;
            }
            if reported.iter().any(|path| are_alike(path, &adjustment.path)) {
                continue;
            }
            judged += 1;
            if let Some(finding) = judge(self, &adjustment.path) {
                findings.push(finding);
                reported.push(&adjustment.path);
            }
        }
        findings
    }

    /// The first key in the patch that is `wanted`.
    pub fn find_key(&self, wanted: fn(&str) -> bool) -> Option<Path> {
        find_key(&self.proposal.patch, wanted)
    }

    /// The part of the patch that is responsible for `path` in the merged document, or the nearest one.
    pub fn source_of(&self, path: &Path) -> Path {
        let merged = self.merged().unwrap_or(self.before());
        if let Some(manifest) = self.manifest() {
            return self.counterpart(path, merged, manifest);
        }
        let acts = |event: &&Event| !matches!(event.effect, Effect::Departed(_) | Effect::Ordered);
        let closest = self.events().iter().filter(acts).map(|event| (shared_depth(&event.place, path, merged), event));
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

    /// Where `path` in `one` is in `other`, with list entries found by key. A missing entry is past its list's end.
    pub fn counterpart(&self, path: &Path, mut one: &Value, mut other: &Value) -> Path {
        let mut found = Path::root();
        for step in &path.0 {
            let list = self.member(&found);
            let entry = step.child_of(one);
            let items = items_of(other);
            let next = match (step, entry_key(&list, entry)) {
                (Step::Index(index), Some(key)) => {
                    let agrees = |item: &Value, key: &str| {
                        item[key] == entry[key] || item[key].is_null() || entry[key].is_null()
                    };
                    let is_same =
                        |item: &Value| item[key] == entry[key] && list.identity.iter().all(|key| agrees(item, key));
                    let in_place = items.get(*index).is_some_and(is_same).then_some(*index);
                    Step::Index(in_place.or_else(|| items.iter().position(is_same)).unwrap_or(items.len()))
                }
                _ => step.clone(),
            };
            one = entry;
            other = next.child_of(other);
            found.0.push(next);
        }
        found
    }

    /// Whether the value at `path` in the merged document is there only because the request does not mention it.
    pub fn is_unsent(&self, path: &Path) -> bool {
        let source = self.source_of(path);
        let is_mere_neighbour = self.is(PatchType::Json) && source.0.len() < 2;
        let is_there = self.merged().is_some_and(|merged| path.get(merged).is_some());
        is_there && (is_mere_neighbour || source.get(&self.proposal.patch).is_none())
    }
}

/// Whether two paths differ in their indexes alone.
pub fn are_alike(a: &Path, b: &Path) -> bool {
    let agree = |(a, b): (&Step, &Step)| matches!((a, b), (Step::Index(_), Step::Index(_))) || a == b;
    a.0.len() == b.0.len() && a.0.iter().zip(&b.0).all(agree)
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

fn find_key(value: &Value, wanted: fn(&str) -> bool) -> Option<Path> {
    let under = |step: Step, inner: Path| Path([vec![step], inner.0].concat());
    let in_map = entries_of(value).find_map(|(key, member)| {
        let inner = if wanted(key) { Path::root() } else { find_key(member, wanted)? };
        Some(under(Step::Key(key.clone()), inner))
    });
    let mut items = items_of(value).iter().enumerate();
    in_map.or_else(|| items.find_map(|(index, item)| Some(under(Step::Index(index), find_key(item, wanted)?))))
}
