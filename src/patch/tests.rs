use super::*;
use crate::schema::{Definition, Release, Shape};
use crate::value::equal;
use fastrand::Rng;
use serde_json::json;

const KEYS: [&str; 6] = ["a", "b", "0", "x/y", "m~n", "name"];

pub fn any_value(rng: &mut Rng, depth: usize) -> Value {
    match rng.usize(..if depth == 0 { 4 } else { 9 }) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => rng.u8(..3).into(),
        3 => KEYS[rng.usize(..KEYS.len())].into(),
        4 | 5 => (0..rng.usize(..6)).map(|_| any_value(rng, depth - 1)).collect(),
        _ => any_map(rng, depth),
    }
}

pub fn any_map(rng: &mut Rng, depth: usize) -> Value {
    (0..rng.usize(..4)).map(|_| (KEYS[rng.usize(..KEYS.len())], any_value(rng, depth - 1))).collect()
}

pub fn edited(rng: &mut Rng, value: &Value) -> Value {
    match value {
        Value::Array(items) if rng.u8(..10) > 0 => {
            let mut items: Vec<_> = items.iter().map(|item| edited(rng, item)).collect();
            items.retain(|_| rng.u8(..6) > 0);
            match rng.u8(..4) {
                0 => rng.shuffle(&mut items),
                1 => items.insert(rng.usize(..=items.len()), any_value(rng, 1)),
                _ => {}
            }
            items.into()
        }
        Value::Object(map) if rng.u8(..10) > 0 => {
            let kept: Vec<_> = map.iter().filter(|_| rng.u8(..8) > 0).collect();
            kept.into_iter().map(|(key, member)| (key, edited(rng, member))).collect()
        }
        _ if rng.u8(..4) == 0 => any_value(rng, 2),
        _ => value.clone(),
    }
}

fn any_pointer(rng: &mut Rng, mut here: &Value) -> String {
    let mut pointer = String::new();
    while rng.u8(..5) > 0 {
        let strays = ["-", "-1", "01", "7", "new", "a~2"];
        let token = match here {
            Value::Array(items) if rng.u8(..6) > 0 => rng.usize(..=items.len()).to_string(),
            Value::Object(map) if !map.is_empty() && rng.u8(..6) > 0 => {
                crate::value::escape_token(map.keys().nth(rng.usize(..map.len())).unwrap())
            }
            Value::Array(_) | Value::Object(_) => strays[rng.usize(..strays.len())].into(),
            _ => break,
        };
        here = here.pointer(&format!("/{token}")).unwrap_or(&Value::Null);
        pointer += &format!("/{token}");
    }
    if pointer.is_empty() { "/a".into() } else { pointer }
}

fn strictly(patch_type: PatchType, document: &Value, patch: &Value) -> Option<Value> {
    apply(patch_type, document, patch, Dialect::Rfc, Layout::default()).result.ok()
}

#[test]
fn json_patch_agrees_with_the_json_patch_crate() {
    let (mut rng, mut applied) = (Rng::with_seed(6902), 0);
    for _ in 0..5000 {
        let document = any_map(&mut rng, 3);
        let operation = |_| {
            let (path, from) = (any_pointer(&mut rng, &document), any_pointer(&mut rng, &document));
            let value = document.pointer(&path).filter(|_| rng.bool()).cloned().unwrap_or(any_value(&mut rng, 2));
            json!({"op": Op::ALL[rng.usize(..6)].name(), "path": path, "from": from, "value": value})
        };
        let patch: Value = (0..2).map(operation).collect();
        let mut theirs = document.clone();
        let parsed = serde_json::from_value::<json_patch::Patch>(patch.clone()).ok();
        let theirs = parsed.and_then(|parsed| json_patch::patch_unsafe(&mut theirs, &parsed).ok()).map(|()| theirs);
        applied += usize::from(theirs.is_some());
        assert_eq!(strictly(PatchType::Json, &document, &patch), theirs, "{patch} on {document}");
    }
    assert!(applied > 500, "only {applied} patches applied");
}

#[test]
fn merge_patch_agrees_with_the_json_patch_crate() {
    let mut rng = Rng::with_seed(7386);
    for _ in 0..5000 {
        let (document, patch) = (any_value(&mut rng, 3), any_value(&mut rng, 3));
        let mut theirs = document.clone();
        json_patch::merge(&mut theirs, &patch);
        assert_eq!(strictly(PatchType::Merge, &document, &patch), Some(theirs), "{patch} on {document}");
    }
}

#[test]
fn a_created_json_patch_gives_the_edited_document() {
    let mut rng = Rng::with_seed(1);
    for round in 0..5000 {
        let original = any_map(&mut rng, 4);
        let modified = edited(&mut rng, &original);
        let patch = create_json(&original, &modified, Shape::Unknown, [Guards::None, Guards::Test][round % 2]);
        let result = strictly(PatchType::Json, &original, &patch);
        assert!(result.is_some_and(|result| equal(&result, &modified)), "{patch} on {original} for {modified}");
    }
}

#[test]
fn inserting_an_entry_is_one_operation_and_a_guard_names_its_neighbour() {
    let (old, new) = (json!([{"name": "a"}, {"name": "c"}]), json!([{"name": "a"}, {"name": "b"}, {"name": "c"}]));
    let add = json!({"op": "add", "path": "/1", "value": {"name": "b"}});
    assert_eq!(create_json(&old, &new, Shape::Unknown, Guards::None), json!([add]));
    let guard = json!({"op": "test", "path": "/1/name", "value": "c"});
    assert_eq!(create_json(&old, &new, Shape::Unknown, Guards::Test), json!([guard, add]));
}

#[test]
fn every_algorithm_keeps_the_order_of_keys() {
    let document = json!({"z": 1, "y": 2, "x": 3, "w": 4});
    let operations = json!([{"op": "remove", "path": "/z"}, {"op": "replace", "path": "/x", "value": 0}]);
    for (patch_type, patch) in [
        (PatchType::Json, operations),
        (PatchType::Merge, json!({"x": 0, "z": null})),
        (PatchType::Strategic, json!({"x": 0, "z": null})),
    ] {
        assert_eq!(strictly(patch_type, &document, &patch).unwrap().to_string(), r#"{"y":2,"x":0,"w":4}"#);
    }
}

#[test]
fn a_schema_of_the_users_own_gives_merge_keys() {
    let users = json!({"type": "array", "x-kubernetes-patch-strategy": "merge", "x-kubernetes-patch-merge-key": "id"});
    let definition = Definition::read(&json!({"properties": {"users": users}}), "").unwrap();
    let document = json!({"users": [{"id": 1, "role": "admin"}, {"id": 2}], "tags": ["a"]});
    let patch = json!({"users": [{"id": 2, "role": "guest"}], "tags": ["b"]});
    let outcome = apply(
        PatchType::Strategic,
        &document,
        &patch,
        Dialect::Rfc,
        Release::default_release().layout_of(&document, Some(&definition)),
    );
    let expected = json!({"users": [{"id": 1, "role": "admin"}, {"id": 2, "role": "guest"}], "tags": ["b"]});
    assert_eq!(outcome.result.unwrap(), expected);
}

#[test]
fn copies_cannot_grow_or_deepen_a_document_without_bound() {
    let refusal = |document: Value, operation: Value, times| {
        let patch = Value::Array(vec![operation; times]);
        apply(PatchType::Json, &document, &patch, Dialect::Rfc, Layout::default()).result.unwrap_err().message
    };
    let doubling = json!({"op": "copy", "from": "/a", "path": "/a/-"});
    assert!(refusal(json!({"a": ["x".repeat(1 << 20)]}), doubling.clone(), 40).contains("more than 32 MB"));
    assert!(refusal(json!({"a": [1]}), doubling, 20).contains("1600000 values"));
    let nesting = json!({"op": "copy", "from": "/a", "path": "/a/a"});
    assert!(refusal(json!({"a": {}}), nesting, 300).contains("deeper than 256"));
}

#[test]
fn operations_on_a_large_map_see_each_earlier_removal() {
    let mut random = fastrand::Rng::with_seed(7);
    let large = Value::Object((0..100).map(|key| (key.to_string(), json!(key))).collect());
    let (mut accepted, document) = (0, json!({"list": [large], "other": {}}));
    for _ in 0..300 {
        let mut operation = |_| {
            let [path, from] = [(); 2].map(|()| format!("/list/0/{}", random.u8(..100)));
            match random.u8(..8) {
                0 => json!({"op": "add", "path": path, "value": 1}),
                1 => json!({"op": "move", "from": from, "path": path}),
                2 => json!({"op": "copy", "from": "/list/0", "path": "/other"}),
                _ => json!({"op": "remove", "path": path}),
            }
        };
        let operations: Vec<_> = (0..12).map(&mut operation).collect();
        let run = |document: &Value, patch| {
            apply(PatchType::Json, document, &patch, Dialect::Rfc, Layout::default()).result.ok()
        };
        let one_by_one = operations.iter().try_fold(document.clone(), |document, it| run(&document, json!([it])));
        accepted += usize::from(one_by_one.is_some());
        assert_eq!(json!(run(&document, operations.into())).to_string(), json!(one_by_one).to_string());
    }
    assert!((100..300).contains(&accepted));
}
