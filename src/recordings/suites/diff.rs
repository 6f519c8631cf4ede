//! `kubectl edit --output-patch`: the same patch, directives included.

use crate::api::{CreateRequest, create_patch};
use crate::recordings::compare::{Agreement, same_value};
use crate::value::Value;

pub fn check(case: &Value) -> Agreement {
    let patch_type = serde_json::from_value(case["type"].clone()).unwrap();
    let request = CreateRequest::new(case["original"].to_string(), case["modified"].to_string(), patch_type);
    let created = create_patch(&request).map_err(|failure| format!("refused: {failure}"))?;
    same_value("patch", &serde_json::from_str(&created.text).unwrap(), &case["expect"]["patch"])
}
