//! What a client's own code does: it edits its copy, and makes a request of that.

use crate::apiserver::Verb;
use crate::patch::{self, Dialect, Guards};
use crate::report::{PatchType, Subresource};
use crate::schema::{Definition, Release, Shape};
use crate::value::edit::{clear, copy, empty_map, literal, put, put_in};
use crate::value::{Value, entries_of, text_of};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Client {
    A,
    B,
}

impl Client {
    pub fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }

    /// The argument that holds its edit.
    pub fn input(self) -> &'static str {
        match self {
            Self::A => "a",
            Self::B => "b",
        }
    }

    pub fn field_manager(self) -> &'static str {
        match self {
            Self::A => "writer-a",
            Self::B => "writer-b",
        }
    }
}

/// How both clients write.
#[derive(Clone, Copy, Debug, Default)]
pub struct Method {
    /// None for a full update.
    pub patch_type: Option<PatchType>,
    pub subresource: Option<Subresource>,
    pub locks: bool,
    /// When told that the copy is stale: read again, redo the edit, send again.
    pub retries: bool,
    /// An apply takes over the fields that it conflicts on.
    pub forces: bool,
}

/// An edit is a JSON Patch, or a partial object that is merged in by the kind's rules.
pub fn edited(
    release: &'static Release,
    original: &Value,
    edit: &Value,
    definition: Option<&Definition>,
) -> Result<Value, String> {
    let custom = release.kind_of(original).is_none().then(|| custom_rules(definition));
    let shape = custom.as_ref().map_or(release.shape_of(original, None), |root| Shape::Custom { node: root, root });
    let patch_type = if edit.is_array() { PatchType::Json } else { PatchType::Strategic };
    let outcome = patch::apply(patch_type, original, edit, Dialect::Kubernetes, release.object_layout(shape));
    outcome.result.map_err(|error| error.to_string())
}

/// A controller adds to a custom resource's finalizers, owners, conditions and keyed lists, and does not replace them.
fn custom_rules(definition: Option<&Definition>) -> Value {
    let mut rules = literal(
        r#"{"properties": {
            "metadata": {"properties": {
                "finalizers": {"x-kubernetes-patch-strategy": "merge"},
                "ownerReferences": {"x-kubernetes-patch-strategy": "merge", "x-kubernetes-patch-merge-key": "uid"}}},
            "status": {"properties": {
                "conditions": {"x-kubernetes-patch-strategy": "merge", "x-kubernetes-patch-merge-key": "type"}}}}}"#,
    );
    if let Some(definition) = definition {
        add_list_rules(&mut rules, &definition.root);
    }
    rules
}

fn add_list_rules(rules: &mut Value, schema: &Value) {
    if matches!(text_of(&schema["x-kubernetes-list-type"]), "set" | "map") {
        put(rules, "x-kubernetes-patch-strategy", "merge".into());
        put(rules, "x-kubernetes-patch-merge-key", schema["x-kubernetes-list-map-keys"][0].clone());
    }
    let within = |known: &Value, schema| {
        let mut rules = if known.is_object() { known.clone() } else { empty_map() };
        add_list_rules(&mut rules, schema);
        rules
    };
    for (name, schema) in entries_of(&schema["properties"]) {
        put_in(rules, "properties", name, within(&rules["properties"][name], schema));
    }
    for keyword in ["items", "additionalProperties"].into_iter().filter(|keyword| schema[keyword].is_object()) {
        put(rules, keyword, within(&Value::Null, &schema[keyword]));
    }
}

impl Method {
    pub fn is_apply(self) -> bool {
        self.patch_type == Some(PatchType::Apply)
    }

    /// The request for an `edit` that made `edited` of `original`.
    pub fn verb(
        self,
        release: &'static Release,
        original: &Value,
        edit: &Value,
        edited: &Value,
    ) -> Result<Verb, String> {
        let Some(patch_type) = self.patch_type else {
            let mut object = edited.clone();
            if !self.locks {
                clear(&mut object, "metadata.resourceVersion");
            }
            return Ok(Verb::Update(object));
        };
        let body = match patch_type {
            PatchType::Apply => manifest(original, edit)?,
            PatchType::Json if edit.is_array() => edit.clone(),
            _ => patch::create(patch_type, original, edited, release.shape_of(original, None), Guards::None)
                .map_err(|error| error.to_string())?,
        };
        if self.locks
            && let Some(locked) = patch::with_lock(patch_type, body.clone(), original)
        {
            return Ok(Verb::Patch(patch_type, locked));
        }
        Ok(Verb::Patch(patch_type, body))
    }
}

/// An applier sends only its own fields, under the object's name.
fn manifest(original: &Value, edit: &Value) -> Result<Value, String> {
    if !edit.is_object() {
        return Err("An apply sends fields, not operations. Write this edit as a partial object.".into());
    }
    let mut head = empty_map();
    for field in ["apiVersion", "kind", "metadata.name", "metadata.namespace"] {
        copy(&mut head, field, original);
    }
    Ok(patch::apply::merge(&head, edit, Default::default()))
}
