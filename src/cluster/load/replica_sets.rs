//! A ReplicaSet that is only known from its Pods gets a spec, and the Deployment that its name points to.

use crate::apiserver::load::warnings::{Topic, Warnings};
use crate::apiserver::{Identity, Key, Object, Store};
use crate::controllers::deployment::{REVISION, replica_set_spec};
use crate::controllers::template::{TEMPLATE_HASH, images};
use crate::controllers::workload::controller_reference;
use crate::schema::kinds::{DEPLOYMENT, POD, REPLICA_SET};
use crate::value::Value;
use crate::value::edit::{clear, put_in, set};
use serde_json::json;

pub fn infer_all(store: &mut Store, warnings: &mut Warnings) {
    let ghosts = store.all_of(REPLICA_SET).filter(|(_, set)| set.is_ghost());
    let inferred: Vec<_> = ghosts.filter_map(|(key, ghost)| Some((key, infer(store, key, ghost)?))).collect();
    for (key, object) in inferred {
        store.put(key, Some(object));
        warnings.add(Topic::MadeUp, Some(key), || {
            format!("{} is not in the paste, so its spec was made up from its Pods.", store.label(key))
        });
    }
}

fn infer(store: &Store, key: Key, ghost: &Object) -> Option<Object> {
    let pods = pods_of(store, ghost);
    let sample = *pods.first()?;
    let hash = sample.labels()[TEMPLATE_HASH].as_str()?;
    let mut replicas = pods.iter().filter(|pod| !pod.is_terminating() && !pod.has_ended()).count() as i64;
    let mut spec = json!({"selector": {}, "template": template_of(sample)});
    let mut replica_set = ghost.value();
    if let Some((owner, deployment)) = pasted_deployment(store, store.identity(key), hash) {
        set(&mut replica_set, "metadata.ownerReferences", vec![controller_reference(owner, deployment)]);
        set(&mut spec, "selector", deployment.body["spec"]["selector"].clone());
        let template = &deployment.body["spec"]["template"];
        if runs_images_of(sample, template) {
            let status = &deployment.body["status"];
            replicas = status["updatedReplicas"].as_i64().unwrap_or(replicas);
            set(&mut spec, "template", template.clone());
            put_in(&mut replica_set, "metadata.annotations", REVISION, deployment.annotations()[REVISION].clone());
            set(&mut replica_set, "status", json!({"replicas": replicas, "readyReplicas": status["readyReplicas"]}));
        }
    }
    set(&mut replica_set, "metadata.labels", sample.labels().clone());
    set(&mut replica_set, "spec", replica_set_spec(&spec, hash, replicas));
    Some(Object::new(replica_set, ghost.origin))
}

fn pods_of<'a>(store: &'a Store, replica_set: &Object) -> Vec<&'a Object> {
    let mut pods = Vec::new();
    for (key, dependent) in store.dependents(replica_set) {
        if store.identity(key).kind.is(POD) && dependent.controller().is_some_and(|owner| owner.uid == replica_set.uid)
        {
            pods.push(&**dependent);
        }
    }
    pods
}

fn pasted_deployment<'a>(store: &'a Store, replica_set: &Identity, hash: &str) -> Option<(&'a Identity, &'a Object)> {
    let name = replica_set.name.strip_suffix(hash)?.strip_suffix('-')?;
    let (key, deployment) = store.find_builtin(DEPLOYMENT, &replica_set.namespace, name)?;
    if deployment.is_ghost() { None } else { Some((store.identity(key), deployment)) }
}

/// The best guess at the template that a Pod was made from.
fn template_of(pod: &Object) -> Value {
    let mut spec = pod.body["spec"].clone();
    clear(&mut spec, "nodeName");
    clear(&mut spec, "ephemeralContainers");
    json!({"metadata": {"labels": pod.labels()}, "spec": spec})
}

/// Admission may have added containers.
fn runs_images_of(pod: &Object, template: &Value) -> bool {
    images(&template["spec"]).all(|wanted| images(&pod.body["spec"]).any(|image| image == wanted))
}
