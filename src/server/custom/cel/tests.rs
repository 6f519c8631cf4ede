use super::super::engine::{BUDGET, Evaluation, Outcome};
use super::{evaluate, matches};
use serde_json::{Value, json};
use std::cell::Cell;

fn outcome(rule: &str, value: &Value) -> Outcome {
    let (rules, budget) = ([json!({ "rule": rule })], Cell::new(BUDGET));
    let schema = json!({});
    evaluate(&Evaluation { rules: &rules, schema: &schema, value, old: None, is_resource: false, budget: &budget })
        .remove(0)
}

fn reason(rule: &str, value: &Value) -> String {
    match outcome(rule, value) {
        Outcome::NotRun(reason) => reason,
        other => panic!("{rule}: {other:?}"),
    }
}

#[test]
fn a_rule_that_cannot_be_run_says_why() {
    let value = json!({"a": 1});
    assert!(reason("self.a <", &value).starts_with("it does not compile"));
    assert!(reason("true || frobnicate(self)", &value).contains("`frobnicate`"));
    assert!(reason("other.a == 1", &value).contains("`other`"));
    assert!(reason("self.a", &value).contains("not true or false"));
    assert!(reason("'a'.matches('(')", &value).contains("cannot compile"));
    for deep in
        ["(".repeat(5000), "!".repeat(5000) + "1", "1+".repeat(1500) + "1", "self".to_owned() + &".a".repeat(1500)]
    {
        assert_ne!(outcome(&deep, &value), Outcome::Holds);
    }
}

#[test]
fn work_is_bounded_however_it_multiplies() {
    let value = json!({"list": vec![1; 3000], "text": "a".repeat(100_000)});
    let doubled = |step: &str| format!("[self.text]{}.size() > 0", format!(".map(a, {step})").repeat(12));
    for rule in [
        "self.list.all(a, self.list.all(b, a == b)) || true".into(),
        "self.list.all(a, self.list == self.list)".into(),
        "self.list.all(a, size(self.text) > 0)".into(),
        "self.list.all(a, size(lists.range(100000)) > 0)".into(),
        "self.text.replace('a', self.text) != ''".into(),
        "self.list.map(a, '').join(self.text) != ''".into(),
        "self.text.matches('(a{100}){100}b')".into(),
        doubled("a + a"),
        doubled("[a, a]"),
    ] {
        assert!(reason(&rule, &value).contains("more work"), "{rule}");
    }
}

#[test]
fn scrambled_rules_get_an_outcome() {
    let words = "self self.a self.b self.c oldSelf x 0 -1 9223372036854775807 1u 1.5 'é' b'a' '1h' null true [ ] ( ) ) { } , : ? . .? \
        + - * / % < == in && || ! has( size( int( duration( timestamp( quantity( ip( url( .all(x, .map(x, .exists(x,y, \
        .optMap(x, .substring( .charAt( .indexOf( .split( .slice( .format( .sum() .sort() .flatten() .value() .findAll(";
    let (words, mut random): (Vec<_>, _) = (words.split(' ').collect(), fastrand::Rng::with_seed(1));
    let value = json!({"a": [1, "b", null], "b": "text", "c": {"d": 1}});
    let mut compiled = 0;
    for _ in 0..20_000 {
        let rule: String = (0..random.usize(1..7)).map(|_| *random.choice(&words).unwrap()).collect();
        let closed = rule.clone() + &")".repeat(rule.matches('(').count().saturating_sub(rule.matches(')').count()));
        compiled += usize::from(
            !matches!(outcome(&closed, &value), Outcome::NotRun(why) if why.starts_with("it does not compile")),
        );
    }
    assert!(compiled > 1000, "only {compiled} rules compiled");
}

#[test]
fn a_unicode_class_is_run_only_on_ascii() {
    let run = |text| matches(r"^[\p{L}\p{N}]+$", text, &Cell::new(BUDGET));
    assert_eq!([run("a1").ok(), run("a!").ok(), run("é").ok()], [Some(true), Some(false), None]);
}
