//! The parameters of a link. `www/package/link-parameters.js` is written from this list.

use crate::schema::Release;
use SetBy::{Attribute, CreateLink, Page};
use Takes::{Count, CountOrText, OneOf, Switch, Text, Texts, YamlOrJson};

pub struct Parameter {
    pub name: &'static str,
    pub takes: Takes,
    #[cfg_attr(not(test), allow(dead_code))] // Only the JavaScript asks.
    pub set_by: SetBy,
}

#[derive(Clone, Copy)]
#[cfg_attr(test, derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub enum Takes {
    OneOf(&'static [&'static str]),
    Switch,
    Text,
    /// The parameter may repeat.
    Texts,
    YamlOrJson,
    Count,
    CountOrText,
}

/// Each includes those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum SetBy {
    Page,
    CreateLink,
    /// An attribute of `<kube-dry>`.
    Attribute,
}

const fn parameter(name: &'static str, takes: Takes, set_by: SetBy) -> Parameter {
    Parameter { name, takes, set_by }
}

pub const PARAMETERS: &[Parameter] = &[
    parameter("view", OneOf(&["patch", "create", "writers", "delete", "lessons"]), Attribute),
    parameter("title", Text, Attribute),
    parameter("note", Text, Attribute),
    parameter("embed", Switch, CreateLink),
    parameter("readonly", Switch, Attribute),
    parameter("theme", OneOf(&["light", "dark"]), CreateLink),
    parameter("opened", Text, Page),
    parameter("pane", Text, Page),
    parameter("complete", Switch, Attribute),
    parameter("kubernetes", OneOf(Release::VERSIONS), Attribute),
    // Lessons
    parameter("example", Text, Attribute),
    parameter("source", YamlOrJson, CreateLink),
    parameter("guess", Text, Page),
    parameter("peeked", Switch, Page),
    parameter("lesson", Text, Page),
    parameter("search", Text, Page),
    parameter("write", Text, Page),
    // Patch
    parameter("document", YamlOrJson, CreateLink),
    parameter("patch", YamlOrJson, CreateLink),
    parameter("schema", YamlOrJson, CreateLink),
    parameter("type", OneOf(&["strategic", "merge", "json", "apply", "update"]), Attribute),
    parameter("mode", OneOf(&["server", "local", "rfc"]), Attribute),
    parameter("subresource", OneOf(&["status", "scale", "resize", "ephemeralcontainers"]), Attribute),
    parameter("output", OneOf(&["yaml", "json"]), Attribute),
    parameter("manager", Text, Attribute),
    parameter("force", Switch, Attribute),
    parameter("client", Switch, Attribute),
    parameter("object", CountOrText, Attribute),
    parameter("kind", Text, Attribute),
    parameter("show", Text, Attribute),
    parameter("target", Text, CreateLink),
    parameter("flag", Texts, CreateLink),
    parameter("variable", Texts, Page),
    parameter("owner", Text, Page),
    parameter("pasted", Text, Page),
    // Create a patch, and Two writers
    parameter("original", YamlOrJson, CreateLink),
    parameter("modified", YamlOrJson, CreateLink),
    parameter("guards", Switch, Attribute),
    parameter("a", YamlOrJson, CreateLink),
    parameter("b", YamlOrJson, CreateLink),
    parameter("lock", Switch, Attribute),
    parameter("retry", Switch, Attribute),
    // Delete & run
    parameter("objects", YamlOrJson, CreateLink),
    parameter("command", Texts, CreateLink),
    parameter("cut", Texts, CreateLink),
    parameter("step", Count, Attribute),
    parameter("missing", OneOf(&["present", "gone"]), Attribute),
    parameter("workloads", Switch, Attribute),
    parameter("broken", Texts, Attribute),
    parameter("down", Texts, CreateLink),
    parameter("select", Text, Attribute),
    parameter("panel", Text, CreateLink),
    parameter("unfold", Texts, CreateLink),
    parameter("unsent", Text, Page),
];

pub fn known(name: &str) -> Option<&'static Parameter> {
    PARAMETERS.iter().find(|parameter| parameter.name == name)
}

/// False for a parameter that is picked from kubedry's own words, or counts.
pub fn holds_text(name: &str) -> bool {
    let is_picked = known(name).is_some_and(|parameter| matches!(parameter.takes, OneOf(_) | Switch | Count));
    !is_picked && !matches!(name, "example" | "guess" | "cut" | "show" | "panel" | "pane")
}

#[test]
fn javascript_has_the_same_parameters() {
    const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/package/link-parameters.js");
    let mut fresh = String::from(
        "// Written from src/share/parameters.rs by `cargo test --lib share::parameters`. Do not edit it.\n\n\
         /** @type {{ name: string, takes: string | { oneOf: string[] }, isAttribute: boolean }[]} */\n\
         export const PARAMETERS = [\n",
    );
    for Parameter { name, takes, set_by } in PARAMETERS.iter().filter(|parameter| parameter.set_by != Page) {
        fresh +=
            &format!("  {},\n", serde_json::json!({"name": name, "takes": takes, "isAttribute": *set_by == Attribute}));
    }
    fresh += "];\n";
    if !std::fs::read_to_string(FILE).unwrap_or_default().lines().eq(fresh.lines()) {
        std::fs::write(FILE, fresh).unwrap();
        panic!("www/package/link-parameters.js was out of date, and has been written anew. Commit it.");
    }
}
