//! Client-side apply: the annotation in which kubectl keeps the last file, and the patch that it works out from it.

use super::{Error, create_three_way};
use crate::report::PatchType;
use crate::schema::Release;
use crate::value::{Map, Path, Value, entries_of, go_json, text_of};

pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
pub const CLIENT_SIDE_MANAGER: &str = "kubectl-client-side-apply";

/// What `kubectl apply` compares with the live object, and what it sends.
pub struct ClientApply {
    /// None if the live object has no such annotation.
    pub last_applied: Option<Value>,
    pub patch_type: PatchType,
    /// kubectl sends nothing, and prints `unchanged`, when this is empty.
    pub patch: Value,
}

pub enum ClientApplyError {
    /// The annotation holds no JSON map.
    UnreadableAnnotation,
    Patch(Error),
}

impl ClientApply {
    /// kubectl fills in the file's namespace first, so the live object's counts.
    pub fn against(release: &'static Release, live: &Value, file: &Value) -> Result<Self, ClientApplyError> {
        let mut file = file.clone();
        if let Some(namespace) = live["metadata"].get("namespace")
            && file["metadata"]["namespace"].is_null()
        {
            Path::of(&["metadata", "namespace"]).put(&mut file, namespace.clone());
        }
        Self::verbatim(release, live, &with_last_applied(file))
    }

    /// For a file that is to be taken as it is. `kubectl diff` leaves the annotation out.
    pub fn verbatim(release: &'static Release, live: &Value, modified: &Value) -> Result<Self, ClientApplyError> {
        let last_applied = match text_of(&live["metadata"]["annotations"][LAST_APPLIED]) {
            "" => None,
            text => match serde_json::from_str(text) {
                Ok(value @ (Value::Object(_) | Value::Null)) => Some(value),
                _ => return Err(ClientApplyError::UnreadableAnnotation),
            },
        };
        let patch_type = if release.kind_of(live).is_some() { PatchType::Strategic } else { PatchType::Merge };
        let original = last_applied.as_ref().unwrap_or(&Value::Null);
        let patch = create_three_way(patch_type, original, modified, live, release.shape_of(live, None));
        Ok(Self { patch: patch.map_err(ClientApplyError::Patch)?, last_applied, patch_type })
    }
}

/// The file with a copy of itself in the annotation.
pub fn with_last_applied(file: Value) -> Value {
    let mut file = without_last_applied(file);
    let text = go_json(&file) + "\n";
    Path::of(&["metadata", "annotations", LAST_APPLIED]).put(&mut file, text.into());
    file
}

/// kubectl leaves a map of annotations behind, even an empty one.
pub fn without_last_applied(mut file: Value) -> Value {
    let others = entries_of(&file["metadata"]["annotations"]).filter(|(key, _)| *key != LAST_APPLIED);
    let others: Map = others.map(|(key, value)| (key.clone(), text_of(value).into())).collect();
    Path::of(&["metadata", "annotations"]).put(&mut file, others.into());
    file
}
