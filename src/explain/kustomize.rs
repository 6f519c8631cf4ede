//! kustomize's files and patches. Its dialect is not the server's, so kubedry recognises it and does not imitate it.

use crate::value::{Value, items_of, text_of};

pub const WHAT_TO_DO: &str = "To see what it does, pipe its output in: `kustomize build DIR | kubedry apply -f -`.";

const LISTS: [&str; 7] =
    ["resources", "bases", "components", "patches", "patchesStrategicMerge", "patchesJson6902", "configMapGenerator"];

/// A `kustomization.yaml` needs no `kind`. Flux's Kustomization is a resource like any other, in another group.
pub fn is_kustomization(value: &Value) -> bool {
    let has_its_lists = LISTS.iter().any(|list| value[list].is_array()) || value["images"][0]["name"].is_string();
    let has_its_fields = has_its_lists || ["namePrefix", "commonLabels"].iter().any(|field| value.get(field).is_some());
    match value.get("apiVersion") {
        Some(version) => text_of(version).starts_with("kustomize.config.k8s.io/"),
        None => value["kind"] == "Kustomization" || has_its_fields && value.get("kind").is_none(),
    }
}

/// An entry of `patches:`, or a list of them, pasted by itself.
pub fn is_patch_entry(value: &Value) -> bool {
    let entry = items_of(value).first().unwrap_or(value);
    entry["target"].is_object() && (entry["patch"].is_string() || entry["path"].is_string())
}
