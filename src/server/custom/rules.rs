//! `x-kubernetes-validations`: which rules run on which values, and what a broken one says.

use super::engine::{Compilation, Declaration, Evaluation, Outcome};
use super::loading::{NOT_LOADED, engine};
use super::schema::stored_items;
use crate::server::validation::node::Node;
use crate::server::validation::{BrokenRule, FaultKind};
use crate::value::{Value, entries_of, equal, items_of, text_of};
use std::cell::Cell;

struct Walk<'a> {
    evaluate: fn(&Evaluation) -> Vec<Outcome>,
    budget: &'a Cell<usize>,
    is_stored: bool,
}

/// What corresponds to a value in the stored object.
#[derive(Clone, Copy)]
struct Before<'a> {
    value: Option<&'a Value>,
    /// Where nothing corresponds, as in most lists, the nearest place above that does decides.
    is_unchanged: bool,
}

pub fn check(root: Node, schema: &Value, budget: &Cell<usize>, is_stored: bool) {
    let Some(engine) = engine() else {
        return root.doubt_content(&format!("the schema's CEL rules, since {NOT_LOADED}"));
    };
    let before = Before { value: root.is_update().then(|| root.old()), is_unchanged: false };
    Walk { evaluate: engine.evaluate, budget, is_stored }.visit(root, schema, before, true);
}

impl Walk<'_> {
    fn visit(&self, node: Node, schema: &Value, before: Before, is_root: bool) {
        if !node.is_set() || !schema.is_object() {
            return;
        }
        let old = before.value.filter(|old| !old.is_null());
        let is_unchanged = before.is_unchanged || old.is_some_and(|old| equal(old, node.value));
        let rules = items_of(&schema["x-kubernetes-validations"]);
        if !rules.is_empty() {
            let is_resource = is_root || schema["x-kubernetes-embedded-resource"] == true;
            let evaluation = Evaluation { rules, schema, value: node.value, old, is_resource, budget: self.budget };
            for (rule, outcome) in rules.iter().zip((self.evaluate)(&evaluation)) {
                // Such a rule would take a stored object for a new one.
                if !(self.is_stored && rule["optionalOldSelf"] == true) {
                    report(node, schema, rule, outcome, Before { value: old, is_unchanged });
                }
            }
        }
        for (item, value) in node.items().zip(stored_items(node.value, schema, old)) {
            self.visit(item, &schema["items"], Before { value, is_unchanged }, false);
        }
        for (key, _) in entries_of(node.value) {
            let before = Before { value: old.and_then(|old| old.get(key)), is_unchanged };
            match schema["properties"].get(key) {
                Some(schema) => self.visit(node.property(key), schema, before, false),
                None => self.visit(node.key(key), &schema["additionalProperties"], before, false),
            }
        }
    }
}

fn report(node: Node, schema: &Value, rule: &Value, outcome: Outcome, before: Before) {
    let source = text_of(&rule["rule"]).trim();
    let written = rule["message"].as_str().map(str::trim).filter(|message| !message.is_empty());
    let type_name = Some(Value::from(text_of(&schema["type"])));
    let (mut faults, is_forgiven) = match outcome {
        Outcome::Holds => return,
        Outcome::NotRun(_) if before.is_unchanged => return,
        Outcome::NotRun(reason) => {
            return node
                .doubt_since(before.value, &format!("the rule `{}`, since {reason}", crate::text::excerpt(source)));
        }
        Outcome::Failed(error) => {
            let detail = format!("{error} evaluating rule: {}", written.unwrap_or(source));
            (node.set_aside(&|| node.report(FaultKind::Invalid, type_name.clone(), &detail)), false)
        }
        Outcome::Broken { message, is_transition } => {
            let detail = message.or(written.map(String::from)).unwrap_or_else(|| format!("failed rule: {source}"));
            let blame = |blamed: Node| match text_of(&rule["reason"]) {
                "FieldValueForbidden" => blamed.forbidden(&detail),
                "FieldValueRequired" => blamed.required(&detail),
                "FieldValueDuplicate" => blamed.report(FaultKind::Duplicate, type_name.clone(), ""),
                _ => blamed.report(FaultKind::Invalid, type_name.clone(), &detail),
            };
            let faults = node.set_aside(&|| follow(node, schema, text_of(&rule["fieldPath"]), true, &blame));
            (faults, before.is_unchanged && !is_transition)
        }
    };
    for fault in &mut faults {
        if is_forgiven {
            return node.warn_early(&fault.to_string());
        }
        fault.rule = Some(Box::new(BrokenRule {
            rule: source.into(),
            value: node.value.clone(),
            old_value: before.value.cloned(),
        }));
    }
    node.report_all(&faults);
}

/// What the server makes of a rule when it takes the definition. None if kubedry cannot tell.
pub fn check_rule(source: &str, declaration: Declaration) -> Option<Compilation> {
    (engine()?.check_rule)(source, declaration)
}

/// The first name of a `fieldPath`, such as `.limits['a.b']`, and the rest.
pub fn first_step(path: &str) -> Option<(&str, &str)> {
    match (path.strip_prefix("['"), path.strip_prefix('.')) {
        (Some(quoted), _) => quoted.split_once("']"),
        (_, Some(plain)) => Some(plain.split_at(plain.find(['.', '[']).unwrap_or(plain.len()))),
        _ => None,
    }
}

/// Goes down a `fieldPath`.
fn follow(node: Node, schema: &Value, path: &str, is_first: bool, then: &dyn Fn(Node)) {
    if !schema.is_object() {
        return then(node);
    }
    let Some((name, rest)) = first_step(path) else { return then(node) };
    match schema.get("properties") {
        Some(properties) => follow(node.property(name), &properties[name], rest, false, then),
        None => {
            // The server joins the whole path on with a dot, even where it starts with a key.
            let dot = if is_first { "." } else { "" };
            let blamed = format!("{dot}[{name}]");
            follow(node.key(name).named(&blamed), &schema["additionalProperties"], rest, false, then)
        }
    }
}
