//! The keywords of an OpenAPI schema. On an update they ratchet: a value that did not change is not checked.

use super::formats::{has_format, is_known_format};
use super::loading::{NOT_LOADED, engine};
use super::schema::{property, stored_items};
use crate::server::validation::node::Node;
use crate::server::validation::{Fault, FaultKind};
use crate::text::excerpt;
use crate::value::{Map, Value, equal, go_quote, items_of, text_of};
use std::cell::Cell;

/// `old` is the stored value that corresponds to this one, if any does.
pub fn check(start: Node, schema: &Value, old: Option<&Value>, budget: &Cell<usize>) {
    Walk { start: start.field(), budget, visited: Cell::new(0), undecided: Cell::new(0) }.check(start, schema, old);
}

struct Walk<'a> {
    /// The field at which the walk began. Messages name places from there.
    start: String,
    budget: &'a Cell<usize>,
    visited: Cell<usize>,
    /// How many patterns could not be run.
    undecided: Cell<usize>,
}

impl Walk<'_> {
    fn check(&self, node: Node, schema: &Value, old: Option<&Value>) {
        if !schema.is_object() || old.is_some_and(|old| equal(old, node.value)) {
            return;
        }
        self.visited.set(self.visited.get() + 1);
        if !node.is_set() {
            if schema["nullable"] != true {
                self.check_type(node, schema);
            }
            return check_enum(node, schema);
        }
        self.check_type(node, schema);
        self.check_alternatives(node, schema);
        match node.value {
            Value::String(text) => self.check_string(node, text, schema),
            Value::Number(_) => self.check_number(node, schema),
            Value::Array(_) => self.check_list(node, schema, old),
            _ => {}
        }
        check_enum(node, schema);
        if let Value::Object(map) = node.value {
            self.check_map(node, map, schema, old);
        }
    }

    fn name_of(&self, node: Node) -> String {
        node.field().strip_prefix(&self.start).unwrap_or_default().trim_start_matches('.').into()
    }

    fn in_body(&self, node: Node, rule: &str) -> String {
        format!("{} in body {rule}", self.name_of(node))
    }

    fn wrong_type(&self, node: Node, expected: &str, found: &str) {
        let detail = self.in_body(node, &format!("must be of type {expected}: {}", go_quote(found)));
        node.report(FaultKind::WrongType, Some(found.into()), &detail);
    }

    /// `anyOf`, `oneOf`, `allOf` and `not`. Each alternative is tried only once, or nested ones would take exponential time.
    fn check_alternatives(&self, node: Node, schema: &Value) {
        let undecided = self.undecided.get();
        let attempt = |schema: &Value| {
            let visited = self.visited.get();
            (node.set_aside(&|| self.check(node, schema, None)), self.visited.get() - visited)
        };
        let tried = |keyword| items_of(&schema[keyword]).iter().map(attempt).collect::<Vec<_>>();
        let any = tried("anyOf");
        let one = tried("oneOf");
        let all = tried("allOf");
        let not = schema.get("not").map(attempt);
        if self.undecided.get() > undecided {
            return;
        }
        let fitting = |results: &[(Vec<Fault>, usize)]| results.iter().filter(|(faults, _)| faults.is_empty()).count();
        let refuse =
            |rule: &str| node.report_unplaced(&self.start, &format!("{} {rule}", go_quote(&self.name_of(node))));
        let none_valid = "must validate one and only one schema (oneOf). Found none valid";
        for (results, rule) in [(&any, "must validate at least one schema (anyOf)"), (&one, none_valid)] {
            // The server adds the faults of the alternative that got furthest.
            if let (Some((nearest, _)), 0) = (results.iter().rev().max_by_key(|(_, visited)| visited), fitting(results))
            {
                refuse(rule);
                node.report_all(nearest);
            }
        }
        if let count @ 2.. = fitting(&one) {
            refuse(&format!("must validate one and only one schema (oneOf). Found {count} valid alternatives"));
        }
        for (faults, _) in all.iter() {
            node.report_all(faults);
        }
        if fitting(&all) < all.len() {
            let none = if fitting(&all) == 0 { ". None validated" } else { "" };
            refuse(&format!("must validate all the schemas (allOf){none}"));
        }
        if not.is_some_and(|(faults, _)| faults.is_empty()) {
            refuse("must not validate the schema (not)");
        }
    }

    fn check_string(&self, node: Node, text: &str, schema: &Value) {
        let length = text.chars().count();
        if let Some(most) = limit(schema, "maxLength").filter(|most| length > *most) {
            node.too_long(most);
        } else if let Some(least) = limit(schema, "minLength").filter(|least| length < *least) {
            node.invalid(&self.in_body(node, &format!("should be at least {least} chars long")));
        } else if let Some(pattern) = schema["pattern"].as_str() {
            match engine().ok_or(NOT_LOADED.into()).and_then(|engine| (engine.matches)(pattern, text, self.budget)) {
                Ok(true) => {}
                Ok(false) => node.invalid(&self.in_body(node, &format!("should match '{pattern}'"))),
                Err(reason) => {
                    self.undecided.set(self.undecided.get() + 1);
                    node.doubt(&format!("the pattern `{}`, since {reason}", excerpt(pattern)));
                }
            }
        }
        if let Some(format) = schema["format"].as_str().filter(|format| !has_format(text, format)) {
            self.wrong_type(node, format, text);
        }
    }

    fn check_list(&self, list: Node, schema: &Value, old: Option<&Value>) {
        for (item, old) in list.items().zip(stored_items(list.value, schema, old)) {
            self.check(item, &schema["items"], old);
        }
        self.check_count(list, list.len(), schema, ["minItems", "maxItems", "items"]);
    }

    fn check_map(&self, node: Node, map: &Map, schema: &Value, old: Option<&Value>) {
        self.check_count(node, map.len(), schema, ["minProperties", "maxProperties", "properties"]);
        for key in map.keys() {
            if let Some(schema) = property(schema, key) {
                self.check(node.property(key), schema, old.and_then(|old| old.get(key)));
            }
        }
        for key in items_of(&schema["required"]).iter().map(text_of).filter(|key| !map.contains_key(*key)) {
            node.property(key).required("");
        }
    }

    fn check_type(&self, node: Node, schema: &Value) {
        let expected =
            if schema["x-kubernetes-int-or-string"] == true { "integer,string" } else { text_of(&schema["type"]) };
        let found = match node.value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => "integer",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        };
        if expected.is_empty() || expected.contains(found) || (expected, found) == ("number", "integer") {
            return;
        }
        let format = text_of(&schema["format"]);
        match found {
            _ if !is_known_format(format) => self.wrong_type(node, expected, found),
            "array" if expected == "string" => {}
            "null" | "string" | "array" => self.wrong_type(node, expected, found),
            "integer" | "number" => {
                self.wrong_type(node, format, if node.value.is_i64() { "int64" } else { "float64" })
            }
            _ => self.wrong_type(node, format, ""),
        }
    }

    fn check_number(&self, node: Node, schema: &Value) {
        let number = node.value.as_f64().unwrap_or_default();
        let is_multiple = |step: f64| ((number / step).round() - number / step).abs() < 1e-9;
        // Against an integer, the server cuts the fraction off every bound.
        let bound = |keyword| {
            schema[keyword].as_f64().map(|bound: f64| if node.value.is_i64() { bound.trunc() } else { bound })
        };
        match bound("multipleOf") {
            Some(step) if step <= 0.0 => {
                node.invalid_as(
                    0.into(),
                    &format!("factor MultipleOf declared for {} must be positive: 0", self.name_of(node)),
                );
            }
            Some(step) if !is_multiple(step) => {
                node.invalid(&self.in_body(node, &format!("should be a multiple of {step}")))
            }
            _ => {}
        }
        for (keyword, exclusive, side, sign) in
            [("minimum", "exclusiveMinimum", "greater", 1.0), ("maximum", "exclusiveMaximum", "less", -1.0)]
        {
            let Some(bound) = bound(keyword) else { continue };
            let margin = (number - bound) * sign;
            let or_equal = if schema[exclusive] == true { "" } else { " or equal to" };
            if margin < 0.0 || (margin == 0.0 && or_equal.is_empty()) {
                node.invalid(&self.in_body(node, &format!("should be {side} than{or_equal} {bound}")));
            }
        }
    }

    fn check_count(&self, node: Node, count: usize, schema: &Value, [least, most, noun]: [&str; 3]) {
        if let Some(least) = limit(schema, least).filter(|least| count < *least) {
            node.invalid_as(count.into(), &self.in_body(node, &format!("should have at least {least} {noun}")));
        }
        if let Some(most) = limit(schema, most).filter(|most| count > *most) {
            node.too_many(count, most);
        }
    }
}

fn check_enum(node: Node, schema: &Value) {
    let choices = items_of(&schema["enum"]);
    if !choices.is_empty() && !choices.iter().any(|choice| equal(choice, node.value)) {
        let written = |choice: &Value| choice.as_str().map_or_else(|| choice.to_string(), String::from);
        node.unsupported_as(node.value.clone(), choices.iter().map(written).collect());
    }
}

fn limit(schema: &Value, keyword: &str) -> Option<usize> {
    usize::try_from(schema[keyword].as_u64()?).ok()
}
