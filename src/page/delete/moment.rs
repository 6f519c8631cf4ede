//! One step of a history: how each object stands, and which one is looked at.

use super::history::History;
use crate::cluster::{Key, Object, Origin, Reference};
use crate::page::comparison::Comparison;
use crate::report::Format;
use crate::server::verbs::delete::DeleteStrategy;
use crate::share::Params;
use crate::text;
use borsh::{BorshDeserialize, BorshSerialize};
use std::rc::Rc;
use std::sync::Arc;

const MAX_CANDIDATES: usize = 300;

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Name {
    /// The value of `select` in a link.
    pub id: String,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Standing {
    Terminating,
    Live,
    /// Live, and it has lost all its owners.
    Orphaned,
    Removed,
    /// A later command creates it.
    Unborn,
}

impl Standing {
    /// The one that speaks for a group comes first.
    pub const ALL: [Self; 5] = [Self::Terminating, Self::Live, Self::Orphaned, Self::Removed, Self::Unborn];

    pub fn label(self) -> &'static str {
        match self {
            Self::Terminating => "Terminating",
            Self::Live => "live",
            Self::Orphaned => "orphaned",
            Self::Removed => "removed",
            Self::Unborn => "not created yet",
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Terminating => "terminating",
            Self::Unborn => "unborn",
            _ => self.label(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Panel {
    Why,
    Delete,
    Edit,
    Yaml,
}

impl Panel {
    /// The value of `panel` in a link.
    pub fn name(self) -> &'static str {
        match self {
            Self::Why => "why",
            Self::Delete => "delete",
            Self::Edit => "edit",
            Self::Yaml => "yaml",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Why => "Why is this still here?",
            Self::Delete => "Delete",
            Self::Edit => "Edit",
            Self::Yaml => "YAML",
        }
    }
}

#[derive(Clone)]
pub struct Moment {
    pub history: Rc<History>,
    pub step: usize,
    pub selected: Option<Key>,
    pub panel: Panel,
}

impl Moment {
    pub fn new(history: Rc<History>, params: &Params) -> Self {
        let step = super::step(params, history.last_step());
        let named = history.key_of(params.text("select"));
        let mut moment = Self { history, step, selected: None, panel: Panel::Yaml };
        let written = moment.history.writes(step).next().map(|write| write.key);
        let followed = written.filter(|_| params.text("panel") == Panel::Yaml.name());
        moment.selected = named.or(followed).or_else(|| moment.protagonist());
        let panels = moment.panels();
        moment.panel = *panels
            .iter()
            .find(|panel| panel.name() == params.text("panel"))
            .or(panels.first())
            .unwrap_or(&Panel::Yaml);
        moment
    }

    /// What the reader most likely asks about: what was deleted and hangs, or else the biggest owner.
    fn protagonist(&self) -> Option<Key> {
        let (history, store) = (&self.history, self.history.end());
        let targets = |step| history.commands(step).filter_map(|(_, effects)| Some(effects.first()?.write.key));
        let hanging = targets(self.step).chain(store.keys()).find(|key| self.standing(*key) == Standing::Terminating);
        let weight = |(key, object): (Key, &Arc<Object>)| {
            let below = history
                .start()
                .dependents(object)
                .map(|(_, dependent)| 1 + history.start().dependents(dependent).take(9).count());
            (if object.owners.is_empty() { 1 + below.take(99).sum::<usize>() } else { 0 }, std::cmp::Reverse(key))
        };
        let given = history.start().objects().filter(|(_, object)| object.origin != Origin::Implied);
        hanging
            .or_else(|| targets(self.step).next_back())
            .or_else(|| targets(history.last_step()).next())
            .or_else(|| given.map(weight).max().map(|(_, key)| key.0))
    }

    /// Those that apply to the selected object, the most useful first.
    pub fn panels(&self) -> &'static [Panel] {
        match self.selected.and_then(|key| self.object(key)) {
            Some(object) if object.is_terminating() => &[Panel::Why, Panel::Delete, Panel::Edit, Panel::Yaml],
            Some(_) => &[Panel::Delete, Panel::Edit, Panel::Yaml],
            None => &[Panel::Yaml],
        }
    }

    pub fn object(&self, key: Key) -> Option<&Arc<Object>> {
        self.history.object(key, self.step)
    }

    /// The object now, or else as it last was, or else as it will first be.
    pub fn likeness(&self, key: Key) -> Option<&Arc<Object>> {
        let last = self.history.versions(key, self.step).flatten().next_back();
        last.or_else(|| self.history.versions(key, usize::MAX).flatten().next())
    }

    pub fn standing(&self, key: Key) -> Standing {
        let mut earlier = self.history.versions(key, self.step).flatten();
        match self.object(key) {
            None if earlier.next().is_none() => Standing::Unborn,
            None => Standing::Removed,
            Some(object) if object.is_terminating() => Standing::Terminating,
            Some(now) if now.owners.is_empty() && earlier.any(|old| old.uid == now.uid && !old.owners.is_empty()) => {
                Standing::Orphaned
            }
            Some(_) => Standing::Live,
        }
    }

    /// How many of the objects stand each way, without the empty counts.
    pub fn tally(&self, keys: impl Iterator<Item = Key>) -> Vec<(Standing, usize)> {
        let mut counts = Standing::ALL.map(|standing| (standing, 0));
        keys.for_each(|key| counts[self.standing(key) as usize].1 += 1);
        counts.into_iter().filter(|(_, count)| *count > 0).collect()
    }

    /// The same for all that is no ghost, or has been deleted all the same.
    pub fn summary(&self) -> Vec<(Standing, usize)> {
        let counts = |key: &Key| match self.object(*key) {
            Some(object) => !object.is_ghost() || object.is_terminating(),
            None => self.standing(*key) == Standing::Removed,
        };
        self.tally(self.history.end().keys().filter(counts))
    }

    /// The object before and after this step, if the step changes it and leaves it stored.
    pub fn change(&self, key: Key) -> Option<Comparison> {
        let (before, after) = (self.history.object(key, self.step.checked_sub(1)?)?, self.object(key)?);
        (!Arc::ptr_eq(before, after)).then(|| Comparison::of(&before.value(), &after.value(), Format::Yaml, &[]))
    }

    pub fn yaml(&self, key: Key) -> String {
        self.likeness(key).map(|object| text::write(&object.value(), Format::Yaml)).unwrap_or_default()
    }

    pub fn label(&self, key: Key) -> String {
        self.history.end().label(key)
    }

    /// The last step before the command that set off an object's deletion.
    pub fn before_deletion(&self, key: Key) -> Option<usize> {
        let is_live = |step: &usize| self.history.object(key, *step).is_some_and(|object| !object.is_terminating());
        (0..self.step).rev().find(|step| self.history.is_command(step + 1) && is_live(step))
    }

    pub fn name(&self, key: Key) -> Name {
        Name { id: self.history.end().identity(key).id.clone(), label: self.label(key) }
    }

    /// The stored objects that none of `named` refers to.
    pub fn possible_owners<'a>(&'a self, named: &'a [Reference]) -> impl Iterator<Item = (Key, &'a Object)> {
        let store = self.history.end();
        let candidate = move |key| {
            let object = self.object(key).filter(|_| store.identity(key).kind.strategy != DeleteStrategy::Event)?;
            let fits = object.origin != Origin::Implied && named.iter().all(|owner| owner.uid != object.uid);
            fits.then_some((key, &**object))
        };
        store.keys().filter_map(candidate).take(MAX_CANDIDATES)
    }
}
