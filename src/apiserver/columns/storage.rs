//! The columns of volumes, claims and their drivers.

use super::column::{AGE, Column, NAME, code, form, is_terminating, text};
use crate::apiserver::display::{is_default_class, is_set, storage_class};
use crate::value::Value;

const STATUS: Column = code("Status", phase);
const CLASS: Column = code("StorageClass", |object| storage_class(object).into());
const ATTRIBUTES: Column = form("VolumeAttributesClass", "{spec.volumeAttributesClassName|<unset>}");
const MODE: Column = form("VolumeMode", "{spec.volumeMode|<unset>}").wide();

pub const VOLUME: &[Column] = &[
    NAME,
    form("Capacity", "{spec.capacity.storage|0}"),
    form("Access Modes", "{spec.accessModes:modes}"),
    form("Reclaim Policy", "{spec.persistentVolumeReclaimPolicy}"),
    STATUS,
    form("Claim", "{spec.claimRef.namespace}/{spec.claimRef.name?}"),
    CLASS,
    ATTRIBUTES,
    form("Reason", "{status.reason}"),
    AGE,
    MODE,
];

pub const CLAIM: &[Column] = &[
    NAME,
    STATUS,
    form("Volume", "{spec.volumeName}"),
    code("Capacity", |claim| once_bound("{status.capacity.storage|0}", claim)),
    code("Access Modes", |claim| once_bound("{status.accessModes:modes}", claim)),
    CLASS,
    ATTRIBUTES,
    AGE,
    MODE,
];

pub const STORAGE_CLASS: &[Column] = &[
    code("Name", class_name),
    form("Provisioner", "{provisioner}"),
    form("ReclaimPolicy", "{reclaimPolicy|Delete}"),
    form("VolumeBindingMode", "{volumeBindingMode|Immediate}"),
    form("AllowVolumeExpansion", "{allowVolumeExpansion|false}"),
    AGE,
];

pub const ATTRIBUTES_CLASS: &[Column] = &[NAME, form("DriverName", "{driverName}"), AGE];

pub const ATTACHMENT: &[Column] = &[
    NAME,
    form("Attacher", "{spec.attacher}"),
    form("PV", "{spec.source.persistentVolumeName}"),
    form("Node", "{spec.nodeName}"),
    form("Attached", "{status.attached|false}"),
    AGE,
];

pub const CSI_DRIVER: &[Column] = &[
    NAME,
    form("AttachRequired", "{spec.attachRequired|true}"),
    form("PodInfoOnMount", "{spec.podInfoOnMount|false}"),
    form("StorageCapacity", "{spec.storageCapacity|false}"),
    form("TokenRequests", "{spec.tokenRequests[].audience|<unset>}"),
    form("RequiresRepublish", "{spec.requiresRepublish|false}"),
    form("Modes", "{spec.volumeLifecycleModes|<none>}"),
    AGE,
];

pub const CSI_NODE: &[Column] = &[NAME, form("Drivers", "{spec.drivers:count|0}"), AGE];

fn phase(object: &Value) -> String {
    if is_terminating(object) { "Terminating".into() } else { text("{status.phase}", object) }
}

fn once_bound(form: &str, claim: &Value) -> String {
    if is_set(&claim["spec"]["volumeName"]) { text(form, claim) } else { String::new() }
}

fn class_name(class: &Value) -> String {
    text(if is_default_class(class) { "{metadata.name} (default)" } else { "{metadata.name}" }, class)
}
