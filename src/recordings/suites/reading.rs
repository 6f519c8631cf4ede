//! What kubectl makes of a manifest's or a patch's text: the same values, or both refuse.

use crate::api::{PatchRequest, apply_patch, parse};
use crate::recordings::compare::{Agreement, same_value};
use crate::report::{Failure, Format, Mode};
use crate::value::{Value, equal, text_of};
use serde_json::json;

pub fn check(case: &Value) -> Agreement {
    let want = &case["expect"];
    let answer = case["text"].as_str().map_or_else(|| patch_a_widget(case), read_manifests);
    match answer {
        Ok(got) if equal(&got, want) => Ok(()),
        Ok(got) => same_value("", &got, want),
        Err(failure) if want["error"].is_null() => Err(format!("refused: {failure}")),
        Err(failure) if failure.error.input.is_some() && failure.error.line.is_none() => {
            Err(format!("refused without naming a line: {failure}"))
        }
        Err(_) => Ok(()),
    }
}

fn value_of(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn read_manifests(text: &str) -> Result<Value, Failure> {
    let documents: Value = parse(text)?.documents.iter().map(|document| value_of(document)).collect();
    Ok(json!({"documents": documents}))
}

fn patch_a_widget(case: &Value) -> Result<Value, Failure> {
    // kubectl stops at the second document, which `apply_patch` would take for a further patch.
    let text = text_of(&case["patchText"]);
    let patch = text.find("\n---").map_or(text, |end| &text[..=end]);
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "demo"}});
    let request = PatchRequest {
        patch_type: serde_json::from_value(case["type"].clone()).unwrap(),
        mode: Some(Mode::Local),
        output: Some(Format::Json),
        ..PatchRequest::new(widget.to_string(), patch)
    };
    Ok(json!({"result": value_of(&apply_patch(&request)?.text)}))
}
