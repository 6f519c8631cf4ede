//! Pasted documents are often broken. Whatever they hold, the answer is an answer.

use crate::recordings::kept;
use crate::report::{PatchType, Subresource};
use crate::schema::Definition;
use crate::server::{Context, patch, rollout_of, update};
use crate::value::{Value, text_of};
use serde_json::json;

/// Puts something odd at one random place.
fn damage(value: &mut Value, random: &mut fastrand::Rng) {
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(map) => map.values_mut().collect(),
        _ => Vec::new(),
    };
    match random.choice(children) {
        Some(child) if random.u8(..6) > 0 => damage(child, random),
        _ => {
            let odd = json!([
                null,
                [],
                {},
                [null],
                [[]],
                "",
                "é",
                "9e999999",
                "-1e-99",
                i64::MIN,
                i64::MAX,
                u64::MAX,
                1.5,
                true
            ]);
            *value = random.choice(odd.as_array().unwrap()).unwrap().clone();
        }
    }
}

#[test]
fn a_damaged_document_gets_an_answer() {
    let (mut random, context) = (fastrand::Rng::with_seed(1), Context::default());
    let rounds = std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let cases = kept("server");
    let mut reached = std::collections::BTreeMap::<u16, usize>::new();
    for case in (0..rounds).flat_map(|_| &cases) {
        let original = case["expect"].get("result").unwrap_or(&case["document"]);
        let (mut document, mut body) = (original.clone(), case["patch"].clone());
        damage(&mut document, &mut random);
        damage(&mut body, &mut random);
        let patch_type = PatchType::from_name(text_of(&case["type"])).unwrap();
        let subresource = Subresource::from_name(text_of(&case["subresource"]));
        for answer in
            [patch(&document, &body, patch_type, subresource, &context), update(original, &document, None, &context)]
        {
            *reached.entry(answer.result.map_or_else(|refusal| refusal.code, |_| 200)).or_default() += 1;
        }
        rollout_of(context.release, &document, &super::created(&document, &context));
        // An empty patch is never at fault, however broken the document.
        let empty = patch(&document, &json!({}), PatchType::Merge, None, &context).result;
        assert!(empty.as_ref().err().is_none_or(|refusal| refusal.code == 404), "{document}: {empty:?}");
    }
    // The damage must leave enough requests whole for decoding, validation and storing each to be reached.
    for code in [200, 400, 422] {
        assert!(reached.get(&code).is_some_and(|count| *count >= 100), "{reached:?}");
    }
}

#[test]
fn a_schema_that_multiplies_its_work_gets_an_answer() {
    let nested = |wrap: fn(Value) -> Value| (0..40).fold(json!({"type": "string"}), |inner, _| wrap(inner));
    let alternatives = nested(|inner| json!({"anyOf": [inner]}));
    let defaults = nested(|inner| json!({"default": [{}, {}], "items": {"properties": {"a": inner}}}));
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}});
    let code = |schema: Value| {
        let definition = Definition::read(&json!({"properties": {"spec": {"properties": {"a": schema}}}}), "").unwrap();
        let context = Context { definition: Some(&definition), ..Context::default() };
        let body = if schema.get("default").is_some() { json!({"spec": {}}) } else { json!({"spec": {"a": 1}}) };
        patch(&widget, &body, PatchType::Merge, None, &context).result.unwrap_err().code
    };
    assert_eq!([code(alternatives), code(defaults)], [422, 500]);
}
