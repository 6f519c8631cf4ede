//! What a created patch cannot say, and what it says more of than was edited.

use super::attempt::is_kubernetes_object;
use super::words::{describe_place, shown};
use crate::patch::{self, ChangeKind, Dialect, Difference, Effect, Place, Turn, differences};
use crate::report::{Advice, PatchType, code, count, listing};
use crate::schema::kinds::{SECRET, is_kind};
use crate::schema::{Release, Shape};
use crate::text::is_list;
use crate::value::{Value, entries_of, items_of};
use std::collections::HashSet;

const MAX_REMARKS: usize = 5;

/// A document and its edited copy, of which a patch of this type was made.
pub struct PatchedEdit<'a> {
    pub release: &'static Release,
    pub patch_type: PatchType,
    pub original: &'a Value,
    pub modified: &'a Value,
    pub shape: Shape<'a>,
}

/// Applies the patch, and reports wherever that does not give the edited copy.
pub fn review_created(edit: &PatchedEdit, patch: &Value) -> Vec<Advice> {
    let goes_by_rfc = edit.patch_type == PatchType::Json || edit.original.get("kind").is_none();
    let dialect = if goes_by_rfc { Dialect::Rfc } else { Dialect::Kubernetes };
    let outcome = patch::apply(edit.patch_type, edit.original, patch, dialect, edit.release.object_layout(edit.shape));
    let mut advice = match &outcome.result {
        Ok(result) => {
            let misses = differences(result, edit.modified, edit.shape);
            misses.iter().take(MAX_REMARKS).map(|miss| edit.missed(miss)).collect()
        }
        Err(error) => {
            let cause = edit.shared_key(&error.place).unwrap_or_else(|| format!("It fails with: {error}"));
            let message = format!("Kubernetes would refuse this patch. {cause} Use the JSON Patch.");
            vec![Advice::warning("patch-refused", message)]
        }
    };
    advice.dedup_by(|a, b| a.message == b.message);
    let resent = outcome.trace.events.iter().filter(|event| event.effect == Effect::ListReplaced);
    advice.extend(resent.take(MAX_REMARKS).map(|event| edit.resent(&event.place)));
    advice.extend(edit.on_a_cluster());
    advice
}

pub fn is_custom(release: &Release, document: &Value) -> bool {
    is_kubernetes_object(document) && !is_list(document) && release.kind_of(document).is_none()
}

impl PatchedEdit<'_> {
    /// The algorithm gives the edited text, but a cluster does not store the original as it was typed.
    fn on_a_cluster(&self) -> Option<Advice> {
        if is_list(self.original) {
            let message = "These are Lists, and a cluster patches one object at a time, so it takes no such patch. Give \
                           one item of each.";
            return Some(Advice::warning("patch-refused", message));
        }
        if self.patch_type == PatchType::Strategic && is_custom(self.release, self.original) {
            let message =
                "A custom resource refuses a strategic patch with 415. Use the merge patch or the JSON Patch.";
            return Some(Advice::warning("patch-refused", message));
        }
        if is_kind(self.original, SECRET) { self.on_string_data() } else { None }
    }

    fn on_string_data(&self) -> Option<Advice> {
        let old = &self.original["stringData"];
        let new = &self.modified["stringData"];
        if !old.is_object() || old == new {
            return None;
        }
        let is_dropped = |key: &&String| new.get(key).is_none() && self.modified["data"].get(key).is_none();
        let dropped: Vec<_> = entries_of(old).map(|(key, _)| key).filter(is_dropped).map(|key| code(key)).collect();
        let why = "A cluster stores `stringData` under `data`";
        if self.patch_type == PatchType::Json && (new.is_object() || !dropped.is_empty()) {
            let message =
                format!("{why}, so a path into it leads nowhere. Start from the Secret as `kubectl get` prints it.");
            return Some(Advice::warning("patch-refused", message));
        }
        if dropped.is_empty() {
            return None;
        }
        let message =
            format!("{why}, so this patch does not remove {}. That takes a null under `data`.", listing(&dropped));
        Some(Advice::warning("edit-missed", message))
    }

    fn missed(&self, miss: &Difference) -> Advice {
        let place = describe_place(&miss.place);
        let name = self.patch_type.phrase().replacen('a', "A", 1);
        let cause = if let Some(cause) = self.shared_key(&miss.place) {
            cause
        } else if miss.new.is_some_and(Value::is_null) {
            format!("{name} cannot set {place} to null: there, null means remove.")
        } else if miss.kind == ChangeKind::Moved {
            format!("This patch does not put {place} in its new position.")
        } else {
            format!("{name} cannot express the edit at {place}.")
        };
        let message = format!("{cause} Use the JSON Patch.");
        Advice { path: Some(miss.path().pointer()), ..Advice::warning("edit-missed", message) }
    }

    /// Tells of a merged list on the way to `place` in which two entries have one key.
    fn shared_key(&self, place: &Place) -> Option<String> {
        if self.patch_type != PatchType::Strategic {
            return None;
        }
        let on_the_way = (1..=place.0.len()).map(|depth| Place(place.0[..depth].to_vec()));
        let mut fields = on_the_way.filter(|field| matches!(field.0.last(), Some(Turn::Key(_))));
        fields.find_map(|list| self.twins_in(self.modified, &list).or_else(|| self.twins_in(self.original, &list)))
    }

    fn twins_in(&self, document: &Value, list: &Place) -> Option<String> {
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
