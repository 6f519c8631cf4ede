//! A new Pod's AppArmor annotations are copied into the fields that have replaced them.

use super::spec::LISTS;
use crate::value::edit::{each, get, set, text_at};
use crate::value::{Value, text_of};
use serde_json::json;

const FIELD: &str = "securityContext.appArmorProfile";

pub fn copy_annotations(pod: &mut Value) {
    let annotations = get(pod, "metadata.annotations").clone();
    let Some(spec) = pod.get_mut("spec") else { return };
    if annotations.is_null() || text_at(spec, "os.name") == "windows" {
        return;
    }
    let of_pod = get(spec, FIELD).clone();
    for list in LISTS {
        each(spec, &format!("{list}[]"), &mut |container| {
            let key = format!("container.apparmor.security.beta.kubernetes.io/{}", text_of(&container["name"]));
            if let Some(profile) = profile_named(text_of(&annotations[key]))
                && profile != of_pod
                && get(container, FIELD).is_null()
            {
                set(container, FIELD, profile);
            }
        });
    }
}

fn profile_named(annotation: &str) -> Option<Value> {
    match annotation {
        "unconfined" => Some(json!({"type": "Unconfined"})),
        "runtime/default" => Some(json!({"type": "RuntimeDefault"})),
        _ => Some(json!({"localhostProfile": annotation.strip_prefix("localhost/")?, "type": "Localhost"})),
    }
}
