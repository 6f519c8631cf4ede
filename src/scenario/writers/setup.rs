//! The cluster that a race is run in.

use crate::cluster::{self, Cluster, Identity, Options};
use crate::report::Problem;
use crate::schema::{Definition, group_of, guess_plural, resource_of, version_of};
use crate::server::{self, Context};
use crate::value::Value;
use crate::value::edit::{clear, empty_map, fill, literal, set, text_at};
use std::sync::Arc;

/// A cluster takes an object without a uid for a manifest, and would create it anew.
const MADE_UP_UID: &str = "made-up";

/// The object without the uid that it was given only to be loaded.
pub fn as_pasted(mut object: Value) -> Value {
    if text_at(&object, "metadata.uid") == MADE_UP_UID {
        clear(&mut object, "metadata.uid");
    }
    object
}

/// A cluster that holds the object as the server reads it, defaults and all.
pub fn cluster_with(stored: &Value, definition: Option<&Definition>) -> Result<(Cluster, Identity), Problem> {
    let mut object = Arc::unwrap_or_clone(
        server::update(stored, stored, None, &Context { definition, ..Context::default() }).before,
    );
    fill(&mut object, "metadata.uid", MADE_UP_UID);
    fill(&mut object, "metadata.resourceVersion", "1");
    let crd = definition.filter(|_| resource_of(&object).is_none()).map(|definition| crd_for(&object, definition));
    let texts: Vec<_> = crd.iter().chain([&object]).map(Value::to_string).collect();
    let loaded = cluster::load(&texts.join("\n---\n"), Options::default());
    let cluster = loaded.map_err(|problem| Problem::new(problem.message).at(1, 1))?.cluster;
    let identity = cluster.store().identify(&object, "default").filter(|identity| cluster.get(identity).is_ok());
    let unserved =
        || Problem::new("A cluster stores no such object. Check its `apiVersion`, `kind` and name.").at(1, 1);
    Ok((cluster, identity.ok_or_else(unserved)?))
}

/// A cluster learns a schema only from a CustomResourceDefinition, and the user may have brought a bare one.
fn crd_for(object: &Value, definition: &Definition) -> Value {
    let (api_version, kind) = (text_at(object, "apiVersion"), text_at(object, "kind"));
    let plural = definition.names.as_ref().map_or_else(|| guess_plural(kind), |names| names.plural.clone());
    let is_namespaced =
        definition.names.as_ref().map_or(object["metadata"]["namespace"].is_string(), |it| it.namespaced);
    let mut version = literal(r#"{"served": true, "storage": true}"#);
    set(&mut version, "name", version_of(api_version));
    set(&mut version, "schema.openAPIV3Schema", Value::clone(&definition.root));
    set(&mut version, "subresources.status", definition.has_status.then(empty_map));
    let mut crd = literal(
        r#"{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"uid": "definition", "resourceVersion": "0"}}"#,
    );
    set(&mut crd, "metadata.name", format!("{plural}.{}", group_of(api_version)));
    set(&mut crd, "spec.group", group_of(api_version));
    set(&mut crd, "spec.scope", if is_namespaced { "Namespaced" } else { "Cluster" });
    set(&mut crd, "spec.names.kind", kind);
    set(&mut crd, "spec.names.plural", plural);
    set(&mut crd, "spec.versions", vec![version]);
    crd
}
