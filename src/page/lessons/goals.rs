//! A first draft's goals: one for each change that its solution makes.

use super::observe::without_bookkeeping;
use crate::page::view::View;
use crate::value::{Map, Path, Step, Value, entries_of};
use serde_json::json;

/// More than a reader would check by eye are put together in one last goal.
const MAX_LISTED: usize = 8;
const MAX_SHOWN_BYTES: usize = 60;

/// What a place in an observation must hold.
struct Change {
    path: Path,
    pattern: Value,
}

/// `before` is what is seen with nothing done, and `solved` with the solution.
pub fn goals(view: View, before: &Value, solved: &Value) -> Map {
    let changes_in = |names: &[&str]| {
        let mut changes = Vec::new();
        for name in names {
            let [old, new] = [before, solved].map(|seen| match *name {
                "result" => without_bookkeeping(seen[name].clone()),
                _ => seen[name].clone(),
            });
            add_changes(&old, &new, &Path::of(&[name]), &mut changes);
        }
        changes
    };
    // The first group that shows any change counts.
    let groups: &[&[&str]] = match view {
        View::Patch if solved["ok"] == false => &[&["code", "error"]],
        View::Patch => &[&["result"], &["owners"], &["patch"]],
        View::Create => &[&["merge"], &["json"]],
        View::Writers => &[&["verdict", "type", "lock", "retry", "force"]],
        View::Delete | View::Lessons => &[&["stored"], &["removed"], &["output"]],
    };
    let mut changes = groups.iter().map(|names| changes_in(names)).find(|all| !all.is_empty()).unwrap_or_default();
    let rest = if changes.len() > MAX_LISTED { changes.split_off(MAX_LISTED - 1) } else { Vec::new() };

    let mut goals = Map::new();
    // A refused patch has no result, and so lacks every field that is to be gone.
    if view == View::Patch && solved["ok"] == true && changes.iter().all(|change| change.pattern.is_null()) {
        goals.insert("The patch is accepted".into(), json!({"ok": true}));
    }
    for change in changes {
        let goal = goals.entry(change.sentence(view)).or_insert(json!({}));
        goal[change.path.pointer()] = change.pattern;
    }
    if !rest.is_empty() {
        let sentence = format!("{} more changes are as asked", rest.len());
        goals.insert(sentence, rest.into_iter().map(|change| (change.path.pointer(), change.pattern)).collect());
    }
    goals
}

fn add_changes(old: &Value, new: &Value, path: &Path, changes: &mut Vec<Change>) {
    // A pattern's null also stands for an absent key, so only the whole map tells the two apart.
    let has_own_null =
        |map: &Value, other: &Value| entries_of(map).any(|(key, value)| value.is_null() && other.get(key).is_none());
    let is_new_object = old.is_null() && new.get("kind").is_some();
    let pattern = match (old, new) {
        _ if old == new => return,
        (Value::Object(_) | Value::Null, Value::Object(map))
            if !(has_own_null(old, new)
                || has_own_null(new, old)
                || is_new_object
                || map.is_empty() && old.is_null()) =>
        {
            let gone = entries_of(old).map(|(key, _)| key).filter(|key| !map.contains_key(*key));
            for key in map.keys().chain(gone) {
                add_changes(&old[key], &new[key], &path.key(key), changes);
            }
            return;
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                add_changes(old, new, &path.index(index), changes);
            }
            return;
        }
        // What is left of it may be bookkeeping.
        (Value::Object(map), Value::Null) if path.field() == Some("annotations") => {
            changes.extend(map.keys().map(|key| Change { path: path.key(key), pattern: Value::Null }));
            return;
        }
        (_, Value::Object(_) | Value::Array(_)) => json!({"$exactly": new}),
        _ => new.clone(),
    };
    changes.push(Change { path: path.clone(), pattern });
}

impl Change {
    fn sentence(&self, view: View) -> String {
        let subject = match (view, &self.path.0[..]) {
            (View::Delete, [_, Step::Key(id)]) => id.clone(),
            (View::Delete, [_, Step::Key(id), field @ ..]) => format!("`{}` of {id}", Path(field.to_vec())),
            (_, [_, field @ ..]) if !field.is_empty() => format!("`{}`", Path(field.to_vec())),
            _ => format!("`{}`", self.path),
        };
        let shown = self.pattern.as_str().map_or_else(|| self.pattern.to_string(), String::from);
        match self.pattern {
            Value::Null => format!("{subject} is gone"),
            Value::Object(_) => format!("{subject} is as asked"),
            _ if shown.len() > MAX_SHOWN_BYTES || shown.contains(['\n', '`']) => format!("{subject} is as asked"),
            _ => format!("{subject} is `{shown}`"),
        }
    }
}
