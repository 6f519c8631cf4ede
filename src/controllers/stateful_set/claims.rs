//! A StatefulSet's claims. Their owner references are what makes the garbage collector keep or delete them.

use crate::apiserver::{Key, Object, Reference, Verb};
use crate::controllers::action::Action;
use crate::controllers::workload::{Workload, controller_reference, events};
use crate::schema::kinds::CLAIM;
use crate::value::edit::{put_in, set};
use crate::value::{Value, entries_of, items_of, text_of};
use serde_json::json;

fn templates<'a>(set: &Workload<'a>) -> &'a [Value] {
    items_of(&set.spec["volumeClaimTemplates"])
}

fn claim_name(template: &Value, pod_name: &str) -> String {
    format!("{}-{pod_name}", text_of(&template["metadata"]["name"]))
}

fn deletes_claims(set: &Workload, when: &str) -> bool {
    set.spec["persistentVolumeClaimRetentionPolicy"][when] == "Delete"
}

/// The claims' volumes, then those of the Pod template that no claim takes the place of.
pub fn volumes(set: &Workload, pod_name: &str, own_volumes: &Value) -> Option<Vec<Value>> {
    let mut volumes = Vec::new();
    for template in templates(set) {
        let claim = json!({"claimName": claim_name(template, pod_name)});
        volumes.push(json!({"name": template["metadata"]["name"], "persistentVolumeClaim": claim}));
    }
    for volume in items_of(own_volumes) {
        if templates(set).iter().all(|template| template["metadata"]["name"] != volume["name"]) {
            volumes.push(volume.clone());
        }
    }
    if volumes.is_empty() { None } else { Some(volumes) }
}

/// Creates the claims that a Pod lacks. `None` while one is being deleted: the Pod has to wait for that.
pub fn create(set: &Workload, pod_name: &str) -> Option<Vec<Action>> {
    let mut actions = Vec::new();
    for template in templates(set) {
        let name = claim_name(template, pod_name);
        match set.store.find_builtin(CLAIM, &set.identity().namespace, &name) {
            Some((_, claim)) if claim.is_terminating() => return None,
            Some(_) => {}
            None => {
                let create = set.create(manifest(set, template, &name), |step| {
                    format!("Creates {} from the `volumeClaimTemplates` of {}.", step.object(), step.owner())
                });
                actions.push(events::of_claim_creation(create, set.identity(), &name, pod_name));
            }
        }
    }
    Some(actions)
}

fn manifest(workload: &Workload, template: &Value, name: &str) -> Value {
    let mut claim = workload.dependent("v1", "PersistentVolumeClaim", name, &template["metadata"]["labels"]);
    for (label, value) in entries_of(&workload.spec["selector"]["matchLabels"]) {
        put_in(&mut claim, "metadata.labels", label, value.clone());
    }
    if owner_while_wanted(workload).is_none() {
        set(&mut claim, "metadata.ownerReferences", Value::Null);
    }
    set(&mut claim, "metadata.annotations", template["metadata"]["annotations"].clone());
    set(&mut claim, "spec", template["spec"].clone());
    claim
}

/// Who owns a Pod's claims by the retention policy, while the set wants that Pod.
pub fn owner_while_wanted(set: &Workload) -> Option<Key> {
    deletes_claims(set, "whenDeleted").then_some(set.key)
}

pub fn owner_once_surplus(set: &Workload, pod: Key) -> Option<Key> {
    if deletes_claims(set, "whenScaled") { Some(pod) } else { owner_while_wanted(set) }
}

/// Gives a Pod's claims this owner, or none.
pub fn set_owners(set: &Workload, pod: Key, owner: Option<Key>) -> Vec<Action> {
    let pod_name = &set.store.identity(pod).name;
    let names = templates(set).iter().map(|template| claim_name(template, pod_name));
    let claims = names.filter_map(|name| set.store.find_builtin(CLAIM, &set.identity().namespace, &name));
    claims.filter_map(|(key, claim)| set_owner(set, pod_name, key, claim, owner)).collect()
}

fn set_owner(set: &Workload, pod_name: &str, key: Key, claim: &Object, mut owner: Option<Key>) -> Option<Action> {
    let store = set.store;
    let is_ours = |reference: &Reference| match reference.kind() {
        "Pod" => reference.name() == pod_name,
        "StatefulSet" => reference.name() == set.identity().name,
        _ => false,
    };
    if claim.controller().is_some_and(|controller| !is_ours(controller)) {
        owner = None;
    }
    let wanted = owner.and_then(|owner| Some(controller_reference(store.identity(owner), store.get(owner)?)));
    let our_uids = claim.owners.iter().filter(|reference| is_ours(reference)).map(|reference| &*reference.uid);
    if our_uids.eq(wanted.as_ref().map(|reference| text_of(&reference["uid"]))) {
        return None;
    }
    let others = claim.owners.iter().filter(|reference| !is_ours(reference)).map(|reference| &*reference.value);
    let references: Vec<&Value> = others.chain(&wanted).collect();
    let patch = json!({"metadata": {"ownerReferences": references}});
    Some(set.act(key, Verb::merge(patch), move |step| match owner {
        Some(owner) => format!(
            "Makes {} the owner of {}, because the retention policy says Delete: they go together.",
            step.store.label(owner),
            step.object()
        ),
        None => format!("Takes the owner off {}, because {} is to retain it.", step.object(), step.owner()),
    }))
}
