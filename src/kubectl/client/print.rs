//! What `-o` asks for, and kubectl's ways of printing an object.

use super::field_path::FieldPath;
use super::state::Client;
use crate::apiserver::Identity;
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
    /// `-o jsonpath`
    Template(Vec<Piece>),
    /// `-o custom-columns`
    Columns(Vec<CustomColumn>),
}

/// A template's text, up to and with the next path in braces.
pub struct Piece {
    text: String,
    path: Option<FieldPath>,
}

pub struct CustomColumn {
    pub heading: String,
    pub path: FieldPath,
}

impl Layout {
    fn read(output: &str) -> Option<Self> {
        let (format, argument) = output.split_once('=').unwrap_or((output, ""));
        Some(match format {
            "" => Self::Plain,
            "wide" => Self::Wide,
            "name" => Self::Names,
            "jsonpath" => Self::Template(argument.split_inclusive('}').map(Piece::read).collect::<Option<_>>()?),
            "custom-columns" => Self::Columns(argument.split(',').map(CustomColumn::read).collect::<Option<_>>()?),
            _ => Self::Document(Format::from_name(format)?),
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

impl Piece {
    fn read(piece: &str) -> Option<Self> {
        let Some((before, inside)) = piece.split_once('{') else {
            return Some(Self { text: piece.into(), path: None });
        };
        let inside = inside.strip_suffix('}')?;
        if inside.starts_with('.') {
            return Some(Self { text: before.into(), path: Some(FieldPath::read(inside)?) });
        }
        let literal: Value = serde_json::from_str(inside).ok()?;
        Some(Self { text: format!("{before}{}", literal.as_str()?), path: None })
    }
}

impl CustomColumn {
    fn read(column: &str) -> Option<Self> {
        let (heading, path) = column.split_once(':')?;
        Some(Self { heading: heading.into(), path: FieldPath::read(path)? })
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
        match self.options.dry_run {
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
                self.print_document(&layout, &self.as_printed(object.clone()))?;
            }
            _ => self.reply.print(&format!("{} {done}", slashed(identity))),
        }
        Ok(())
    }

    pub fn print_document(&mut self, layout: &Layout, document: &Value) -> Done {
        match layout {
            Layout::Document(format) => self.reply.write(&text::write_within_limit(document, *format)?),
            Layout::Template(pieces) => {
                for piece in pieces {
                    self.reply.write(&piece.text);
                    if let Some(path) = &piece.path {
                        self.reply.write(&path.text(document));
                    }
                    text::check_size(self.reply.stdout.len())?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// kubectl prints keys in alphabetical order, and hides `managedFields`.
    pub fn as_printed(&self, mut object: Value) -> Value {
        if !self.arguments.is_on("show-managed-fields") {
            edit::clear(&mut object, "metadata.managedFields");
        }
        object.sort_all_objects();
        object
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

pub fn list_of(items: Vec<Value>) -> Value {
    json!({"apiVersion": "v1", "items": Value::Array(items), "kind": "List", "metadata": {"resourceVersion": ""}})
}

/// Pads the cells into columns, as kubectl's tab writer does.
pub fn aligned(lines: Vec<Vec<String>>) -> String {
    const GAP: usize = 3;
    const NARROWEST: usize = 6;
    /// One huge cell must not be paid for on every line.
    const WIDEST: usize = 512;
    let mut widths = Vec::new();
    for cells in &lines {
        widths.resize(widths.len().max(cells.len()), NARROWEST - GAP);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.chars().count().clamp(*width, WIDEST - GAP);
        }
    }
    let mut table = String::new();
    for cells in &lines {
        let padded: Vec<_> = cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        table.push_str(padded.join(&" ".repeat(GAP)).trim_end());
        table.push('\n');
    }
    table
}
