//! Created patches, tried on the documents that they were made for.
#![allow(clippy::unwrap_used)]

use fastrand::Rng;
use kubedry::{CreateRequest, Mode, PatchRequest, PatchType, apply_patch, create_patch};
use serde_json::{Value, json};

const TYPES: [PatchType; 3] = [PatchType::Strategic, PatchType::Merge, PatchType::Json];

fn some(rng: &mut Rng, mut items: Vec<Value>) -> Value {
    rng.shuffle(&mut items);
    items.truncate(rng.usize(..=items.len()));
    items.into()
}

/// With the things that a type cannot express: nulls, and ports that share a number.
fn service(rng: &mut Rng) -> Value {
    let ports = [(53, "TCP"), (53, "UDP"), (80, "TCP"), (443, "TCP")]
        .map(|(port, protocol)| json!({"port": port, "protocol": protocol, "targetPort": rng.u8(..2)}));
    let owner = if rng.u8(..8) == 0 { Value::Null } else { rng.u8(..2).to_string().into() };
    json!({
        "apiVersion": "v1", "kind": "Service",
        "metadata": {"name": "s", "finalizers": some(rng, ["a", "b", "c"].map(Value::from).into()), "labels": {"owner": owner}},
        "spec": {"ports": some(rng, ports.into()), "externalIPs": some(rng, ["1", "2"].map(Value::from).into())},
    })
}

#[test]
fn a_created_patch_gives_the_edited_object_or_the_advice_says_why_not() {
    let (mut rng, mut exact) = (Rng::with_seed(5), [0; 3]);
    for _ in 0..400 {
        let (original, modified) = (service(&mut rng), service(&mut rng));
        for (count, patch_type) in exact.iter_mut().zip(TYPES) {
            let created =
                create_patch(&CreateRequest::new(original.to_string(), modified.to_string(), patch_type)).unwrap();
            let mut request = PatchRequest::new(original.to_string(), &created.text);
            (request.patch_type, request.mode) = (patch_type, Some(Mode::Local));
            let result = apply_patch(&request).ok().map(|it| serde_json::from_str::<Value>(&it.text).unwrap());
            let is_exact = result.as_ref() == Some(&modified);
            let is_warned = created.advice.iter().any(|advice| advice.message.ends_with("Use the JSON Patch."));
            assert_ne!(is_exact, is_warned, "{} on {original} for {modified}", created.text);
            *count += usize::from(is_exact);
        }
    }
    assert!(exact[0] > 100 && exact[1] > 300 && exact[2] == 400, "{exact:?}");
}

#[test]
fn shared_merge_keys_and_resent_lists_are_named() {
    let service = |ports: &str| format!("{{apiVersion: v1, kind: Service, spec: {{ports: [{ports}]}}}}");
    let (original, modified) = (service("{port: 53}"), service("{port: 53}, {port: 53, protocol: UDP}"));
    let advice = |patch_type| create_patch(&CreateRequest::new(&original, &modified, patch_type)).unwrap().advice;
    assert!(advice(PatchType::Strategic)[0].message.contains("share the merge key `port` (`53`)"));
    assert!(advice(PatchType::Merge)[0].message.contains("resends the whole list (2 items)"));
    assert_eq!(advice(PatchType::Json), []);
}

#[test]
fn a_locked_patch_applies_only_to_the_version_that_was_read() {
    let object = |version: u8, value: &str| {
        format!(
            "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: c, resourceVersion: '{version}'}}, data: {{k: {value}}}}}"
        )
    };
    for patch_type in TYPES {
        let mut create = CreateRequest::new(object(7, "a"), object(7, "b"), patch_type);
        create.optimistic_lock = true;
        let patch = create_patch(&create).unwrap().text;
        let code_on = |version| {
            let mut request = PatchRequest::new(object(version, "a"), &patch);
            request.patch_type = patch_type;
            apply_patch(&request).err().and_then(|failure| failure.error.code)
        };
        assert_eq!((code_on(7), code_on(8)), (None, Some(409)));
        create.original = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}".into();
        assert!(create_patch(&create).unwrap_err().error.message.contains("does not have any resource version"));
    }
}

#[test]
fn a_patch_that_a_cluster_would_not_take_as_meant_says_so() {
    use kubedry::PatchType::{Json, Merge, Strategic};
    let secret = |keys| format!("{{apiVersion: v1, kind: Secret, metadata: {{name: s}}, stringData: {{{keys}}}}}");
    let list = |name| format!("{{apiVersion: v1, kind: List, items: [{{kind: Pod, metadata: {{name: {name}}}}}]}}");
    let rules = |original: &str, modified: &str, patch_type| {
        let created = kubedry::create_patch(&kubedry::CreateRequest::new(original, modified, patch_type)).unwrap();
        created.advice.into_iter().map(|advice| advice.rule).collect::<Vec<_>>()
    };
    assert_eq!(rules(&secret("a: x, b: x"), &secret("a: x"), Strategic), ["edit-missed"]);
    assert_eq!(rules(&secret("a: x"), &secret("a: z"), Merge), [""; 0]);
    assert_eq!(rules(&secret("a: x"), &secret("a: z"), Json), ["patch-refused"]);
    assert_eq!(rules(&list("a"), &list("b"), Json), ["patch-refused"]);
}
