//! What a click can change on an object, each with the command line that it stands for.

use super::current_step::{CurrentStep, Name};
use crate::apiserver::{Key, Object, Reference, Store};
use crate::scenario::lines::{self, Operation, Targets};
use crate::scenario::stuck::keeper_of;
use borsh::{BorshDeserialize, BorshSerialize};

const ENTRIES_LISTED: usize = 50;

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Move {
    pub label: String,
    pub line: String,
}

impl Move {
    pub(super) fn kubelet_stop(store: &Store, pods: &[Key]) -> Self {
        let lines: Vec<_> = pods.iter().map(|pod| lines::kubelet_delete(store.identity(*pod))).collect();
        Self { label: "Pretend that the containers have stopped".into(), line: lines.join("\n") }
    }
}

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Editing {
    pub finalizers: Vec<Finalizer>,
    pub owners: Vec<Owner>,
    /// The objects that could become owners, each with the line that makes it one.
    pub candidates: Vec<(Name, String)>,
    pub kubelet: Option<Move>,
    target: Targets,
}

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Finalizer {
    pub name: String,
    pub keeper: String,
    pub removal: Move,
}

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Owner {
    pub label: String,
    pub is_blocking: bool,
    pub flip_line: String,
    pub removal_line: String,
}

impl Editing {
    pub(super) fn of(current: &CurrentStep, key: Key, object: &Object) -> Self {
        let store = current.history.end();
        let target = Targets::of(store, &[key]);
        let label = if object.is_terminating() { "Pretend that its clean-up is done" } else { "Remove" };
        let finalizer = |name: &String| {
            let removal =
                Move { label: label.into(), line: Operation::drop_finalizer(object, name)?.line_for(&target) };
            Some(Finalizer { name: name.clone(), keeper: keeper_of(name).controller, removal })
        };
        let owner = |(index, owner): (usize, &Reference)| Owner {
            label: owner.label(),
            is_blocking: owner.blocking,
            flip_line: Operation::set_blocking(index, !owner.blocking).line_for(&target),
            removal_line: Operation::drop_owner(index).line_for(&target),
        };
        let candidate = |(other, owner): (Key, &Object)| {
            (current.name(other), Operation::add_owner(object, store.identity(other), &owner.uid).line_for(&target))
        };
        Self {
            finalizers: object.lifecycle.finalizers.iter().take(ENTRIES_LISTED).filter_map(finalizer).collect(),
            owners: object.owners.iter().take(ENTRIES_LISTED).enumerate().map(owner).collect(),
            candidates: current.possible_owners(&object.owners).map(candidate).collect(),
            kubelet: object.lifecycle.in_grace_period().then(|| Move::kubelet_stop(store, &[key])),
            target,
        }
    }

    /// `None` for no name, or for one that the object has already.
    pub fn line_to_add_finalizer(&self, name: &str) -> Option<String> {
        let name = name.trim();
        let is_new = !name.is_empty() && self.finalizers.iter().all(|finalizer| finalizer.name != name);
        is_new.then(|| Operation::add_finalizer(self.finalizers.is_empty(), name).line_for(&self.target))
    }
}
