//! A schema that the user brings: a CustomResourceDefinition, or a bare OpenAPI schema.

use super::api_version::{group_of, version_of};
use super::kinds::Kind;
use super::versions;
use crate::report::Problem;
use crate::value::{Value, entries_of, items_of, text_of, type_name};
use std::cell::RefCell;
use std::sync::Arc;

/// A bare schema has at least one of these.
const SCHEMA_WORDS: [&str; 5] =
    ["type", "properties", "additionalProperties", "$ref", "x-kubernetes-preserve-unknown-fields"];
const MAX_REMEMBERED: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// The OpenAPI schema of the whole document.
    pub root: Arc<Value>,
    /// Absent for a bare schema.
    pub kind: Option<Arc<Kind>>,
    pub has_status: bool,
    pub scale: Option<ScalePaths>,
    /// Whether the schema has CEL rules anywhere.
    pub has_rules: bool,
    /// A warning that comes with every answer.
    pub deprecation: Option<String>,
    /// Empty for a bare schema.
    pub api_version: String,
    pub is_served: bool,
    pub other_versions: Vec<OtherVersion>,
    /// The `clientConfig` of the webhook that converts between the versions. Without one, only `apiVersion` changes.
    pub conversion_webhook: Option<Arc<Value>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OtherVersion {
    pub api_version: String,
    pub is_storage: bool,
    /// Its schema, if that differs and no webhook stands between the two.
    pub root: Option<Arc<Value>>,
}

/// Where the `scale` subresource finds its fields, as a definition writes them: `.spec.replicas`.
#[derive(Clone, Debug, PartialEq)]
pub struct ScalePaths {
    pub spec_replicas: String,
    pub status_replicas: String,
    pub label_selector: Option<String>,
}

type Reading = Result<Option<Definition>, Problem>;

struct Remembered {
    text: String,
    api_version: String,
    kind: String,
    reading: Reading,
}

thread_local! {
    /// The newest first.
    static REMEMBERED: RefCell<Vec<Remembered>> = const { RefCell::new(Vec::new()) };
}

impl Definition {
    /// Of a CRD's versions, takes the one that `api_version` names, or the first if that is empty.
    pub fn read(schema: &Value, api_version: &str) -> Result<Self, Problem> {
        if schema["kind"] == "CustomResourceDefinition" {
            return Self::read_crd(schema, api_version);
        }
        let root = schema.get("openAPIV3Schema").unwrap_or(schema);
        let found = match root["kind"].as_str() {
            Some(kind) => format!("a {kind}"),
            None if SCHEMA_WORDS.iter().any(|word| root.get(word).is_some()) => return Ok(Self::bare(root)),
            None => type_name(root).into(),
        };
        Err(Problem::new(format!(
            "The schema must be a CustomResourceDefinition, or an OpenAPI schema with `type` or `properties`. \
             This is {found}."
        )))
    }

    fn read_crd(crd: &Value, api_version: &str) -> Result<Self, Problem> {
        let kind = Arc::new(Kind::defined_by(crd));
        let is_wanted = |version: &&Value| {
            api_version.is_empty()
                || (group_of(api_version) == kind.group() && version["name"] == version_of(api_version))
        };
        let Some(version) = items_of(&crd["spec"]["versions"]).iter().find(is_wanted) else {
            return Err(no_such_version(&kind, api_version));
        };
        let root = &version["schema"]["openAPIV3Schema"];
        if !root.is_object() {
            let name = text_of(&version["name"]);
            return Err(Problem::new(format!("Version `{name}` of the definition has no `schema.openAPIV3Schema`.")));
        }
        let subresources = &version["subresources"];
        let webhook = versions::conversion_webhook(crd);
        let api_version_of = |version: &Value| format!("{}/{}", kind.group(), text_of(&version["name"]));
        let mut other_versions = Vec::new();
        for other in items_of(&crd["spec"]["versions"]).iter().filter(|other| other["name"] != version["name"]) {
            let other_root = &other["schema"]["openAPIV3Schema"];
            let applies = webhook.is_none() && other_root.is_object() && other_root != root;
            other_versions.push(OtherVersion {
                api_version: api_version_of(other),
                is_storage: other["storage"] == true,
                root: applies.then(|| Arc::new(other_root.clone())),
            });
        }
        Ok(Self {
            api_version: api_version_of(version),
            is_served: versions::is_served(version),
            other_versions,
            conversion_webhook: webhook.map(|client| Arc::new(client.clone())),
            kind: Some(kind),
            has_status: subresources["status"].is_object(),
            scale: ScalePaths::read(&subresources["scale"]),
            deprecation: versions::deprecation(crd, version),
            ..Self::bare(root)
        })
    }

    fn bare(root: &Value) -> Self {
        Self {
            root: Arc::new(root.clone()),
            kind: None,
            has_status: true,
            scale: None,
            has_rules: has_rules(root),
            deprecation: None,
            api_version: String::new(),
            is_served: true,
            other_versions: Vec::new(),
            conversion_webhook: None,
        }
    }

    pub fn other_version(&self, api_version: &str) -> Option<&OtherVersion> {
        self.other_versions.iter().find(|other| other.api_version == api_version)
    }

    /// The version in which objects are stored, unless that is this one.
    pub fn other_storage(&self) -> Option<&OtherVersion> {
        self.other_versions.iter().find(|other| other.is_storage)
    }

    /// Whether the definition is known not to list the version.
    pub fn lacks_version(&self, api_version: &str) -> bool {
        self.kind.as_ref().is_some_and(|kind| kind.version(api_version).is_none())
    }

    /// What `read` gives for a schema's text and a document. It is called only if none of the last few calls had the
    /// same text, `apiVersion` and `kind`.
    pub fn remembered(text: &str, document: &Value, read: &dyn Fn() -> Reading) -> Reading {
        let api_version = text_of(&document["apiVersion"]);
        let kind = text_of(&document["kind"]);
        let is_same =
            |known: &&Remembered| known.api_version == api_version && known.kind == kind && known.text == text;
        let known = REMEMBERED.with_borrow(|recent| recent.iter().find(is_same).map(|known| known.reading.clone()));
        if let Some(reading) = known {
            return reading;
        }
        let reading = read();
        let newest = Remembered {
            text: text.into(),
            api_version: api_version.into(),
            kind: kind.into(),
            reading: reading.clone(),
        };
        REMEMBERED.with_borrow_mut(|recent| {
            recent.insert(0, newest);
            recent.truncate(MAX_REMEMBERED);
        });
        reading
    }
}

impl ScalePaths {
    fn read(scale: &Value) -> Option<Self> {
        scale.is_object().then(|| Self {
            spec_replicas: text_of(&scale["specReplicasPath"]).into(),
            status_replicas: text_of(&scale["statusReplicasPath"]).into(),
            label_selector: scale["labelSelectorPath"].as_str().map(String::from),
        })
    }
}

fn no_such_version(kind: &Kind, api_version: &str) -> Problem {
    if kind.versions.is_empty() {
        return Problem::new("The CustomResourceDefinition has no `spec.versions`.");
    }
    let defined: Vec<_> = kind.versions.iter().map(|version| format!("`{}`", version.api_version)).collect();
    Problem::new(format!("The CustomResourceDefinition defines {}, not `{api_version}`.", defined.join(", ")))
}

pub fn has_rules(schema: &Value) -> bool {
    let properties = entries_of(&schema["properties"]).map(|(_, property)| property);
    let others = ["items", "additionalProperties"].into_iter().filter_map(|keyword| schema.get(keyword));
    !items_of(&schema["x-kubernetes-validations"]).is_empty() || properties.chain(others).any(has_rules)
}
