//! The form for a new object.

use super::cache;
use super::current_step::{CurrentStep, Name};
use crate::apiserver::{Key, Object};
use crate::page::work::Question;
use crate::report::Problem;
use crate::scenario::lines;
use crate::scenario::manifests::minimal;
use crate::schema::Release;
use crate::schema::kinds::POD;
use crate::share::Params;
use crate::value::edit::put_in_order;
use crate::value::{Map, Value};
use borsh::{BorshDeserialize, BorshSerialize};

pub const NEW_KINDS: [&str; 11] = [
    "ConfigMap",
    "Secret",
    "Pod",
    "ReplicaSet",
    "Deployment",
    "StatefulSet",
    "Job",
    "CronJob",
    "Service",
    "PersistentVolumeClaim",
    "ClusterRole",
];

/// Asks for a dependent of the selected object, under a name that is free.
#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct BlankForm;

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Form {
    pub kind: String,
    pub name: String,
    pub finalizer: String,
    /// An id, or empty.
    pub owner: String,
    /// For a Pod: whether it runs on a node, and so has a grace period.
    pub scheduled: bool,
    pub candidates: Vec<Candidate>,
    default_namespace: String,
}

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Candidate {
    pub name: Name,
    namespace: String,
    /// An owner reference to it, as JSON.
    reference: String,
}

impl Question for BlankForm {
    type Answer = Form;

    fn answer(&self, params: &Params) -> Result<Form, Problem> {
        cache::current_step(params).map(|current| Form::suggested(&current))
    }
}

impl Form {
    fn suggested(current: &CurrentStep) -> Self {
        let store = current.history.end();
        let is_free = |name: &String| store.keys().all(|key| store.identity(key).name != *name);
        let owners: Vec<_> = current.possible_owners(&[]).collect();
        let owner = current.selected.filter(|selected| owners.iter().any(|(key, _)| key == selected));
        let candidate = |(key, object): (Key, &Object)| Candidate {
            name: current.name(key),
            namespace: store.identity(key).namespace.to_string(),
            reference: lines::reference_to(store.identity(key), &object.uid).to_string(),
        };
        Self {
            kind: NEW_KINDS[0].into(),
            name: (1..100).map(|number| format!("item-{number}")).find(is_free).unwrap_or_default(),
            finalizer: String::new(),
            owner: owner.map(|key| current.name(key).id).unwrap_or_default(),
            scheduled: false,
            candidates: owners.into_iter().map(candidate).collect(),
            default_namespace: current.history.last_cluster().default_namespace().into(),
        }
    }

    pub fn line(&self) -> Option<String> {
        let kinds = Release::default_release().served_kinds();
        let kind = kinds.iter().find(|kind| kind.name == self.kind)?;
        let owner = self.candidates.iter().find(|candidate| candidate.name.id == self.owner);
        let beside_owner = owner.map(|owner| &owner.namespace).filter(|name| !name.is_empty());
        let reference = owner.and_then(|owner| serde_json::from_str::<Value>(&owner.reference).ok());
        let finalizer = Some(self.finalizer.trim()).filter(|name| !name.is_empty());
        let fields = [
            ("name", Some(self.name.trim().into())),
            ("namespace", kind.namespaced.then(|| beside_owner.unwrap_or(&self.default_namespace).as_str().into())),
            ("finalizers", finalizer.map(|name| vec![name].into())),
            ("ownerReferences", reference.map(|reference| vec![reference].into())),
        ];
        let metadata: Map = fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        let mut manifest = minimal(kind, metadata.into())?;
        if let Some(spec) = manifest.get_mut("spec").and_then(Value::as_object_mut) {
            put_in_order(spec, "nodeName", (self.scheduled && kind.is(POD)).then(|| "node-1".into()));
        }
        Some(lines::create(&manifest))
    }
}
