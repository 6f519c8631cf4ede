//! What `-o` asks for, and kubectl's ways of printing an object.

use super::field_path::FieldPath;
use super::state::Client;
use crate::cluster::Identity;
use crate::kubectl::flags::DryRun;
use crate::kubectl::stop::{Done, Stop};
use crate::report::Format;
use crate::text::{self, excerpt};
use crate::value::{Value, edit};
use serde_json::json;

pub enum Layout {
    /// A table for `get`, and a line that says what was done for the other verbs.
    Plain,
    /// The table's extra columns are not modelled.
    Wide,
    Names,
    Document(Format),
    /// `-o jsonpath`: each piece of text, and the path after it.
    Template(Vec<(String, Option<FieldPath>)>),
    /// `-o custom-columns`: each heading, and its path.
    Columns(Vec<(String, FieldPath)>),
}

impl Layout {
    fn read(output: &str) -> Option<Self> {
        let column = |text: &str| {
            text.split_once(':').and_then(|(heading, path)| Some((heading.into(), FieldPath::read(path)?)))
        };
        Some(match output.split_once('=').unwrap_or((output, "")) {
            ("", _) => Self::Plain,
            ("wide", _) => Self::Wide,
            ("name", _) => Self::Names,
            ("jsonpath", template) => Self::Template(template.split_inclusive('}').map(piece).collect::<Option<_>>()?),
            ("custom-columns", columns) => Self::Columns(columns.split(',').map(column).collect::<Option<_>>()?),
            (format, _) => Self::Document(Format::from_name(format)?),
        })
    }

    /// The others are for `get` alone.
    pub fn suits_any_verb(&self) -> bool {
        !matches!(self, Self::Wide | Self::Columns(_))
    }

    pub fn shows_objects(&self) -> bool {
        matches!(self, Self::Document(_) | Self::Template(_))
    }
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

impl Client<'_> {
    pub fn layout(&self) -> Done<Layout> {
        let output = self.arguments.get("output").unwrap_or_default();
        Layout::read(output).ok_or_else(|| {
            Stop::not_modelled(&format!("`-o {}`", excerpt(output))).and(
                "kubedry prints `name`, `yaml`, `json`, and `jsonpath` and `custom-columns` with plain paths such as \
                 `.metadata.ownerReferences[*].name`.",
            )
        })
    }

    pub fn dry_run_suffix(&self) -> &'static str {
        match self.dry_run {
            None => "",
            Some(DryRun::Client) => " (dry run)",
            Some(DryRun::Server) => " (server dry run)",
        }
    }

    /// `deployment.apps/web created`, or what `-o` asks for instead.
    pub fn confirm(&mut self, identity: &Identity, object: &Value, done: &str) -> Done {
        self.print_object(identity, object, &format!("{done}{}", self.dry_run_suffix()))
    }

    pub fn print_object(&mut self, identity: &Identity, object: &Value, done: &str) -> Done {
        match self.layout()? {
            Layout::Names => self.reply.print(&slashed(identity)),
            layout if layout.shows_objects() => {
                if matches!(layout, Layout::Document(Format::Yaml)) && self.reply.stdout.starts_with("apiVersion:") {
                    self.reply.print("---");
                }
                self.print_document(&layout, &as_printed(object.clone(), self.arguments.is_on("show-managed-fields")))?;
            }
            _ => self.reply.print(&format!("{} {done}", slashed(identity))),
        }
        Ok(())
    }

    pub fn print_document(&mut self, layout: &Layout, document: &Value) -> Done {
        match layout {
            Layout::Document(format) => self.reply.write(&text::write_within_limit(document, *format)?),
            Layout::Template(pieces) => {
                for (text, path) in pieces {
                    self.reply.write(text);
                    self.reply.write(&path.as_ref().map(|path| path.text(document)).unwrap_or_default());
                    text::check_size(self.reply.stdout.len())?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn print_nothing_found(&mut self) {
        let line = format!("No resources found in {} namespace.", self.namespace());
        self.reply.print_to_stderr(&line);
    }
}

/// `deployment.apps/web`
pub fn slashed(identity: &Identity) -> String {
    format!("{}/{}", identity.kind.singular(), identity.name)
}

/// kubectl prints keys in alphabetical order, and hides `managedFields`.
pub fn as_printed(mut object: Value, shows_managed_fields: bool) -> Value {
    if !shows_managed_fields {
        edit::clear(&mut object, "metadata.managedFields");
    }
    object.sort_all_objects();
    object
}

pub fn list_of(items: Vec<Value>) -> Value {
    json!({"apiVersion": "v1", "items": Value::Array(items), "kind": "List", "metadata": {"resourceVersion": ""}})
}

/// Pads the cells into columns, as kubectl's tab writer does.
pub fn aligned(lines: Vec<Vec<String>>) -> String {
    const GAP: usize = 3;
    const NARROWEST: usize = 6;
    /// One huge cell must not be paid for on every line.
    const WIDEST: usize = 512;
    let width = |column| {
        lines.iter().filter_map(|cells| cells.get(column)).map(|cell: &String| cell.chars().count() + GAP).max()
    };
    let widths: Vec<_> = (0..).map_while(width).map(|width| width.clamp(NARROWEST, WIDEST)).collect();
    let line = |cells: &Vec<String>| {
        let padded: String =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:0$}   ", width - GAP)).collect();
        format!("{}\n", padded.trim_end())
    };
    lines.iter().map(line).collect()
}
