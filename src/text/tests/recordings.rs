//! Replays what real kubectl made of texts. `REPLAY` names one more recording to replay.

use crate::patch::{self, Dialect};
use crate::recordings;
use crate::report::PatchType;
use crate::schema::Shape;
use crate::text::{read, read_patch};
use crate::value::{Value, equal, text_of};
use serde_json::json;

fn answer(case: &Value) -> Result<Value, String> {
    let reading = case["text"].as_str().map_or_else(|| read_patch(text_of(&case["patchText"])), read);
    let documents =
        reading.inspect_err(|problem| assert!(problem.line.is_some())).map_err(|e| e.to_string())?.documents;
    let Some(patch_type) = PatchType::from_name(text_of(&case["type"])) else {
        return Ok(json!({"documents": documents}));
    };
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "demo"}});
    let outcome = patch::apply(patch_type, &widget, &documents[0], Dialect::Kubernetes, Shape::Unknown);
    Ok(json!({"result": outcome.result.map_err(|error| error.to_string())?}))
}

#[test]
fn reads_as_kubectl_did() {
    let fresh = std::env::var_os("REPLAY").map(|_| recordings::named()).unwrap_or_default();
    let mut differences = Vec::new();
    for case in ["reading", "reading-random", "reading-patches"].into_iter().flat_map(recordings::kept).chain(fresh) {
        match answer(&case) {
            Ok(answer) if equal(&answer, &case["expect"]) => {}
            Err(_) if case["expect"]["error"].is_string() => {}
            answer => differences.push(format!("{case}\n  got {}", answer.map_or_else(|e| e, |ok| ok.to_string()))),
        }
    }
    assert!(differences.is_empty(), "{} differences:\n{}", differences.len(), differences.join("\n"));
}
