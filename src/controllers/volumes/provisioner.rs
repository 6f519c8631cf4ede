//! A stand-in for the provisioner of every StorageClass. It makes a disk when it is asked to, and always succeeds.

use super::reclaiming::{Fate, fate};
use super::terms::{PROVISIONED_BY, STORAGE_PROVISIONER, class_in, provisioner, reference_to, volume_name};
use crate::apiserver::{Edit, Event, Key, Object, Store, Verb, Write};
use crate::controllers::action::{Action, Actor};
use crate::controllers::cache::volumes::class_of;
use crate::controllers::controller::{Context, Controller};
use crate::schema::kinds::{CLAIM, VOLUME};
use crate::value::edit::copy;
use serde_json::json;

/// They keep a volume until its disk is deleted.
pub const DISK_FINALIZERS: [&str; 2] =
    ["external-provisioner.volume.kubernetes.io/finalizer", "kubernetes.io/pv-controller"];

static PROVISIONER: Actor = Actor {
    name: "provisioner",
    user: "system:serviceaccount:kube-system:provisioner",
    field_manager: "csi-provisioner",
    is_workload: false,
};

#[derive(Clone, Debug)]
pub struct Provisioner;

impl Controller for Provisioner {
    fn actor(&self) -> &'static Actor {
        &PROVISIONER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        let kind = &context.store.identity(key).kind;
        if kind.is(CLAIM) || kind.is(VOLUME) {
            context.queue.add(key);
        }
    }

    /// What is pasted while it waits for its provisioner shows one that does not answer.
    fn observe(&mut self, context: &mut Context, write: &Write) {
        if write.before.is_some() {
            self.wake(context, write.key);
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let key = context.queue.pop()?;
        let store = context.store;
        let action = match store.get(key) {
            Some(claim) if store.identity(key).kind.is(CLAIM) => provision(store, key, claim),
            Some(volume) => delete_disk(key, volume),
            None => None,
        };
        Some(Vec::from_iter(action))
    }
}

fn provision(store: &Store, key: Key, claim: &Object) -> Option<Action> {
    let class = class_in(store, claim)?;
    let driver = provisioner(class);
    let name = format!("pvc-{}", claim.uid);
    let is_asked = claim.annotations()[STORAGE_PROVISIONER] == driver && volume_name(claim).is_empty();
    if !is_asked || claim.is_terminating() || store.find_builtin(VOLUME, "", &name).is_some() {
        return None;
    }
    let wanted = &claim.body["spec"];
    let mut volume = json!({
        "apiVersion": "v1",
        "kind": "PersistentVolume",
        "metadata": {"annotations": {PROVISIONED_BY: driver}, "name": name},
        "spec": {
            "accessModes": wanted["accessModes"],
            "capacity": wanted["resources"]["requests"],
            "claimRef": reference_to(claim),
            // A provisioner's name may hold a slash, and a CSI driver's may not.
            "csi": {"driver": driver.replace('/', "."), "volumeHandle": *claim.uid},
            "persistentVolumeReclaimPolicy": class.body["reclaimPolicy"].as_str().unwrap_or("Delete"),
            "storageClassName": class_of(claim),
        },
    });
    copy(&mut volume, "spec.volumeMode", &claim.body);
    let create = Action::new(key, Verb::Create(volume), |step| {
        format!("Makes a disk and creates {} for {}, as its StorageClass says.", step.object(), step.owner())
    });
    Some(create.with_event(Event::normal("ProvisioningSucceeded", format!("Successfully provisioned volume {name}"))))
}

fn delete_disk(key: Key, volume: &Object) -> Option<Action> {
    if volume.phase() != "Released" {
        return None;
    }
    let deletes = fate(volume) == Fate::DeletedByProvisioner;
    if !volume.is_terminating() {
        return deletes.then(|| {
            Action::new(key, Verb::delete(None), |step| {
                step.deletes("it is Released and its reclaim policy is Delete, and the disk goes too")
            })
        });
    }
    let finalizer = DISK_FINALIZERS.into_iter().find(|finalizer| volume.lifecycle.has(finalizer))?;
    let why = if deletes { "the disk is deleted" } else { "the disk is to be kept" };
    Some(Action::new(key, Edit::DropFinalizer(finalizer), move |step| step.drops_finalizer(finalizer, why)))
}
