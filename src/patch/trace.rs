//! What an algorithm did, as data. `explain` turns it into prose.

use crate::value::{Path, Step, Value};

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub events: Vec<Event>,
    /// What the `copy` operations of a JSON Patch duplicated, as compact JSON. The API server caps it.
    pub copied_bytes: usize,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub effect: Effect,
    /// Where in the document.
    pub place: Place,
    /// Which part of the patch asked for it.
    pub source: Path,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// A value was put where there was none, or over one that it cannot merge with.
    Set,
    /// A null in the patch removed the field.
    Removed,
    /// A null or a delete directive named something that is not there.
    NothingToRemove,
    /// The patch merged a map or a list that it left empty, which changes nothing.
    MergedNothing,
    /// A list took the place of another.
    ListReplaced,
    /// The field's own strategy is `replace`.
    MapReplaced,
    /// `$patch: replace`.
    ReplacedOnRequest,
    /// `$patch: delete` on a map.
    Emptied,
    /// A new map was left out, because it carries `$patch` and there is nothing to apply that to.
    Discarded,
    /// `$retainKeys` does not list the field.
    NotRetained,
    /// A list was merged, by key or as a set of values.
    ListMerged,
    /// The patch's entry was merged into the first of `candidates` entries with its key.
    EntryMatched {
        candidates: usize,
    },
    EntryAdded,
    EntriesDeleted {
        count: usize,
    },
    /// `$deleteFromPrimitiveList`.
    ValuesDeleted,
    /// One patch both adds and deletes a value. Kubernetes does the two in random order.
    Undecided,
    /// `$setElementOrder`.
    Ordered,
    /// One half of a JSON Patch operation that ran. `shifted` tells that later items of a list changed their index.
    Operation {
        op: Op,
        overwrote: bool,
        shifted: bool,
    },
    Departed(Departure),
}

/// A way in which Kubernetes accepts, or reads, what the RFCs do not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Departure {
    NegativeIndex,
    LooseIndex,
    NoLeadingSlash,
    LooseEscape,
    MissingValue,
    ReplacedMissingKey,
    ReadMissingKey,
    MovedIntoItself,
    RootNotReplaced,
    NullsDroppedInList,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Remove,
    Replace,
    Move,
    Copy,
    Test,
}

impl Op {
    pub const ALL: [Self; 6] = [Self::Add, Self::Remove, Self::Replace, Self::Move, Self::Copy, Self::Test];

    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Remove => "remove",
            Self::Replace => "replace",
            Self::Move => "move",
            Self::Copy => "copy",
            Self::Test => "test",
        }
    }

    /// This operation as a member of a JSON Patch. `argument` is its `value` or its `from`.
    pub fn at(self, pointer: String, argument: Option<(&str, Value)>) -> Value {
        let members = [("op", self.name().into()), ("path", pointer.into())].into_iter().chain(argument);
        Value::Object(members.map(|(name, value)| (name.into(), value)).collect())
    }
}

impl Trace {
    pub(super) fn note(&mut self, effect: Effect, at: &Cursor) {
        self.events.push(Event { effect, place: at.place.clone(), source: at.source.clone() });
    }
}

impl Event {
    /// The position of the JSON Patch operation behind this event.
    pub fn operation(&self) -> Option<usize> {
        match self.source.0.first()? {
            Step::Index(index) => Some(*index),
            Step::Key(_) => None,
        }
    }
}

/// A path that names list entries by key where it can, so that it holds before and after a patch reorders them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(pub Vec<Turn>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Key(String),
    Entry { key: String, value: Box<Value> },
    Index(usize),
}

impl Turn {
    /// Names an item by its `key` field if it has one, else by its index.
    pub fn to_item(item: &Value, index: usize, key: Option<&str>) -> Self {
        match key.and_then(|key| Some((key, item.get(key)?))) {
            Some((key, value)) => Self::Entry { key: key.into(), value: Box::new(value.clone()) },
            None => Self::Index(index),
        }
    }
}

impl Place {
    pub fn then(&self, turn: Turn) -> Self {
        Self(self.0.iter().cloned().chain([turn]).collect())
    }

    /// Where this is in `document`. Its last key need not exist.
    pub fn resolve(&self, document: &Value) -> Option<Path> {
        let mut here = document;
        let steps = self.0.iter().map(|turn| {
            let step = match turn {
                Turn::Key(key) => Step::Key(key.clone()),
                Turn::Index(index) => Step::Index(*index),
                Turn::Entry { key, value } => {
                    Step::Index(here.as_array()?.iter().position(|entry| entry[key] == **value)?)
                }
            };
            here = step.child_of(here);
            Some(step)
        });
        steps.collect::<Option<_>>().map(Path)
    }

    pub fn get<'a>(&self, document: &'a Value) -> Option<&'a Value> {
        self.resolve(document)?.get(document)
    }

    pub fn parent(&self) -> Self {
        Self(self.0.split_last().map_or_else(Vec::new, |(_, turns)| turns.to_vec()))
    }

    /// The innermost field name.
    pub fn field(&self) -> &str {
        let name = self.0.iter().rev().find_map(|turn| match turn {
            Turn::Key(key) => Some(key.as_str()),
            _ => None,
        });
        name.unwrap_or_default()
    }
}

/// A position in the document, and the matching one in the patch.
#[derive(Clone, Default)]
pub(super) struct Cursor {
    pub place: Place,
    pub source: Path,
}

impl Cursor {
    pub fn field(&self, name: &str) -> Self {
        self.field_through(name, name)
    }

    /// At the field `name`, which the patch addresses through the key `directive`.
    pub fn field_through(&self, name: &str, directive: &str) -> Self {
        Self { place: self.place.then(Turn::Key(name.into())), source: self.source.key(directive) }
    }

    pub fn entry(&self, item: &Value, index: usize, key: &str) -> Self {
        Self { place: self.place.then(Turn::to_item(item, index, Some(key))), source: self.source.index(index) }
    }
}
