//! What a created patch cannot say, and what it says more of than was edited.

use super::attempt::is_kubernetes_object;
use super::words::{describe_place, shown};
use crate::patch::{self, ChangeKind, Dialect, Difference, Effect, Place, Turn, differences};
use crate::report::{Advice, PatchType};
use crate::report::{code, count, listing};
use crate::schema::kinds::{SECRET, is_kind};
use crate::schema::{Shape, resource_of};
use crate::text::is_list;
use crate::value::{Value, entries_of, items_of};
use std::collections::HashSet;

const MAX_REMARKS: usize = 5;

/// Applies the patch, and reports wherever that does not give `modified`.
pub fn review_created(
    patch_type: PatchType,
    patch: &Value,
    (original, modified): (&Value, &Value),
    shape: Shape,
) -> Vec<Advice> {
    let dialect = if patch_type == PatchType::Json { Dialect::Rfc } else { Dialect::Kubernetes };
    let dialect = if original.get("kind").is_some() { dialect } else { Dialect::Rfc };
    let outcome = patch::apply(patch_type, original, patch, dialect, shape);
    let edit = Edit { patch_type, original, modified, shape };
    let mut advice = match &outcome.result {
        Ok(result) => {
            differences(result, modified, shape).iter().take(MAX_REMARKS).map(|miss| edit.missed(miss)).collect()
        }
        Err(error) => {
            let cause = edit.shared_key(&error.place).unwrap_or_else(|| format!("It fails with: {error}"));
            vec![Advice::warning(
                "patch-refused",
                format!("Kubernetes would refuse this patch. {cause} Use the JSON Patch."),
            )]
        }
    };
    advice.dedup_by(|a, b| a.message == b.message);
    let resent = outcome.trace.events.iter().filter(|event| event.effect == Effect::ListReplaced);
    advice.extend(resent.take(MAX_REMARKS).map(|event| edit.resent(&event.place)));
    advice.extend(edit.on_a_cluster());
    advice
}

pub fn is_custom(document: &Value) -> bool {
    is_kubernetes_object(document) && !is_list(document) && resource_of(document).is_none()
}

struct Edit<'a> {
    patch_type: PatchType,
    original: &'a Value,
    modified: &'a Value,
    shape: Shape<'a>,
}

impl Edit<'_> {
    /// The algorithm gives the edited text, but a cluster does not store the original as it was typed.
    fn on_a_cluster(&self) -> Option<Advice> {
        let (old, new) = (&self.original["stringData"], &self.modified["stringData"]);
        if is_list(self.original) {
            let message = "These are Lists, and a cluster patches one object at a time, so it takes no such patch. Give \
                           one item of each.";
            return Some(Advice::warning("patch-refused", message));
        } else if self.patch_type == PatchType::Strategic && is_custom(self.original) {
            let message =
                "A custom resource refuses a strategic patch with 415. Use the merge patch or the JSON Patch.";
            return Some(Advice::warning("patch-refused", message));
        } else if !is_kind(self.original, SECRET) || !old.is_object() || old == new {
            return None;
        }
        let is_dropped = |key: &&String| new.get(key).is_none() && self.modified["data"].get(key).is_none();
        let dropped: Vec<_> = entries_of(old).map(|(key, _)| key).filter(is_dropped).map(|key| code(key)).collect();
        let why = "A cluster stores `stringData` under `data`";
        match self.patch_type {
            PatchType::Json if new.is_object() || !dropped.is_empty() => Some(Advice::warning(
                "patch-refused",
                format!("{why}, so a path into it leads nowhere. Start from the Secret as `kubectl get` prints it."),
            )),
            _ if dropped.is_empty() => None,
            _ => Some(Advice::warning(
                "edit-missed",
                format!("{why}, so this patch does not remove {}. That takes a null under `data`.", listing(&dropped)),
            )),
        }
    }

    fn missed(&self, miss: &Difference) -> Advice {
        let (place, name) = (describe_place(&miss.place), self.patch_type.phrase().replacen('a', "A", 1));
        let cause = match (self.shared_key(&miss.place), miss.kind) {
            (Some(cause), _) => cause,
            _ if miss.new.is_some_and(Value::is_null) => {
                format!("{name} cannot set {place} to null: there, null means remove.")
            }
            (_, ChangeKind::Moved) => format!("This patch does not put {place} in its new position."),
            _ => format!("{name} cannot express the edit at {place}."),
        };
        let message = format!("{cause} Use the JSON Patch.");
        Advice { path: Some(miss.path().pointer()), ..Advice::warning("edit-missed", message) }
    }

    /// Tells of a merged list on the way to `place` in which two entries have one key.
    fn shared_key(&self, place: &Place) -> Option<String> {
        let lists = (1..=place.0.len()).map(|depth| Place(place.0[..depth].to_vec()));
        let mut lists =
            lists.filter(|list| self.patch_type == PatchType::Strategic && matches!(list.0.last(), Some(Turn::Key(_))));
        lists.find_map(|list| {
            [self.modified, self.original].into_iter().find_map(|document| {
                let path = list.resolve(document)?;
                let key = self.shape.at(&path).merge.key?;
                let mut seen = HashSet::new();
                let twin = items_of(path.get(document)?).iter().find(|entry| !seen.insert(&entry[key]))?;
                Some(format!(
                    "Two entries of {} share the merge key {} ({}), so a strategic patch cannot tell them apart.",
                    code(list.field()),
                    code(key),
                    shown(&twin[key]),
                ))
            })
        })
    }

    fn resent(&self, list: &Place) -> Advice {
        let length = list.get(self.modified).map_or(0, |list| items_of(list).len());
        let why = match self.patch_type {
            PatchType::Strategic => format!("{} has no merge key, so the patch", code(list.field())),
            _ => format!("A merge patch cannot edit {} in place, so it", code(list.field())),
        };
        let message = format!(
            "{why} resends the whole list ({}). Without a lock, that undoes anyone else's change to the list.",
            count(length, "item")
        );
        Advice { path: list.resolve(self.modified).map(|path| path.pointer()), ..Advice::note("list-resent", message) }
    }
}
