//! A set of fields, as a tree. Each operation costs no more than the smaller of its two sets, or what it adds.

use super::element::{self, field_name, parts};
use crate::schema::Layout;
use crate::value::{Map, Value, type_name};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldSet {
    pub(super) is_member: bool,
    /// By element. None of them is empty.
    pub(super) children: BTreeMap<String, FieldSet>,
}

impl FieldSet {
    /// The fields that a manifest sets.
    pub fn of(value: &Value, layout: Layout) -> Self {
        let mut set = Self::default();
        for part in parts(value, layout) {
            let mut child = Self::of(part.value, part.layout);
            let is_bare = part.value.as_object().is_some_and(Map::is_empty);
            child.is_member = !part.is_named || is_bare || !part.layout.is_granular(part.value);
            // Entries that share a key count as one value.
            let is_repeat = set.children.contains_key(&part.element);
            set.put(part.element, if is_repeat { Self::member() } else { child });
        }
        set
    }

    /// The one field at `spec.replicas`.
    pub fn of_field(names: &str) -> Self {
        names.rsplit('.').fold(Self::member(), |child, name| {
            let mut parent = Self::default();
            parent.put(element::of_field(name), child);
            parent
        })
    }

    pub(super) fn member() -> Self {
        Self { is_member: true, ..Self::default() }
    }

    pub(super) fn put(&mut self, element: impl Into<String>, child: Self) {
        if !child.is_empty() {
            self.children.insert(element.into(), child);
        }
    }

    /// From a `fieldsV1`.
    pub fn read(fields: &Value) -> Result<Self, String> {
        let mut set = Self::default();
        match fields {
            Value::Null => {}
            Value::Object(map) => {
                for (text, fields) in map {
                    if text == "." {
                        set.is_member = true;
                    } else if let Some(element) = element::read(text)? {
                        let child = Self::read(fields)?;
                        set.put(element, if child.is_empty() { Self::member() } else { child });
                    }
                }
            }
            other => return Err(format!("expected a map, found {}", type_name(other))),
        }
        Ok(set)
    }

    /// As a `fieldsV1`, in the order in which kubectl prints it.
    pub fn to_value(&self) -> Value {
        let mut map = Map::with_capacity(self.children.len());
        if self.is_member && !self.children.is_empty() {
            map.insert(".".into(), Map::new().into());
        }
        for (element, child) in &self.children {
            map.insert(element.clone(), child.to_value());
        }
        map.into()
    }

    /// Each member as the server's messages spell it, in their order: a map's own members before those within them.
    pub fn spelt(&self) -> Vec<String> {
        let mut fields = Vec::new();
        self.spell_into("", &mut fields);
        fields
    }

    fn spell_into(&self, prefix: &str, fields: &mut Vec<String>) {
        let spelt = |element: &str| [prefix, &element::spell(element)].concat();
        fields.extend(self.children.iter().filter(|(_, child)| child.is_member).map(|(element, _)| spelt(element)));
        for (element, child) in &self.children {
            child.spell_into(&spelt(element), fields);
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.is_member && self.children.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        self.is_member |= other.is_member;
        for (element, child) in &other.children {
            self.children.entry(element.clone()).or_default().add(child);
        }
    }

    pub fn remove(&mut self, other: &Self) {
        self.is_member &= !other.is_member;
        for element in self.shared_elements(other) {
            if let (Some(mut ours), Some(theirs)) = (self.children.remove(&element), other.children.get(&element)) {
                ours.remove(theirs);
                self.put(element, ours);
            }
        }
    }

    pub fn without(mut self, other: &Self) -> Self {
        self.remove(other);
        self
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let mut both = Self { is_member: self.is_member && other.is_member, ..Self::default() };
        for element in self.shared_elements(other) {
            let child = self.children[&element].intersection(&other.children[&element]);
            both.put(element, child);
        }
        both
    }

    pub fn intersects(&self, other: &Self) -> bool {
        !self.intersection(other).is_empty()
    }

    fn shared_elements(&self, other: &Self) -> Vec<String> {
        let (few, many) = if self.children.len() < other.children.len() { (self, other) } else { (other, self) };
        few.children.keys().filter(|element| many.children.contains_key(*element)).cloned().collect()
    }

    /// Takes out the field at `metadata.labels`, and all that is in it.
    pub fn remove_within(&mut self, names: &str) {
        let (first, rest) = names.split_once('.').unwrap_or((names, ""));
        if let Some((element, mut child)) = self.children.remove_entry(&element::of_field(first))
            && !rest.is_empty()
        {
            child.remove_within(rest);
            self.put(element, child);
        }
    }

    /// Also counts as a member each field that the schema names and that has a member within it.
    pub(super) fn with_named_parents(mut self, layout: Layout) -> Self {
        for (element, child) in &mut self.children {
            let (layout, is_named) = descend(layout, element);
            *child = std::mem::take(child).with_named_parents(layout);
            child.is_member |= is_named;
        }
        self
    }

    /// Who owned a part of what the schema has since made atomic owns all of it.
    pub fn fit_to(&mut self, layout: Layout) {
        for (element, child) in self.children.iter_mut().filter(|(_, child)| !child.children.is_empty()) {
            match descend(layout, element).0 {
                layout if layout.is_atomic() => *child = Self::member(),
                layout => child.fit_to(layout),
            }
        }
    }
}

fn descend<'s>(layout: Layout<'s>, element: &str) -> (Layout<'s>, bool) {
    field_name(element).map_or((layout.item(), false), |name| layout.member(name).unwrap_or_default())
}
