//! What kubectl does when an object passes between ways of managing it.

use crate::patch::{FieldSet, LAST_APPLIED};
use crate::value::{Value, items_of, text_of};

/// What client-side apply warns of when it cannot tell which fields it once sent. `plural` is the kind's.
pub fn missing_annotation_warning(plural: &str, live: &Value) -> Option<String> {
    let metadata = &live["metadata"];
    if metadata["annotations"].get(LAST_APPLIED).is_some() {
        return None;
    }
    Some(format!(
        "resource {plural}/{} is missing the {LAST_APPLIED} annotation which is required by kubectl apply. kubectl \
         apply should only be used on resources created declaratively by either kubectl create --save-config or \
         kubectl apply. The missing annotation will be patched automatically.",
        text_of(&metadata["name"])
    ))
}

/// The entries of `managedFields` that hold the last-applied annotation by this operation.
pub fn annotation_owners<'a>(object: &'a Value, operation: &str) -> Vec<&'a Value> {
    let field = format!("f:{LAST_APPLIED}");
    let holds = |entry: &&Value| {
        entry["operation"] == operation && entry["fieldsV1"]["f:metadata"]["f:annotations"][&field].is_object()
    };
    items_of(&object["metadata"]["managedFields"]).iter().filter(holds).collect()
}

/// The `managedFields` in which `manager` has all that client-side apply owned. None if there is nothing to hand over.
pub fn upgraded_managed_fields(object: &Value, manager: &str) -> Option<Value> {
    let stored = items_of(&object["metadata"]["managedFields"]);
    let mut entries = stored.to_vec();
    for owner in annotation_owners(object, "Update") {
        hand_over(&mut entries, text_of(&owner["manager"]), manager);
    }
    (entries != stored).then(|| entries.into())
}

/// None where it stops short: `from` has no entry, or a field set is malformed.
fn hand_over(entries: &mut Vec<Value>, from: &str, to: &str) -> Option<()> {
    let is_giver = |entry: &Value| is_entry_of(entry, from, "Update");
    let applier = entries.iter().position(|entry| is_entry_of(entry, to, "Apply"));
    let heir = applier.or_else(|| entries.iter().position(is_giver))?;
    entries[heir]["manager"] = to.into();
    entries[heir]["operation"] = "Apply".into();
    // The fields that were written through another version are dropped.
    let version = &entries[heir]["apiVersion"];
    if let Some(giver) = entries.iter().find(|entry| is_giver(entry) && entry["apiVersion"] == *version) {
        let mut fields = FieldSet::read(&entries[heir]["fieldsV1"]).ok()?;
        fields.add(&FieldSet::read(&giver["fieldsV1"]).ok()?);
        entries[heir]["fieldsV1"] = fields.to_value();
    }
    entries.retain(|entry| !is_giver(entry));
    Some(())
}

fn is_entry_of(entry: &Value, manager: &str, operation: &str) -> bool {
    entry["manager"] == manager && entry["operation"] == operation && text_of(&entry["subresource"]).is_empty()
}
