//! A StatefulSet's claims. Their owner references are what makes the garbage collector keep or delete them.

use super::workload::{Workload, controller_reference};
use crate::apiserver::object::Reference;
use crate::apiserver::request::Verb;
use crate::apiserver::store::Key;
use crate::controllers::action::{Action, Motive};
use crate::schema::kinds::CLAIM;
use crate::value::edit::{put_in, set};
use crate::value::{Value, entries_of, items_of, text_of};
use serde_json::json;

/// Each claim template, with the name of this Pod's claim.
fn claims<'a>(set: &Workload<'a>, pod: &'a str) -> impl Iterator<Item = (&'a Value, String)> + use<'a> {
    let templates = items_of(&set.spec["volumeClaimTemplates"]).iter();
    templates.map(move |template| (template, format!("{}-{pod}", text_of(&template["metadata"]["name"]))))
}

fn deletes(set: &Workload, when: &str) -> bool {
    set.spec["persistentVolumeClaimRetentionPolicy"][when] == "Delete"
}

/// The claims' volumes, then those of the template that no claim takes the place of.
pub fn volumes(set: &Workload, pod: &str, own: &Value) -> Option<Vec<Value>> {
    let volume = |(template, claim): (&Value, String)| json!({"name": template["metadata"]["name"], "persistentVolumeClaim": {"claimName": claim}});
    let mut volumes: Vec<Value> = claims(set, pod).map(volume).collect();
    let is_kept = |own: &&Value| volumes.iter().all(|claimed| claimed["name"] != own["name"]);
    volumes.extend(items_of(own).iter().filter(is_kept).cloned().collect::<Vec<_>>());
    (!volumes.is_empty()).then_some(volumes)
}

/// Creates the claims that a Pod lacks. `None` while one is being deleted: the Pod has to wait for that.
pub fn create(workload: &Workload, pod: &str) -> Option<Vec<Action>> {
    let (namespace, mut actions) = (&workload.identity().namespace, Vec::new());
    for (template, name) in claims(workload, pod) {
        if let Some((_, claim)) = workload.store.find_builtin(CLAIM, namespace, &name) {
            if claim.is_terminating() {
                return None;
            }
            continue;
        }
        let mut claim = workload.dependent("v1", "PersistentVolumeClaim", &name, &template["metadata"]["labels"]);
        for (label, value) in entries_of(&workload.spec["selector"]["matchLabels"]) {
            put_in(&mut claim, "metadata.labels", label, value.clone());
        }
        if !deletes(workload, "whenDeleted") {
            set(&mut claim, "metadata.ownerReferences", Value::Null);
        }
        set(&mut claim, "metadata.annotations", template["metadata"]["annotations"].clone());
        set(&mut claim, "spec", template["spec"].clone());
        actions.push(workload.create(claim, Motive::Claims));
    }
    Some(actions)
}

/// Gives a Pod's claims the owner that the retention policy asks for: the set, the Pod if it is surplus, or none.
pub fn retain(set: &Workload, pod: Key, is_surplus: bool) -> Vec<Action> {
    let (store, pod_name) = (set.store, &set.store.identity(pod).name);
    let owner = match deletes(set, "whenDeleted") {
        _ if is_surplus && deletes(set, "whenScaled") => Some(pod),
        with_set => with_set.then_some(set.key),
    };
    let wanted = owner.and_then(|owner| Some(controller_reference(store.identity(owner), store.get(owner)?)));
    let is_ours = |reference: &&Reference| {
        [("Pod", pod_name), ("StatefulSet", &set.identity().name)]
            .iter()
            .any(|(kind, name)| reference.kind() == *kind && reference.name() == *name)
    };
    let mend = |(_, name): (&Value, String)| {
        let (key, claim) = store.find_builtin(CLAIM, &set.identity().namespace, &name)?;
        let has_other_controller = claim.controller().is_some_and(|controller| !is_ours(&controller));
        let wanted = wanted.as_ref().filter(|_| !has_other_controller);
        let ours = claim.owners.iter().filter(is_ours).map(|reference| &*reference.uid);
        if ours.eq(wanted.map(|reference| text_of(&reference["uid"]))) {
            return None;
        }
        let others = claim.owners.iter().filter(|reference| !is_ours(reference)).map(|reference| &*reference.value);
        let patch = json!({"metadata": {"ownerReferences": others.chain(wanted).collect::<Vec<_>>()}});
        Some(set.act(key, Verb::merge(patch), Motive::Retention(owner.filter(|_| wanted.is_some()))))
    };
    claims(set, pod_name).filter_map(mend).collect()
}
