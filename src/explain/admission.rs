//! What a mutating webhook receives and answers.

use super::attempt::{Admission, is_kubernetes_object};
use crate::report::Problem;
use crate::text::Object;
use crate::value::{Path, Value, text_of};
use base64::Engine;

/// If `object` is an AdmissionReview, puts the object under review in its place.
pub fn unwrap_review(object: &mut Object) -> Result<Option<Admission>, Problem> {
    if object.value["kind"] != "AdmissionReview" {
        return Ok(None);
    }
    let mut request = object.value["request"].take();
    let admission = operation(&mut request).map_err(|why| Problem::new(format!("This AdmissionReview {why}.")))?;
    object.value = request["object"].take();
    object.path = object.path.key("request").key("object");
    if !text_of(&request["namespace"]).is_empty() && object.value["metadata"]["namespace"].is_null() {
        Path::of(&["metadata", "namespace"]).put(&mut object.value, request["namespace"].take());
    }
    Ok(Some(admission))
}

fn operation(request: &mut Value) -> Result<Admission, &'static str> {
    if !request.is_object() {
        return Err("has no `request`. A webhook's response goes in the place of the patch");
    }
    let operation = text_of(&request["operation"]);
    if matches!(operation, "DELETE" | "CONNECT") {
        return Err("is not for a CREATE or an UPDATE, so it has no object that a webhook could patch");
    }
    if !is_kubernetes_object(&request["object"]) {
        return Err("has no `request.object` with `apiVersion` and `kind`");
    }
    match operation {
        "CREATE" => Ok(Admission::Create),
        "UPDATE" if request["oldObject"].is_object() => Ok(Admission::Update { stored: request["oldObject"].take() }),
        "UPDATE" => Err("is for an UPDATE, but has no `request.oldObject` to judge it against"),
        _ => Err("needs a `request.operation` of CREATE or UPDATE"),
    }
}

/// The text of the JSON Patch in a webhook's response or in bare base64. None if `value` is neither.
pub fn response_patch(value: &Value) -> Result<Option<String>, Problem> {
    let refuse = |message: &str| Err(Problem::new(message).at(1, 1));
    let is_wrapped = value["response"].get("allowed").is_some();
    let response = if is_wrapped { &value["response"] } else { value };
    let is_response = response["allowed"].is_boolean() && response.get("uid").or(response.get("patch")).is_some();
    if !is_response {
        if value["kind"] == "AdmissionReview" {
            return refuse("This AdmissionReview has no `response` with `uid` and `allowed`, so it holds no patch.");
        }
        return Ok(value.as_str().or(value["patch"].as_str()).and_then(decode));
    }
    if response["allowed"] == false {
        return refuse("This response says `allowed: false`, so the server refuses the request and applies no patch.");
    }
    if response["patch"].is_null() {
        return Ok(Some("[]".into()));
    }
    let Some(patch) = decode(text_of(&response["patch"])) else {
        return refuse("A response's `patch` must be a JSON Patch, a list of operations, encoded as base64.");
    };
    if response["patchType"] != "JSONPatch" {
        return refuse("A response with a `patch` must say `patchType: JSONPatch`, or the server refuses the request.");
    }
    Ok(Some(patch))
}

fn decode(encoded: &str) -> Option<String> {
    let bytes = base64::prelude::BASE64_STANDARD.decode(encoded.replace([' ', '\n'], "")).ok()?;
    String::from_utf8(bytes).ok().filter(|text| text.trim_start().starts_with('[') && text.trim_end().ends_with(']'))
}
