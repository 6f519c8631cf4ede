//! A schema that the user brings: a CustomResourceDefinition, or a bare OpenAPI schema.

use super::{group_of, guess_plural, version_of, versions};
use crate::report::Problem;
use crate::value::{Value, entries_of, items_of, text_of, type_name};
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// The OpenAPI schema of the whole document.
    pub root: Arc<Value>,
    /// Absent for a bare schema.
    pub names: Option<Names>,
    pub has_status: bool,
    pub scale: Option<ScalePaths>,
    /// Whether the schema has CEL rules anywhere.
    pub has_rules: bool,
    /// A warning that comes with every answer.
    pub deprecation: Option<String>,
}

/// Where the `scale` subresource finds its fields, as a definition writes them: `.spec.replicas`.
#[derive(Clone, Debug, PartialEq)]
pub struct ScalePaths {
    pub spec_replicas: String,
    pub status_replicas: String,
    pub label_selector: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Names {
    pub group: String,
    pub kind: String,
    pub plural: String,
    pub short_names: Vec<String>,
    pub namespaced: bool,
}

impl Names {
    pub fn of_crd(crd: &Value) -> Self {
        let (spec, names) = (&crd["spec"], &crd["spec"]["names"]);
        let kind = text_of(&names["kind"]);
        Self {
            group: text_of(&spec["group"]).into(),
            kind: kind.into(),
            plural: names["plural"].as_str().map_or_else(|| guess_plural(kind), String::from),
            short_names: items_of(&names["shortNames"]).iter().map(|name| text_of(name).into()).collect(),
            namespaced: spec["scope"] != "Cluster",
        }
    }
}

const SCHEMA_WORDS: [&str; 5] =
    ["type", "properties", "additionalProperties", "$ref", "x-kubernetes-preserve-unknown-fields"];

impl Definition {
    /// Of a CRD's versions, takes the one that `api_version` names.
    pub fn read(schema: &Value, api_version: &str) -> Result<Self, Problem> {
        if schema["kind"] == "CustomResourceDefinition" {
            return Self::read_crd(schema, api_version);
        }
        let root = schema.get("openAPIV3Schema").unwrap_or(schema);
        if !SCHEMA_WORDS.iter().any(|word| root.get(word).is_some()) || root["kind"].is_string() {
            let found = root["kind"].as_str().map_or(type_name(root).into(), |kind| format!("a {kind}"));
            return Err(Problem::new(format!(
                "The schema must be a CustomResourceDefinition, or an OpenAPI schema with `type` or `properties`. \
                 This is {found}."
            )));
        }
        Ok(Self::bare(root))
    }

    fn read_crd(crd: &Value, api_version: &str) -> Result<Self, Problem> {
        let names = Names::of_crd(crd);
        let versions = items_of(&crd["spec"]["versions"]);
        let wanted = |version: &&Value| api_version.is_empty() || version["name"] == version_of(api_version);
        let in_group = api_version.is_empty() || group_of(api_version) == names.group;
        let Some(version) = versions.iter().find(wanted).filter(|_| in_group) else {
            let defined: Vec<_> =
                versions.iter().map(|version| format!("`{}/{}`", names.group, text_of(&version["name"]))).collect();
            return Err(Problem::new(match defined.is_empty() {
                true => "The CustomResourceDefinition has no `spec.versions`.".into(),
                false => format!("The CustomResourceDefinition defines {}, not `{api_version}`.", defined.join(", ")),
            }));
        };
        let root = &version["schema"]["openAPIV3Schema"];
        if !root.is_object() {
            let name = text_of(&version["name"]);
            return Err(Problem::new(format!("Version `{name}` of the definition has no `schema.openAPIV3Schema`.")));
        }
        let subresources = &version["subresources"];
        let scale = subresources.get("scale").filter(|scale| scale.is_object()).map(|scale| ScalePaths {
            spec_replicas: text_of(&scale["specReplicasPath"]).into(),
            status_replicas: text_of(&scale["statusReplicasPath"]).into(),
            label_selector: scale["labelSelectorPath"].as_str().map(String::from),
        });
        let (has_status, deprecation) = (subresources["status"].is_object(), versions::deprecation(crd, version));
        Ok(Self { names: Some(names), has_status, scale, deprecation, ..Self::bare(root) })
    }

    fn bare(root: &Value) -> Self {
        let (has_rules, root) = (has_rules(root), Arc::new(root.clone()));
        Self { root, names: None, has_status: true, scale: None, has_rules, deprecation: None }
    }

    /// What `read` gives for a schema's text and a document. It is called only if none of the last few calls had the
    /// same text, `apiVersion` and `kind`.
    pub fn remembered(text: &str, document: &Value, read: &dyn Fn() -> Reading) -> Reading {
        const CAPACITY: usize = 4;
        thread_local!(static RECENT: RefCell<Vec<([String; 3], Reading)>> = const { RefCell::new(Vec::new()) });
        let key = [text_of(&document["apiVersion"]), text_of(&document["kind"]), text];
        let known = RECENT
            .with_borrow(|recent| recent.iter().find(|(known, _)| *known == key).map(|(_, reading)| reading.clone()));
        known.unwrap_or_else(|| {
            let reading = read();
            RECENT.with_borrow_mut(|recent| {
                recent.truncate(CAPACITY - 1);
                recent.insert(0, (key.map(String::from), reading.clone()));
            });
            reading
        })
    }
}

type Reading = Result<Option<Definition>, Problem>;

fn has_rules(schema: &Value) -> bool {
    let properties = entries_of(&schema["properties"]).map(|(_, property)| property);
    let others = ["items", "additionalProperties"].into_iter().filter_map(|keyword| schema.get(keyword));
    !items_of(&schema["x-kubernetes-validations"]).is_empty() || properties.chain(others).any(has_rules)
}
