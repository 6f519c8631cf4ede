//! One PATCH request to a stored object. A case with a `manifest` also tells how that object was created.

use super::{patch_request, requests};
use crate::api::{Patched, apply_patch};
use crate::recordings::compare::{Agreement, same, same_message, same_value, texts, without_picked_values};
use crate::report::{Mode, Problem};
use crate::value::edit::{clear, copy, get, text_at};
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::BTreeSet;

pub fn check(case: &Value) -> Agreement {
    let mut request = patch_request(case, Mode::Server);
    request.kubernetes = case["kubernetes"].as_str().map(String::from);
    let advice = match apply_patch(&request) {
        Ok(patched) => {
            check_accepted(case, &patched)?;
            patched.advice
        }
        Err(failure) => {
            check_refused(case, &failure.error).map_err(|difference| format!("{difference}\n  said {failure}"))?;
            failure.advice
        }
    };
    if let Some(fault) = advice.iter().find(|advice| advice.rule == "document-invalid") {
        return Err(format!("a real server stored this document. {}", fault.message));
    }
    if case["manifest"].is_null() { Ok(()) } else { check_creation(case) }
}

fn set_of(list: &Value) -> BTreeSet<String> {
    texts(list).into_iter().filter(|text| !text.is_empty()).collect()
}

fn check_accepted(case: &Value, patched: &Patched) -> Agreement {
    let want = &case["expect"];
    if want["code"] != 200 {
        return Err(format!("accepted, want {}", want["error"]));
    }
    same("warnings", patched.warnings.iter().cloned().collect(), set_of(&want["warnings"]))?;
    same("removed", patched.removed, want["removed"] == true)?;
    if patched.removed {
        return Ok(());
    }
    let mut got: Value = serde_json::from_str(&patched.text).unwrap();
    let old_version = text_at(&case["document"], "metadata.resourceVersion");
    let has_moved = |object: &Value| text_at(object, "metadata.resourceVersion") != old_version;
    same("whether the version moved", has_moved(&got), has_moved(&want["result"]))?;
    copy(&mut got, "metadata.resourceVersion", &want["result"]);
    adopt_allocations(&mut got, case);
    same_value("result", &got, &want["result"])
}

/// A cluster picks new addresses and node ports at random, so only their presence is compared.
fn adopt_allocations(got: &mut Value, case: &Value) {
    let want = &case["expect"]["result"];
    let given = format!("{}{}", case["document"], case["patch"]);
    let mut pointers =
        ["/spec/clusterIP", "/spec/clusterIPs/0", "/spec/healthCheckNodePort"].map(String::from).to_vec();
    pointers.extend((0..items_of(get(want, "spec.ports")).len()).map(|index| format!("/spec/ports/{index}/nodePort")));
    for pointer in pointers {
        if let Some(ours) = got.pointer_mut(&pointer)
            && let Some(theirs) = want.pointer(&pointer)
            && !given.contains(&theirs.to_string())
        {
            *ours = theirs.clone();
        }
    }
}

fn check_refused(case: &Value, problem: &Problem) -> Agreement {
    let want = &case["expect"];
    same("code", problem.code.map(u64::from), want["code"].as_u64())?;
    same("fields", problem.fields.iter().cloned().collect(), set_of(&want["fields"]))?;
    same_message(&problem.message, text_of(&want["error"]))
}

/// Creating the manifest gives the recorded document, which was read without its `managedFields`.
fn check_creation(case: &Value) -> Agreement {
    let mut manifest = case["manifest"].clone();
    copy(&mut manifest, "metadata.namespace", &case["document"]);
    let created = requests::send(case, &Value::Null, &json!({"verb": "create", "body": manifest}));
    let mut created = created.map_err(|problem| format!("not created: {problem}"))?;
    clear(&mut created, "metadata.managedFields");
    same_value("created", &without_picked_values(&created), &without_picked_values(&case["document"]))
}
