//! One step of a history: how each object stands, and which one is looked at.

use super::params;
use super::standing::Standing;
use crate::apiserver::{Key, Object, Reference, Store};
use crate::cluster::Cluster;
use crate::controllers::KUBELET;
use crate::page::comparison::Comparison;
use crate::report::Format;
use crate::scenario::{History, Script};
use crate::schema::kinds::POD;
use crate::server::verbs::delete::DeleteStrategy;
use crate::share::Params;
use crate::text;
use borsh::{BorshDeserialize, BorshSerialize};
use std::cell::RefCell;
use std::cmp::Reverse;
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

/// A history, and what was last worked out about one of its spans.
pub struct Playthrough {
    pub history: Rc<History>,
    /// The span's last step, and what is stuck then.
    stuck: RefCell<Option<(usize, Rc<[Key]>)>>,
}

impl Playthrough {
    pub fn new(start: &Cluster, scripts: &[Script]) -> Self {
        Self { history: Rc::new(History::new(start, scripts)), stuck: RefCell::default() }
    }

    fn stuck(&self, last: usize) -> Rc<[Key]> {
        let mut known = self.stuck.borrow_mut();
        known.take_if(|(other, _)| *other != last);
        known.get_or_insert_with(|| (last, self.history.stuck(last).into())).1.clone()
    }
}

#[derive(Clone)]
pub struct CurrentStep {
    pub history: Rc<History>,
    pub step: usize,
    /// The last step before the latest command, and the last one before the next.
    before_command: usize,
    pub end_of_command: usize,
    stuck: Rc<[Key]>,
    pub selected: Option<Key>,
    pub panel: Panel,
}

impl CurrentStep {
    pub fn new(playthrough: Rc<Playthrough>, params: &Params) -> Self {
        let history = playthrough.history.clone();
        let step = params::step(params, history.last_step());
        let span = history.span(step);
        let mut current = Self {
            before_command: span.start().saturating_sub(1),
            end_of_command: *span.end(),
            stuck: playthrough.stuck(*span.end()),
            selected: history.key_of(params.text("select")),
            panel: Panel::Yaml,
            history,
            step,
        };
        let asked_panel = params.text("panel");
        if current.selected.is_none() && asked_panel == Panel::Yaml.name() {
            current.selected = current.first_written(step);
        }
        if current.selected.is_none() {
            current.selected = current.default_selection();
        }
        let panels = current.panels();
        current.panel = panels.iter().copied().find(|panel| panel.name() == asked_panel).unwrap_or(panels[0]);
        current
    }

    fn first_written(&self, step: usize) -> Option<Key> {
        self.history.writes(step).first().map(|write| write.key)
    }

    /// What the reader most likely asks about: what was deleted and hangs, or else the biggest owner.
    fn default_selection(&self) -> Option<Key> {
        let history = &self.history;
        let store = history.end();
        let targets = |step| history.commands_until(step).iter().filter_map(|command| self.first_written(command.step));
        let is_terminating = |key: &Key| history.is_terminating(*key, self.step);
        let namespaces = store.keys().filter(|key| store.identity(*key).strategy == DeleteStrategy::Namespace);
        let hanging = targets(self.step).chain(namespaces).chain(self.stuck.iter().copied()).find(is_terminating);
        hanging
            .or_else(|| targets(self.step).next_back())
            .or_else(|| store.keys().find(is_terminating))
            .or_else(|| targets(history.last_step()).next())
            .or_else(|| biggest_owner(history.start()))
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

    pub fn nearest_version(&self, key: Key) -> Option<&Arc<Object>> {
        self.history.nearest_version(key, self.step)
    }

    pub fn standing(&self, key: Key) -> Standing {
        let mut earlier = self.history.versions(key, self.step).iter().filter_map(|version| version.object.as_ref());
        let Some(now) = self.object(key) else {
            return if earlier.next().is_none() { Standing::Unborn } else { Standing::Removed };
        };
        let before = self.history.object(key, self.before_command).filter(|before| before.uid == now.uid);
        if now.is_terminating() {
            // While the controllers still work on a deletion, its end is not given away.
            let has_had_time = self.step == self.end_of_command || before.is_some_and(|before| before.is_terminating());
            if has_had_time && self.stuck.binary_search(&key).is_ok() {
                return Standing::Stuck;
            }
            return if now.lifecycle.in_grace_period() { Standing::Stopping } else { Standing::Terminating };
        }
        let is_run = self.history.last_cluster().runs(&KUBELET) && self.history.end().identity(key).kind.is(POD);
        if is_run && !now.is_ready() && !now.is_ghost() && now.phase() != "Succeeded" {
            Standing::NotReady
        } else if before.is_none() {
            Standing::New
        } else if now.owners.is_empty() && earlier.any(|old| old.uid == now.uid && !old.owners.is_empty()) {
            Standing::Orphaned
        } else {
            Standing::Live
        }
    }

    /// How many of the objects stand each way, without the empty counts.
    pub fn tally(&self, keys: impl Iterator<Item = Key>) -> Vec<(Standing, usize)> {
        let mut counts = Standing::ALL.map(|standing| (standing, 0));
        for key in keys {
            counts[self.standing(key) as usize].1 += 1;
        }
        counts.into_iter().filter(|(_, count)| *count > 0).collect()
    }

    /// The names of the files that commands have written.
    pub fn files(&self) -> Vec<String> {
        self.history.session(self.step).written_files().map(|(name, _)| name).collect()
    }

    /// The same for all that is no ghost, or has been deleted all the same.
    pub fn summary(&self) -> Vec<(Standing, usize)> {
        let counts = |key: &Key| match self.object(*key) {
            Some(object) => object.is_given() || object.is_terminating(),
            None => self.standing(*key) == Standing::Removed,
        };
        self.tally(self.history.end().keys().filter(counts))
    }

    /// The object before and after this step, if the step changes it and leaves it stored.
    pub fn change(&self, key: Key) -> Option<Comparison> {
        let before = self.history.object(key, self.step.checked_sub(1)?)?;
        let after = self.object(key)?;
        (!Arc::ptr_eq(before, after)).then(|| Comparison::of(&before.value(), &after.value(), Format::Yaml, &[]))
    }

    pub fn yaml(&self, key: Key) -> String {
        self.nearest_version(key).map(|object| text::write(&object.value(), Format::Yaml)).unwrap_or_default()
    }

    pub fn label(&self, key: Key) -> String {
        self.history.end().label(key)
    }

    /// The last step before the command that set off an object's deletion.
    pub fn before_deletion(&self, key: Key) -> Option<usize> {
        let is_live = |step: &usize| self.history.object(key, *step).is_some_and(|object| !object.is_terminating());
        self.history.commands_until(self.step).iter().rev().map(|command| command.step - 1).find(is_live)
    }

    pub fn name(&self, key: Key) -> Name {
        Name { id: self.history.end().identity(key).id.clone(), label: self.label(key) }
    }

    /// The stored objects that none of `named` refers to.
    pub fn possible_owners<'a>(&'a self, named: &'a [Reference]) -> impl Iterator<Item = (Key, &'a Object)> {
        let store = self.history.end();
        let candidate = move |key| {
            let object = self.object(key)?;
            let fits = store.identity(key).strategy != DeleteStrategy::Event
                && !object.is_implicit()
                && named.iter().all(|owner| owner.uid != object.uid);
            fits.then_some((key, &**object))
        };
        store.keys().filter_map(candidate).take(MAX_CANDIDATES)
    }
}

/// The pasted object that has no owner and the most below it. The count is cut short, for large pastes.
fn biggest_owner(store: &Store) -> Option<Key> {
    let size = |object: &Object| {
        if !object.owners.is_empty() {
            return 0;
        }
        let below = store.dependents(object).take(99).map(|(_, child)| 1 + store.dependents(child).take(9).count());
        1 + below.sum::<usize>()
    };
    let pasted = store.objects().filter(|(_, object)| !object.is_implicit());
    pasted.max_by_key(|(key, object)| (size(object), Reverse(*key))).map(|(key, _)| key)
}
