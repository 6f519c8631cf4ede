//! Manifests among `--objects` count as applied earlier, in the way in which the command at hand applies.

use super::arguments::take_namespace;
use crate::apiserver::load::is_from_cluster;
use crate::apiserver::releases;
use crate::patch::apply::FieldSet;
use crate::patch::{LAST_APPLIED, with_last_applied};
use crate::schema::kinds::{DEFINITION, is_kind};
use crate::schema::{Definition, Release, group_of};
use crate::value::{Path, Value, edit, entries_of, text_of};
use serde_json::json;

/// A server takes no more in all of an object's annotations.
const MOST_ANNOTATION_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct EarlierApply {
    /// The field manager of a server-side apply.
    manager: Option<String>,
    /// For manifests that name none.
    namespace: Option<String>,
    /// The command applies nothing, so it makes no difference how the objects came to be.
    is_moot: bool,
}

impl EarlierApply {
    /// For a command that changes nothing.
    pub fn none() -> Self {
        Self { is_moot: true, ..Self::default() }
    }

    /// As the first `apply` or `diff` of a script does it.
    pub fn like(script: &str) -> Self {
        let script = script.replace("\\\r\n", " ").replace("\\\n", " ");
        let words_of = |line: &str| line.split_whitespace().map(|word| word.replace(['"', '\''], "")).collect();
        let mut commands = script.lines().filter(|line| !line.trim_start().starts_with('#')).map(words_of);
        let applies = |words: &Vec<String>| words.iter().any(|word| word == "apply" || word == "diff");
        let Some(words) = commands.find(applies) else { return Self::default() };

        let is_server_side = words.iter().any(|word| word == "--server-side" || word == "--server-side=true");
        let mut pieces =
            words.iter().flat_map(|word| word.splitn(2, '=')).skip_while(|word| *word != "--field-manager");
        let manager = pieces.nth(1).unwrap_or("kubectl");
        let namespace = take_namespace(&words).0.filter(|name| !name.contains('$'));
        Self { manager: is_server_side.then(|| manager.into()), namespace: namespace.map(String::from), is_moot: false }
    }

    /// Gives each manifest the record that the apply would have left on it.
    pub fn record_on(&self, objects: &mut [Value]) {
        if self.is_moot || !objects.iter().any(is_bare_manifest) {
            return;
        }
        let definitions: Vec<Value> = objects.iter().filter(|object| is_kind(object, DEFINITION)).cloned().collect();
        let release = releases::choose(None, &mut objects.iter()).release;
        for manifest in objects.iter_mut().filter(|object| is_bare_manifest(object)) {
            let group = group_of(text_of(&manifest["apiVersion"]));
            let defines =
                |crd: &&Value| crd["spec"]["group"] == group && crd["spec"]["names"]["kind"] == manifest["kind"];
            let crd = definitions.iter().find(defines);
            self.record(manifest, crd, release);
        }
    }

    fn record(&self, manifest: &mut Value, crd: Option<&Value>, release: &'static Release) {
        let is_namespaced = match release.kind_of(manifest) {
            Some(kind) => kind.namespaced,
            None => crd.is_none_or(|crd| crd["spec"]["scope"] != "Cluster"),
        };
        let lacks_namespace = is_namespaced && text_of(&manifest["metadata"]["namespace"]).is_empty();
        if lacks_namespace && let Some(namespace) = &self.namespace {
            edit::set(manifest, "metadata.namespace", namespace.as_str());
        }

        if let Some(manager) = &self.manager {
            let definition = crd.and_then(|crd| Definition::read(crd, text_of(&manifest["apiVersion"])).ok());
            let fields = FieldSet::of(&owned_part(manifest), release.layout_of(manifest, definition.as_ref()));
            let entry = json!({
                "manager": manager,
                "operation": "Apply",
                "apiVersion": manifest["apiVersion"],
                "fieldsType": "FieldsV1",
                "fieldsV1": fields.to_value(),
            });
            return edit::set(manifest, "metadata.managedFields", vec![entry]);
        }

        let mut sent = manifest.clone();
        if !is_namespaced {
            edit::clear(&mut sent, "metadata.namespace");
        } else if lacks_namespace && self.namespace.is_none() {
            edit::set(&mut sent, "metadata.namespace", "default");
        }
        let path = Path::of(&["metadata", "annotations", LAST_APPLIED]);
        let annotation = path.get(&with_last_applied(sent)).cloned().unwrap_or_default();
        if text_of(&annotation).len() < MOST_ANNOTATION_BYTES {
            path.put(manifest, annotation);
        }
    }
}

/// It was never in a cluster, and does not say how it was written.
fn is_bare_manifest(object: &Value) -> bool {
    let metadata = &object["metadata"];
    let is_annotated = entries_of(&metadata["annotations"]).any(|(key, _)| key == LAST_APPLIED);
    !is_from_cluster(object) && !is_annotated && metadata["managedFields"].is_null()
}

/// No manager owns what names an object, and an apply leaves the status alone.
fn owned_part(manifest: &Value) -> Value {
    let mut part = manifest.clone();
    for field in ["apiVersion", "kind", "status", "metadata.name", "metadata.namespace", "metadata.creationTimestamp"] {
        edit::clear(&mut part, field);
    }
    if entries_of(&part["metadata"]).next().is_none() {
        edit::clear(&mut part, "metadata");
    }
    part
}
