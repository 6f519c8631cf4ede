//! Puts values together for both readers: the depth limit, repeated keys, numbers, and places.

use super::lines::excerpt;
use super::notes::Notes;
use super::stop::Stop;
use crate::value::{MAX_DEPTH, Map, Value};

/// What a text is read as. kubectl has one set of rules for manifests and another for patches.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Manifests,
    Outputs,
    AnyValue,
    Patch,
}

/// Children wait on shared stacks until their parent closes, so each list and map is allocated once, at its size.
pub struct Builder {
    pub purpose: Purpose,
    pub notes: Notes,
    /// Whether each value is stored with its offset, as `[offset, value]`, and each number as it was typed.
    pub marks_places: bool,
    depth: usize,
    items: Vec<Value>,
    entries: Vec<Entry>,
}

struct Entry {
    key: String,
    value: Value,
    offset: usize,
    /// It came through `<<`, where overriding is the point.
    inherited: bool,
}

/// A list that is being read.
pub struct OpenList(usize);
/// A map that is being read.
pub struct OpenMap(usize);

impl Builder {
    pub fn new(purpose: Purpose) -> Self {
        let (items, entries) = Default::default();
        Self { purpose, notes: Notes::default(), marks_places: false, depth: 0, items, entries }
    }

    pub fn marking(purpose: Purpose) -> Self {
        Self { marks_places: true, ..Self::new(purpose) }
    }

    /// Drops what a reader that failed has left half built since `offset`.
    pub fn restart(&mut self, offset: usize) {
        let notes = std::mem::take(&mut self.notes).before(offset);
        *self = Self { marks_places: self.marks_places, notes, ..Self::new(self.purpose) };
    }

    pub fn mark(&self, offset: usize, value: Value) -> Value {
        if self.marks_places { Value::Array(vec![offset.into(), value]) } else { value }
    }

    /// A list item or map value without its mark.
    pub fn unmarked(&self, child: Value) -> Value {
        match child {
            Value::Array(mut pair) if self.marks_places => pair.pop().unwrap_or_default(),
            child => child,
        }
    }

    /// Checks that a value that is already built fits at the current depth.
    pub fn check_room(&self, offset: usize, value: &Value) -> Result<(), Stop> {
        let levels = crate::value::depth(value);
        self.check_depth(offset, if self.marks_places { levels / 2 } else { levels })
    }

    fn check_depth(&self, offset: usize, levels: usize) -> Result<(), Stop> {
        if self.depth + levels <= MAX_DEPTH {
            return Ok(());
        }
        Err(Stop::limit(offset, &format!("Lists and maps are nested deeper than the limit of {MAX_DEPTH} levels.")))
    }

    pub fn open_list(&mut self, offset: usize) -> Result<OpenList, Stop> {
        self.check_depth(offset, 1)?;
        self.depth += 1;
        Ok(OpenList(self.items.len()))
    }

    pub fn item(&mut self, offset: usize, value: Value) {
        self.items.push(self.mark(offset, value));
    }

    pub fn close_list(&mut self, list: OpenList) -> Value {
        self.depth -= 1;
        Value::Array(self.items.drain(list.0..).collect())
    }

    pub fn open_map(&mut self, offset: usize) -> Result<OpenMap, Stop> {
        self.check_depth(offset, 1)?;
        self.depth += 1;
        Ok(OpenMap(self.entries.len()))
    }

    pub fn entry(&mut self, offset: usize, key: String, value: Value) {
        self.entries.push(Entry { key, value: self.mark(offset, value), offset, inherited: false });
    }

    pub fn inherit(&mut self, offset: usize, map: Map) {
        for (key, value) in map {
            self.entries.push(Entry { key, value, offset, inherited: true });
        }
    }

    pub fn close_map(&mut self, open: OpenMap) -> Value {
        self.depth -= 1;
        let mut map = Map::with_capacity(self.entries.len() - open.0);
        let mut repeats = Repeats { is_top_level: self.depth == 0, ..Repeats::default() };
        for Entry { key, value, offset, inherited } in self.entries.drain(open.0..) {
            match map.entry(key) {
                serde_json::map::Entry::Vacant(slot) => {
                    if inherited {
                        repeats.inherited.insert(slot.key().clone(), Value::Null);
                    }
                    slot.insert(value);
                }
                serde_json::map::Entry::Occupied(mut slot) => {
                    repeats.note(&mut self.notes, offset, slot.key(), inherited);
                    slot.insert(value);
                }
            }
        }
        Value::Object(map)
    }

    /// Kubernetes holds a whole number in 64 bits with a sign, and rounds a larger one.
    pub fn large_integer(&self, number: u64) -> Value {
        if self.purpose == Purpose::AnyValue { number.into() } else { (number as f64).into() }
    }
}

/// Decides which of one map's repeated keys deserve a note.
#[derive(Default)]
struct Repeats {
    is_top_level: bool,
    /// The keys that still hold a value from `<<`.
    inherited: Map,
    /// Once two objects have run together: the key that each of them starts with.
    first_key: Option<String>,
}

impl Repeats {
    fn note(&mut self, notes: &mut Notes, offset: usize, key: &str, is_inherited: bool) {
        let was_inherited = match is_inherited {
            true => self.inherited.insert(key.into(), Value::Null),
            false => self.inherited.swap_remove(key),
        };
        if was_inherited.is_some() {
            return;
        }
        if is_inherited {
            notes.add(offset, "duplicate-key", || {
                format!("`<<` overrides the `{}` above it. Put `<<` first in the map.", excerpt(key))
            });
        } else if self.is_top_level && matches!(key, "apiVersion" | "kind") {
            if self.first_key.get_or_insert_with(|| key.into()) == key {
                let message = "Another object starts here with no `---` line before it, so the two are merged into \
                               one and the later values win.";
                notes.add_always(offset, "objects-run-together", message.into());
            }
        } else if self.first_key.is_none() {
            notes.add(offset, "duplicate-key", || {
                format!("`{}` is a duplicate key: this value replaces the earlier one.", excerpt(key))
            });
        }
    }
}

/// The offset and the value of a child that [`Builder::marking`] built.
pub fn unmark(marked: &Value) -> Option<(usize, &Value)> {
    Some((usize::try_from(marked.get(0)?.as_u64()?).ok()?, marked.get(1)?))
}

/// A finite number after a trip through Go's JSON, which writes `1.0` as `1`.
pub fn whole_if_possible(number: f64) -> Value {
    let whole = (number.fract() == 0.0 && number.abs() < 1e19).then(|| number.to_string().parse::<i64>().ok());
    whole.flatten().map_or_else(|| number.into(), Value::from)
}

/// A number as Go writes it in JSON.
pub fn float_text(number: f64) -> String {
    match number.abs() {
        0.0 | 1e-6..1e21 => number.to_string(),
        ..1.0 => format!("{number:e}"),
        _ => format!("{number:e}").replace('e', "e+"),
    }
}
