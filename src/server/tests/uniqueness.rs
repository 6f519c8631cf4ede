//! A cluster IP or a node port is given out once.

use crate::server::{Context, create_new};
use serde_json::{Value, json};

fn create(mut spec: Value, taken: &[String]) -> Result<[String; 2], String> {
    spec["type"] = "NodePort".into();
    let service = json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "a"}, "spec": spec});
    let is_taken = |asked: &str| taken.iter().any(|held| held == asked);
    let stored = create_new(&service, &Context { is_taken: Some(&is_taken), ..Context::default() }).result;
    let spec = &stored.map_err(|refusal| refusal.message)?.object["spec"];
    Ok([spec["clusterIP"].as_str().unwrap().into(), spec["ports"][0]["nodePort"].to_string()])
}

#[test]
fn what_is_taken_is_passed_over() {
    let first = create(json!({"ports": [{"port": 80}]}), &[]).unwrap();
    let second = create(json!({"ports": [{"port": 80}]}), &first).unwrap();
    assert!(first[0] != second[0] && first[1] != second[1], "{first:?} {second:?}");
}

#[test]
fn what_is_taken_is_refused() {
    let spec = json!({"clusterIP": "10.96.7.7", "ports": [{"port": 80, "nodePort": 30777}]});
    let refusal = |taken: &str| create(spec.clone(), &[taken.into()]).unwrap_err();
    assert!(
        refusal("30777").ends_with("spec.ports[0].nodePort: Invalid value: 30777: provided port is already allocated")
    );
    assert!(refusal("10.96.7.7").ends_with("failed to allocate IP 10.96.7.7: provided IP is already allocated"));
}
