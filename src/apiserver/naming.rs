//! Which of its names a CustomResourceDefinition gets, and whether it is established. Within a group, a name belongs
//! to the definition that had it first.

use super::store::Store;
use crate::schema::kinds::DEFINITION;
use crate::schema::versions::{conversion_webhook, is_established};
use crate::value::edit::{copy, get, set};
use crate::value::{Value, entries_of, equal, go_quote, items_of, text_of};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

/// The names of one list must differ from each other, and may be like those of the other.
const RESOURCE_NAMES: &[&str] = &["plural", "singular", "shortNames"];
const KIND_NAMES: &[&str] = &["kind", "listKind"];

/// Of several conflicts, the last is reported.
const CONFLICT_REASONS: [(&str, &str); 5] = [
    ("plural", "PluralConflict"),
    ("singular", "SingularConflict"),
    ("shortNames", "ShortNamesConflict"),
    ("kind", "KindConflict"),
    ("listKind", "ListKindConflict"),
];

struct Verdict {
    holds: bool,
    reason: &'static str,
    message: String,
}

impl Verdict {
    fn new(holds: bool, reason: &'static str, message: &str) -> Self {
        Self { holds, reason, message: message.into() }
    }
}

/// The fields of `status` that the API server's controllers would write. None if the definition has them.
pub fn status_due(store: &Store, crd: &Value, now: &str) -> Option<Value> {
    let (names, accepted) = accept_names(store, crd);
    let established = establishment(crd, accepted.holds);
    let mut conditions = items_of(get(crd, "status.conditions")).to_vec();
    let mut is_due = !equal(&names, get(crd, "status.acceptedNames"));
    for (name, verdict) in [("NamesAccepted", accepted), ("Established", established)] {
        let status = if verdict.holds { "True" } else { "False" };
        let position = conditions.iter().position(|condition| condition["type"] == name);
        let old = position.map_or(&Value::Null, |position| &conditions[position]);
        if old["status"] == status && (verdict.holds || old["message"] == verdict.message) {
            continue;
        }
        is_due = true;
        let condition = json!({
            "lastTransitionTime": now,
            "message": verdict.message,
            "reason": verdict.reason,
            "status": status,
            "type": name,
        });
        match position {
            Some(position) => conditions[position] = condition,
            None => conditions.push(condition),
        }
    }
    is_due.then(|| json!({"acceptedNames": names, "conditions": conditions}))
}

/// A pasted manifest stands for a definition that the controllers have seen to.
pub(super) fn establish(store: &Store, crd: &mut Value, now: &str) {
    let status = status_due(store, crd, now).unwrap_or_default();
    for (field, value) in entries_of(&status) {
        set(crd, &format!("status.{field}"), value.clone());
    }
}

fn accept_names(store: &Store, crd: &Value) -> (Value, Verdict) {
    let wanted = get(crd, "spec.names");
    let held = get(crd, "status.acceptedNames");
    let mut names = if held.is_object() { held.clone() } else { json!({"kind": "", "plural": ""}) };
    let mut verdict = Verdict::new(true, "NoConflicts", "no conflicts found");
    let in_group = store.all_of(DEFINITION).filter(|(_, other)| other.body["spec"]["group"] == crd["spec"]["group"]);
    let given_out: Vec<_> = in_group.map(|(_, other)| get(&other.body, "status.acceptedNames")).collect();
    for (field, reason) in CONFLICT_REASONS {
        let rivals = if KIND_NAMES.contains(&field) { KIND_NAMES } else { RESOURCE_NAMES };
        let is_in_use = |name: &Value| {
            given_out.iter().any(|names| rivals.iter().any(|rival| listed(&names[rival]).contains(name)))
        };
        let taken =
            listed(&wanted[field]).iter().filter(|name| !listed(&held[field]).contains(name) && is_in_use(name));
        let complaints: Vec<_> = taken.map(|name| format!("{} is already in use", go_quote(text_of(name)))).collect();
        match &complaints[..] {
            [] => copy(&mut names, field, wanted),
            [only] => verdict = Verdict::new(false, reason, only),
            several => verdict = Verdict::new(false, reason, &format!("[{}]", several.join(", "))),
        }
    }
    copy(&mut names, "categories", wanted);
    (names, verdict)
}

fn listed(names: &Value) -> &[Value] {
    if names.is_string() { std::slice::from_ref(names) } else { items_of(names) }
}

/// Once established, a definition stays so.
fn establishment(crd: &Value, has_its_names: bool) -> Verdict {
    if !is_established(crd) {
        if !has_its_names {
            return Verdict::new(false, "NotAccepted", "not all names are accepted");
        }
        if has_bundle_without_certificate(crd) {
            return Verdict::new(false, "InvalidCABundle", "The conversion webhook CABundle is invalid");
        }
    }
    Verdict::new(true, "InitialNamesAccepted", "the initial names have been accepted")
}

fn has_bundle_without_certificate(crd: &Value) -> bool {
    let encoded = conversion_webhook(crd).map_or("", |client| text_of(&client["caBundle"]));
    let bundle = STANDARD.decode(encoded).unwrap_or_default();
    !bundle.is_empty() && !String::from_utf8_lossy(&bundle).contains("-----BEGIN CERTIFICATE-----")
}
