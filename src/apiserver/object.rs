//! A stored object. What the controllers change is kept beside the document, which all its versions share.

use crate::patch::LAST_APPLIED;
use crate::schema::kinds::{ENDPOINT_SLICE, ENDPOINTS, Kind};
use crate::server::kinds::{self, rules_of};
use crate::server::verbs::delete::{DeleteStrategy, FOREGROUND, Lifecycle, ORPHAN};
use crate::value::edit::{empty_map, put_in_order, set};
use crate::value::{Value, entries_of, items_of, text_of};
use serde::Deserialize;
use std::sync::Arc;

/// Where an object is stored. It outlasts the object.
#[derive(Clone, Debug)]
pub struct Identity {
    pub kind: Arc<Kind>,
    pub strategy: DeleteStrategy,
    /// Empty for a cluster-scoped object.
    pub namespace: Arc<str>,
    pub name: String,
    /// `Pod demo/web-a`
    pub id: String,
}

impl Identity {
    pub fn new(kind: &Arc<Kind>, namespace: &str, name: &str) -> Self {
        let namespace = if kind.namespaced { namespace } else { "" };
        let slash = if namespace.is_empty() { "" } else { "/" };
        let id = format!("{} {namespace}{slash}{name}", kind.name);
        let strategy = rules_of(kind.group(), &kind.name).delete;
        Self { kind: kind.clone(), strategy, namespace: namespace.into(), name: name.into(), id }
    }

    /// `namespace` is for a manifest that names none. The name is empty if the manifest has none.
    pub fn of_manifest(kind: &Arc<Kind>, manifest: &Value, namespace: &str) -> Self {
        let own_namespace = text_of(&manifest["metadata"]["namespace"]);
        let namespace = if own_namespace.is_empty() { namespace } else { own_namespace };
        Self::new(kind, namespace, text_of(&manifest["metadata"]["name"]))
    }

    pub fn rules(&self) -> &'static kinds::KindRules {
        rules_of(self.kind.group(), &self.kind.name)
    }

    /// In a sentence: `Pod web-a`.
    pub fn label(&self) -> String {
        format!("{} {}", self.kind.name, self.name)
    }

    /// Unlike `id`, this tells apart two groups' kinds of one name.
    pub fn address(&self) -> String {
        address(&self.kind, &self.namespace, &self.name)
    }

    /// Whether it only keeps the books of other objects.
    pub fn is_bookkeeping(&self) -> bool {
        self.strategy == DeleteStrategy::Event || self.kind.is(ENDPOINTS) || self.kind.is(ENDPOINT_SLICE)
    }

    /// The object's REST path.
    pub fn url(&self) -> String {
        let root = if self.kind.group().is_empty() { "api" } else { "apis" };
        let scope = if self.kind.namespaced { format!("/namespaces/{}", self.namespace) } else { String::new() };
        format!("/{root}/{}{scope}/{}/{}", self.kind.api_version, self.kind.plural, self.name)
    }
}

pub(crate) fn address(kind: &Kind, namespace: &str, name: &str) -> String {
    let namespace = if kind.namespaced { namespace } else { "" };
    let slash = if namespace.is_empty() { "" } else { "/" };
    [kind.group(), " ", &kind.name, " ", namespace, slash, name].concat()
}

/// One entry of `metadata.ownerReferences`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub uid: Arc<str>,
    pub blocking: bool,
    pub value: Arc<Value>,
}

impl Reference {
    pub(crate) fn new(value: Value) -> Self {
        let uid = text_of(&value["uid"]).into();
        let blocking = value["blockOwnerDeletion"] == true;
        Self { uid, blocking, value: Arc::new(value) }
    }

    pub fn api_version(&self) -> &str {
        text_of(&self.value["apiVersion"])
    }

    pub fn kind(&self) -> &str {
        text_of(&self.value["kind"])
    }

    pub fn name(&self) -> &str {
        text_of(&self.value["name"])
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.kind(), self.name())
    }

    pub fn unblocked(&self) -> Self {
        let mut value = Value::clone(&self.value);
        if let Some(flag) = value.get_mut("blockOwnerDeletion") {
            *flag = false.into();
        }
        Self::new(value)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Pasted, or created by a command.
    #[default]
    Given,
    /// A ghost: an owner that is not in the paste.
    MissingOwner,
    /// A ghost: the Namespace or CustomResourceDefinition that a pasted object needs.
    Implied,
    /// Part of a new cluster, and not yet changed by a command.
    BuiltIn,
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    /// The document. Its lifecycle, references, `managedFields` and version may be out of date.
    pub body: Arc<Value>,
    pub uid: Arc<str>,
    pub resource_version: String,
    pub lifecycle: Lifecycle,
    pub owners: Arc<[Reference]>,
    /// As JSON text, which takes a fraction of the memory: a history keeps every version.
    pub(crate) managed_fields: Option<Arc<str>>,
    pub origin: Origin,
    /// The API version in which storage holds a custom resource, if that is known. `body` is in the version of the
    /// last write.
    pub stored_as: Option<Arc<str>>,
}

impl Object {
    pub fn new(mut body: Value, origin: Origin) -> Self {
        let owners = match body.pointer_mut("/metadata/ownerReferences").map(Value::take) {
            Some(Value::Array(references)) => references.into_iter().map(Reference::new).collect(),
            _ => Arc::from([]),
        };
        let entries = body.pointer_mut("/metadata/managedFields").filter(|list| !items_of(list).is_empty());
        let managed_fields = entries.map(|list| list.take().to_string().into());
        let metadata = &body["metadata"];
        Self {
            uid: text_of(&metadata["uid"]).into(),
            resource_version: text_of(&metadata["resourceVersion"]).into(),
            lifecycle: Lifecycle::read(metadata),
            owners,
            managed_fields,
            origin,
            stored_as: None,
            body: Arc::new(body),
        }
    }

    /// The whole document, as the API server would return it.
    pub fn value(&self) -> Value {
        let mut value = self.without_managed_fields();
        if self.is_tracked() {
            set(&mut value, "metadata.managedFields", self.managed_fields());
        }
        value
    }

    /// Null if there are none.
    pub fn managed_fields(&self) -> Value {
        let mut reader = serde_json::Deserializer::from_str(self.managed_fields.as_deref().unwrap_or("null"));
        // It was a value before, and so is of bounded depth.
        reader.disable_recursion_limit();
        Value::deserialize(&mut reader).unwrap_or_default()
    }

    /// Null removes them.
    pub(super) fn set_managed_fields(&mut self, entries: &Value) {
        self.managed_fields = (!entries.is_null()).then(|| entries.to_string().into());
    }

    /// The document, with a null in their place.
    pub fn without_managed_fields(&self) -> Value {
        self.brought_up_to_date(Value::clone(&self.body))
    }

    /// The same without the `spec`, which is most of a document.
    pub(super) fn without_spec(&self) -> Value {
        let others = entries_of(&self.body).filter(|(name, _)| *name != "spec");
        self.brought_up_to_date(others.map(|(name, value)| (name.clone(), value.clone())).collect())
    }

    fn brought_up_to_date(&self, mut value: Value) -> Value {
        if let Some(metadata) = value.get_mut("metadata").and_then(Value::as_object_mut) {
            self.lifecycle.write(metadata);
            let owners: Vec<_> = self.owners.iter().map(|owner| Value::clone(&owner.value)).collect();
            put_in_order(metadata, "ownerReferences", (!owners.is_empty()).then(|| owners.into()));
            let version = Some(self.resource_version.as_str()).filter(|version| !version.is_empty());
            put_in_order(metadata, "resourceVersion", version.map(Value::from));
        }
        value
    }

    /// Sets one field of `spec` or `status`. Null removes it.
    pub fn set_field(&mut self, section: &str, field: &str, value: Value) {
        let Some(root) = Arc::make_mut(&mut self.body).as_object_mut() else { return };
        if !root.get(section).is_some_and(Value::is_object) {
            put_in_order(root, section, Some(empty_map()));
        }
        if let Some(fields) = root.get_mut(section).and_then(Value::as_object_mut) {
            put_in_order(fields, field, Some(value).filter(|value| !value.is_null()));
        }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.lifecycle == other.lifecycle
            && self.owners == other.owners
            && self.managed_fields == other.managed_fields
            && self.body == other.body
    }

    pub fn is_terminating(&self) -> bool {
        self.lifecycle.is_terminating()
    }

    pub fn is_ghost(&self) -> bool {
        matches!(self.origin, Origin::MissingOwner | Origin::Implied)
    }

    pub fn is_built_in(&self) -> bool {
        self.origin == Origin::BuiltIn
    }

    /// Whether it is neither a ghost nor built in.
    pub fn is_given(&self) -> bool {
        self.origin == Origin::Given
    }

    /// Whether it is there only because every cluster, or every such paste, has it.
    pub fn is_implicit(&self) -> bool {
        matches!(self.origin, Origin::Implied | Origin::BuiltIn)
    }

    pub fn waits_for_dependents(&self) -> bool {
        self.is_terminating() && self.lifecycle.has(FOREGROUND)
    }

    pub fn orphans_dependents(&self) -> bool {
        self.is_terminating() && self.lifecycle.has(ORPHAN)
    }

    pub fn blocks(&self, owner: &Object) -> bool {
        self.owners.iter().any(|reference| reference.blocking && reference.uid == owner.uid)
    }

    /// The claims that a Pod names, each with whether it is an ephemeral volume's.
    pub fn claims(&self) -> impl Iterator<Item = (String, ClaimUse)> {
        items_of(&self.body["spec"]["volumes"]).iter().filter_map(|volume| {
            if volume["ephemeral"].is_object() {
                let name = format!("{}-{}", text_of(&self.body["metadata"]["name"]), text_of(&volume["name"]));
                return Some((name, ClaimUse::Ephemeral));
            }
            volume["persistentVolumeClaim"]["claimName"].as_str().map(|name| (name.into(), ClaimUse::Named))
        })
    }

    pub fn node_name(&self) -> &str {
        text_of(&self.body["spec"]["nodeName"])
    }

    pub fn phase(&self) -> &str {
        text_of(&self.body["status"]["phase"])
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.phase(), "Succeeded" | "Failed")
    }

    pub fn is_ready(&self) -> bool {
        self.has_condition("Ready")
    }

    /// Whether the server keeps `managedFields` for it.
    pub fn is_tracked(&self) -> bool {
        self.managed_fields.is_some()
    }

    /// By a client-side `kubectl apply`.
    pub fn was_applied(&self) -> bool {
        self.annotations()[LAST_APPLIED].is_string()
    }

    pub fn labels(&self) -> &Value {
        &self.body["metadata"]["labels"]
    }

    pub fn annotations(&self) -> &Value {
        &self.body["metadata"]["annotations"]
    }

    pub fn controller(&self) -> Option<&Reference> {
        self.owners.iter().find(|owner| owner.value["controller"] == true)
    }

    /// Null if there is none of that type.
    pub fn condition(&self, name: &str) -> &Value {
        self.conditions().iter().find(|condition| condition["type"] == name).unwrap_or(&Value::Null)
    }

    pub fn has_condition(&self, name: &str) -> bool {
        self.condition(name)["status"] == "True"
    }

    pub fn conditions(&self) -> &[Value] {
        items_of(&self.body["status"]["conditions"])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimUse {
    Named,
    Ephemeral,
}
