//! What recordings cannot show of a schema's rules.

use crate::report::PatchType;
use crate::schema::Definition;
use crate::server::validation::BrokenRule;
use crate::server::{Answer, Cause, Context, patch};
use serde_json::{Value, json};
use std::cell::Cell;

fn answer(rule: &str, stored: Value, sent: Value) -> Answer {
    let size = json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule}]});
    let definition =
        Definition::read(&json!({"properties": {"spec": {"properties": {"size": size, "note": {}}}}}), "").unwrap();
    let metadata = json!({"name": "a", "resourceVersion": "1"});
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata, "spec": stored});
    patch(
        &widget,
        &json!({"spec": sent}),
        PatchType::Merge,
        None,
        &Context { definition: Some(&definition), ..Context::default() },
    )
}

#[test]
fn a_refusal_carries_the_rule_and_what_it_saw() {
    let refusal = answer("self >= oldSelf", json!({"size": 3}), json!({"size": 2})).result.unwrap_err();
    let Cause::Invalid(faults) = refusal.cause else { panic!("{}", refusal.message) };
    let seen = BrokenRule { rule: "self >= oldSelf".into(), value: json!(2), old_value: Some(json!(3)) };
    assert_eq!(faults[0].rule.as_deref(), Some(&seen));
}

#[test]
fn a_rule_broken_by_an_unchanged_value_only_warns() {
    let answer = answer("self < 3", json!({"size": 5}), json!({"note": "a"}));
    assert!(answer.result.is_ok());
    assert_eq!(answer.warnings, [r#"spec.size: Invalid value: "integer": failed rule: self < 3"#]);
}

#[test]
fn a_text_is_read_once_for_each_kind() {
    let readings = Cell::new(0);
    for (text, kind) in [("a", "A"), ("a", "A"), ("b", "A"), ("a", "B"), ("a", "A")] {
        let read = || {
            readings.set(readings.get() + 1);
            Ok(None)
        };
        Definition::remembered(text, &json!({"kind": kind}), &read).unwrap();
    }
    assert_eq!(readings.get(), 3);
}
