//! All the kinds of one cluster.

use super::kind::{Kind, in_group};
use crate::schema::api_version::group_of;
use crate::value::{Value, text_of};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Kinds {
    /// In the order in which kubectl resolves an ambiguous word.
    list: Vec<Arc<Kind>>,
    /// By qualified name.
    positions: HashMap<String, usize>,
}

impl FromIterator<Arc<Kind>> for Kinds {
    fn from_iter<I: IntoIterator<Item = Arc<Kind>>>(list: I) -> Self {
        let mut kinds = Self::default();
        for kind in list {
            kinds.define(kind);
        }
        kinds
    }
}

impl Kinds {
    /// A custom kind replaces an earlier one of its name. A built-in kind stays.
    pub fn define(&mut self, kind: impl Into<Arc<Kind>>) {
        let kind = kind.into();
        match self.positions.get(&kind.qualified).and_then(|position| self.list.get_mut(*position)) {
            Some(known) if known.definition.is_some() => *known = kind,
            Some(_) => {}
            None => {
                self.positions.insert(kind.qualified.clone(), self.list.len());
                self.list.push(kind);
            }
        }
    }

    pub fn find(&self, (group, name): (&str, &str)) -> Option<&Arc<Kind>> {
        self.list.get(*self.positions.get(&in_group(name, group))?)
    }

    pub fn of(&self, value: &Value) -> Option<&Arc<Kind>> {
        self.find((group_of(text_of(&value["apiVersion"])), text_of(&value["kind"])))
    }

    /// kubectl and the garbage collector also know each kind in lower case.
    pub fn of_owner(&self, reference: &Value) -> Option<&Arc<Kind>> {
        let exact = self.of(reference);
        let name = text_of(&reference["kind"]);
        if exact.is_some() || name.contains(char::is_uppercase) {
            return exact;
        }
        let group = group_of(text_of(&reference["apiVersion"]));
        self.iter().find(|kind| kind.name.eq_ignore_ascii_case(name) && kind.group() == group)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.list.iter()
    }

    /// The kinds that a word on a command line stands for: one, none, or those of a category such as `all`.
    pub fn named(&self, word: &str) -> Vec<Arc<Kind>> {
        if self.is_category(word) {
            return self.iter().filter(|kind| kind.is_in(word)).cloned().collect();
        }
        Vec::from_iter(self.iter().find(|kind| kind.answers_to(word)).map(|kind| kind.as_named(word)))
    }

    pub fn is_category(&self, word: &str) -> bool {
        self.iter().any(|kind| kind.is_in(word))
    }

    /// The shortest everyday word that kubectl resolves to this kind.
    pub fn word_for(&self, kind: &Kind) -> String {
        let plain = kind.name.to_ascii_lowercase();
        let resolves = self.named(&plain).first().is_some_and(|found| found.qualified == kind.qualified);
        if resolves { plain } else { kind.resource() }
    }
}
