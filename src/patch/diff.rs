//! Where two documents differ, with list entries followed by key rather than by index.

use crate::patch::{Alignment, Place, Turn, entry_key};
use crate::schema::{Member, Shape};
use crate::value::{Path, Step, Value, equal};

/// What happened to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// It was not there before.
    Added,
    /// It is gone.
    Removed,
    /// It has another value.
    Changed,
    /// It has another place in its list.
    Moved,
}

#[derive(Clone, Debug)]
pub struct Difference<'v> {
    pub kind: ChangeKind,
    pub place: Place,
    /// Where the value was, or would have been.
    pub old_path: Path,
    /// Where it is, or would be.
    pub new_path: Path,
    pub old: Option<&'v Value>,
    pub new: Option<&'v Value>,
}

impl Difference<'_> {
    /// Where the value can be found: in the old document if it was removed, else in the new one.
    pub fn path(&self) -> &Path {
        if self.kind == ChangeKind::Removed { &self.old_path } else { &self.new_path }
    }
}

pub fn differences<'v>(old: &'v Value, new: &'v Value, shape: Shape) -> Vec<Difference<'v>> {
    within(old, new, &Member { shape, ..Member::default() })
}

/// For two values that `member` describes. Places and paths start at those values.
pub fn within<'v>(old: &'v Value, new: &'v Value, member: &Member) -> Vec<Difference<'v>> {
    let mut walk = Walk::default();
    walk.value(Some(old), Some(new), member);
    walk.found
}

#[derive(Default)]
struct Walk<'v> {
    found: Vec<Difference<'v>>,
    place: Place,
    old_path: Path,
    new_path: Path,
}

impl<'v> Walk<'v> {
    fn value(&mut self, old: Option<&'v Value>, new: Option<&'v Value>, member: &Member) {
        match (old, new) {
            (Some(Value::Object(old)), Some(Value::Object(new))) => {
                let gone = old.keys().filter(|key| !new.contains_key(*key));
                for key in new.keys().chain(gone) {
                    let was = old.get(key);
                    let now = new.get(key);
                    if !was.zip(now).is_some_and(|(was, now)| equal(was, now)) {
                        self.enter(Turn::Key(key.clone()), Step::Key(key.clone()), Step::Key(key.clone()));
                        self.value(was, now, &member.shape.member(key).unwrap_or_default());
                        self.leave();
                    }
                }
            }
            (Some(Value::Array(old)), Some(Value::Array(new))) => self.list(old, new, member),
            (Some(was), Some(now)) if equal(was, now) => {}
            (None, _) => self.note(ChangeKind::Added, old, new),
            (_, None) => self.note(ChangeKind::Removed, old, new),
            _ => self.note(ChangeKind::Changed, old, new),
        }
    }

    fn list(&mut self, old: &'v [Value], new: &'v [Value], member: &Member) {
        let alignment = Alignment::of(old, new, member);
        let item = Member { shape: member.shape.item(), ..Member::default() };
        let turn_to = |entry: &Value, index| Turn::to_item(entry, index, entry_key(member, entry));
        for (to, (now, moved)) in new.iter().zip(alignment.moved()).enumerate() {
            let from = alignment.sources[to];
            let was = from.map(|from| &old[from]);
            if moved || !was.is_some_and(|was| equal(was, now)) {
                self.enter(turn_to(now, to), Step::Index(from.unwrap_or(to)), Step::Index(to));
                if moved {
                    self.note(ChangeKind::Moved, was, Some(now));
                }
                self.value(was, Some(now), &item);
                self.leave();
            }
        }
        for from in alignment.dropped() {
            self.enter(turn_to(&old[from], from), Step::Index(from), Step::Index(from));
            self.note(ChangeKind::Removed, Some(&old[from]), None);
            self.leave();
        }
    }

    fn enter(&mut self, turn: Turn, old: Step, new: Step) {
        self.place.0.push(turn);
        self.old_path.0.push(old);
        self.new_path.0.push(new);
    }

    fn leave(&mut self) {
        self.place.0.pop();
        self.old_path.0.pop();
        self.new_path.0.pop();
    }

    fn note(&mut self, kind: ChangeKind, old: Option<&'v Value>, new: Option<&'v Value>) {
        let place = self.place.clone();
        let old_path = self.old_path.clone();
        let new_path = self.new_path.clone();
        self.found.push(Difference { kind, place, old_path, new_path, old, new });
    }
}
