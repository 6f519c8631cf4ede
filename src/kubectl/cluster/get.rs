//! `kubectl get`

use super::kubectl_error;
use super::target::{self, Target};
use crate::kubectl::flags::Flag;
use crate::report::{Format, Problem};
use crate::text::excerpt;
use crate::value::{Value, items_of};

const FLAGS: [Flag; 6] = [
    Flag::value("chunk-size"),
    Flag::switch("no-headers"),
    Flag::switch("show-kind"),
    Flag::switch("show-labels"),
    Flag::switch("show-managed-fields"),
    Flag::switch("watch").short('w'),
];

pub struct GetCommand {
    pub target: Target,
    pub layout: Layout,
    pub headers: bool,
    pub show_kind: bool,
    pub show_labels: bool,
    pub show_managed_fields: bool,
}

pub enum Layout {
    Table,
    /// The table's extra columns are not modelled.
    Wide,
    Names,
    Document(Format),
    /// `-o jsonpath`: each piece of text, and the path after it.
    Template(Vec<(String, Option<FieldPath>)>),
    /// `-o custom-columns`: each heading, and its path.
    Columns(Vec<(String, FieldPath)>),
}

impl GetCommand {
    pub fn read(words: &[String]) -> Result<Self, Problem> {
        let arguments = target::arguments(words, &FLAGS)?;
        let target = Target::read(&arguments)?;
        if target.objects.is_empty() {
            return Err(kubectl_error("Required resource not specified."));
        }
        let output = arguments.get("output").unwrap_or_default();
        let layout = layout(output).ok_or_else(|| {
            Problem::new(format!(
                "kubedry cannot print `-o {}`. It has `name`, `yaml`, `json`, and `jsonpath` and `custom-columns` \
                 with plain paths such as `.metadata.ownerReferences[*].name`.",
                excerpt(output)
            ))
        })?;
        Ok(Self {
            target,
            layout,
            headers: !arguments.is_on("no-headers"),
            show_kind: arguments.is_on("show-kind"),
            show_labels: arguments.is_on("show-labels"),
            show_managed_fields: arguments.is_on("show-managed-fields"),
        })
    }
}

fn layout(output: &str) -> Option<Layout> {
    let column =
        |text: &str| text.split_once(':').and_then(|(heading, path)| Some((heading.into(), FieldPath::read(path)?)));
    Some(match output.split_once('=').unwrap_or((output, "")) {
        ("", _) => Layout::Table,
        ("wide", _) => Layout::Wide,
        ("name", _) => Layout::Names,
        ("jsonpath", template) => Layout::Template(template.split_inclusive('}').map(piece).collect::<Option<_>>()?),
        ("custom-columns", columns) => Layout::Columns(columns.split(',').map(column).collect::<Option<_>>()?),
        (format, _) => Layout::Document(Format::from_name(format)?),
    })
}

fn piece(text: &str) -> Option<(String, Option<FieldPath>)> {
    let Some((before, inside)) = text.split_once('{') else { return Some((text.into(), None)) };
    let inside = inside.strip_suffix('}')?;
    match serde_json::from_str(inside) {
        Ok(Value::String(literal)) => Some((format!("{before}{literal}"), None)),
        _ if inside.starts_with('.') => Some((before.into(), Some(FieldPath::read(inside)?))),
        _ => None,
    }
}

/// The plain part of JSONPath: keys, indexes and `[*]`.
pub struct FieldPath(Vec<String>);

impl FieldPath {
    fn read(text: &str) -> Option<Self> {
        let plain = !text.contains("..") && !text.contains(['?', '@', ':', ',', '\'', '"', ' ', '{']);
        let escaped = text.replace(r"\.", "\0");
        let steps = escaped.split(['.', '[', ']']).filter(|step| !step.is_empty());
        plain.then(|| Self(steps.map(|step| step.replace('\0', ".")).collect()))
    }

    pub fn find<'a>(&self, root: &'a Value) -> Vec<&'a Value> {
        self.0
            .iter()
            .fold(vec![root], |values, step| values.into_iter().flat_map(|value| children(value, step)).collect())
    }
}

fn children<'a>(value: &'a Value, step: &str) -> Vec<&'a Value> {
    match (value, step.parse::<usize>()) {
        (Value::Object(map), _) if step == "*" => map.values().collect(),
        _ if step == "*" => items_of(value).iter().collect(),
        (Value::Array(items), Ok(index)) => Vec::from_iter(items.get(index)),
        _ => Vec::from_iter(value.get(step)),
    }
}
