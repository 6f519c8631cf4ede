//! `kubectl describe namespace` output, which is often all that people have of a stuck Namespace.

use crate::cluster::{self, Loaded, Options};
use crate::report::Problem;
use crate::server::validation::formats::time;
use crate::value::Value;
use serde_json::json;
use std::borrow::Cow;

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// How the lines at the left margin of such output begin, after the first.
const HEADINGS: [&str; 7] =
    ["Labels:", "Annotations:", "Status:", "Conditions:", "Resource ", "No resource", "No Limit"];

/// Reads the objects, among which a Namespace may be described.
pub fn load(text: &str, options: Options) -> Result<Loaded, Problem> {
    let mut loaded = cluster::load(&as_objects(text), options).map_err(|problem| problem.in_input("objects"))?;
    loaded.notes = loaded.notes.into_iter().map(|note| note.in_input("objects")).collect();
    Ok(loaded)
}

/// The text with a Namespace in the place of each description. Every other line keeps its number.
pub fn as_objects(text: &str) -> Cow<'_, str> {
    if !text.contains("\nStatus:") {
        return text.into();
    }
    let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().collect();
    let mut rewritten = String::new();
    let mut rest = lines.as_slice();
    while let [first, following @ ..] = rest {
        rest = following;
        let Some(name) = first.strip_prefix("Name:") else {
            rewritten.extend([first, "\n"]);
            continue;
        };
        let length = following.iter().take_while(|line| continues_description(line)).count();
        match namespace(name.trim(), &following[..length]) {
            Some(object) => {
                rewritten += &format!("---\n{object}\n---{}", "\n".repeat(length - 1));
                rest = &following[length..];
            }
            None => rewritten.extend([first, "\n"]),
        }
    }
    rewritten.into()
}

fn continues_description(line: &str) -> bool {
    line.is_empty() || line.starts_with(' ') || HEADINGS.iter().any(|heading| line.starts_with(heading))
}

/// `None` for the description of any other kind.
fn namespace(name: &str, lines: &[&str]) -> Option<Value> {
    let phase = lines.iter().find_map(|line| line.strip_prefix("Status:"))?.trim();
    if lines.len() < 2 || !matches!(phase, "Active" | "Terminating") {
        return None;
    }
    let mut object = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
    if phase == "Terminating" {
        let conditions: Vec<_> = lines.iter().filter_map(|line| condition(line)).collect();
        let times = conditions.iter().filter_map(|condition| condition["lastTransitionTime"].as_str());
        // The output does not say when the deletion began, and the first condition comes soon after.
        object["metadata"]["deletionTimestamp"] = times.min().unwrap_or("2025-01-01T00:00:00Z").into();
        object["status"] = json!({"conditions": conditions, "phase": phase});
    }
    Some(object)
}

/// `NamespaceContentRemaining  True  Fri, 25 Dec 2026 15:07:17 +0000  SomeResourcesRemain  Some resources…`
fn condition(row: &str) -> Option<Value> {
    let words: Vec<_> = row.split_whitespace().collect();
    let [name, status, _, day, month, year, clock, zone, reason, message @ ..] = &words[..] else { return None };
    let month = MONTHS.iter().position(|known| known == month)? + 1;
    let since = time::seconds(&format!("{year}-{month:02}-{day}T{clock}{}:{}", zone.get(..3)?, zone.get(3..)?))?;
    let since = time::text(since);
    let message = message.join(" ");
    Some(json!({"lastTransitionTime": since, "message": message, "reason": reason, "status": status, "type": name}))
}
