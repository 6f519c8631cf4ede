//! Which fields a write changes, as ownership counts them.

use super::element::{Part, parts};
use super::field_set::FieldSet;
use crate::schema::Layout;
use crate::value::{Value, equal};

#[derive(Default)]
pub struct FieldChanges {
    /// Added, or given another value.
    pub set: FieldSet,
    pub removed: FieldSet,
}

impl FieldChanges {
    pub fn between(old: &Value, new: &Value, layout: Layout) -> Self {
        Self::of_values(Some(old), Some(new), layout)
    }

    fn of_values(old: Option<&Value>, new: Option<&Value>, layout: Layout) -> Self {
        let mut changes = Self::default();
        if old.zip(new).is_some_and(|(old, new)| equal(old, new)) {
            return changes;
        }
        let [was, now] = [old, new].map(|side| {
            let mut parts = side.map_or_else(Vec::new, |value| parts(value, layout));
            parts.sort_unstable_by(|a, b| (&a.element, a.position).cmp(&(&b.element, b.position)));
            parts
        });
        let mut was = &was[..];
        let mut now = &now[..];
        let is_opened = |side: Option<&Value>| side.is_some_and(|value| value.is_null() || layout.is_granular(value));
        changes.removed.is_member = new.is_none();
        changes.set.is_member =
            new.is_some() && (was.is_empty() && now.is_empty() || !is_opened(old) || !is_opened(new));
        while let Some(element) = was.first().into_iter().chain(now.first()).map(|part| &part.element).min() {
            let Self { set, removed } = Self::of_parts(take(&mut was, element), take(&mut now, element));
            changes.set.put(element, set);
            changes.removed.put(element, removed);
        }
        changes
    }

    /// Several entries with one key count as a single value, which is not the same as any one entry.
    fn of_parts(old: &[Part], new: &[Part]) -> Self {
        if old.len() > 1 && new.len() > 1 {
            let is_same = old.len() == new.len() && old.iter().zip(new).all(|(old, new)| equal(old.value, new.value));
            return Self { set: if is_same { FieldSet::default() } else { FieldSet::member() }, ..Self::default() };
        }
        let was = if let [only] = old { Some(only) } else { None };
        let now = if let [only] = new { Some(only) } else { None };
        let mut changes = was.or(now).map_or_else(Self::default, |part| {
            Self::of_values(was.map(|part| part.value), now.map(|part| part.value), part.layout)
        });
        changes.removed.is_member |= old.len() > 1;
        changes.set.is_member |= new.len() > 1;
        changes
    }
}

/// Splits off the leading parts that have this element.
fn take<'a, 'v, 's>(parts: &mut &'a [Part<'v, 's>], element: &str) -> &'a [Part<'v, 's>] {
    let taken;
    (taken, *parts) = parts.split_at(parts.iter().take_while(|part| part.element == element).count());
    taken
}
