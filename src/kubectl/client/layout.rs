//! What `-o` and `--template` ask for.

use super::state::Client;
use super::templates::Template;
use crate::kubectl::stop::{Done, Stop};
use crate::report::Format;
use crate::schema::Gate;
use crate::value::go_quote;
use crate::value::json_path::JsonPath;

const FORMATS: &[&str] = &[
    "go-template",
    "go-template-file",
    "json",
    "jsonpath",
    "jsonpath-as-json",
    "jsonpath-file",
    "name",
    "template",
    "templatefile",
    "yaml",
];
const FORMATS_OF_GET: &[&str] = &["custom-columns", "custom-columns-file", "wide"];

pub enum Layout {
    /// A table for `get`, and a line that says what was done for the other verbs.
    Plain,
    Wide,
    Names,
    Document(Format),
    Kyaml,
    Template(Template),
    /// `-o custom-columns`
    Columns(Vec<CustomColumn>),
}

pub struct CustomColumn {
    pub heading: String,
    pub path: JsonPath,
}

impl Layout {
    /// The others are for `get` alone.
    pub fn suits_any_verb(&self) -> bool {
        !matches!(self, Self::Wide | Self::Columns(_))
    }

    pub fn shows_objects(&self) -> bool {
        matches!(self, Self::Document(_) | Self::Kyaml | Self::Template(_))
    }

    pub fn is_table(&self) -> bool {
        matches!(self, Self::Plain | Self::Wide)
    }
}

impl Client<'_> {
    pub fn layout(&self) -> Done<Layout> {
        let flag = self.arguments.text("template");
        let output = self.arguments.text("output").unwrap_or(if flag.is_some() { "go-template" } else { "" });
        let (format, argument) = output.split_once('=').unwrap_or((output, ""));
        let argument = flag.unwrap_or(argument);
        let allows_missing_keys = !self.arguments.is_off("allow-missing-template-keys");
        let source = || match argument {
            "" => Err(Stop::usage("template format specified but no template given")),
            path if format.ends_with("file") => self.input.file(path),
            text => Ok(text),
        };
        Ok(match format {
            "go-template" | "go-template-file" | "template" | "templatefile" => {
                Layout::Template(Template::go(source()?, allows_missing_keys)?)
            }
            "jsonpath" | "jsonpath-file" => Layout::Template(Template::json_path(source()?, allows_missing_keys)?),
            "jsonpath-as-json" => {
                Layout::Template(Template::json_path(source()?, allows_missing_keys)?.printing_json())
            }
            "custom-columns" | "custom-columns-file" if argument.is_empty() => {
                return Err(Stop::usage("custom-columns format specified but no custom columns given"));
            }
            "custom-columns" => Layout::Columns(argument.split(',').map(column_of_spec).collect::<Done<_>>()?),
            "custom-columns-file" => Layout::Columns(columns_of_file(source()?)?),
            _ => match output.to_lowercase().as_str() {
                "" => Layout::Plain,
                "wide" => Layout::Wide,
                "name" => Layout::Names,
                "json" => Layout::Document(Format::Json),
                "yaml" => Layout::Document(Format::Yaml),
                "kyaml" if self.prints_kyaml() => Layout::Kyaml,
                _ => return Err(self.unknown_format(output)),
            },
        })
    }

    fn prints_kyaml(&self) -> bool {
        self.connection.discovery().release().is_on(Gate::KubectlKyaml)
    }

    fn unknown_format(&self, output: &str) -> Stop {
        let is_get = self.arguments.operands.first().is_some_and(|verb| verb == "get");
        let mut formats = FORMATS.to_vec();
        if is_get {
            formats.extend(FORMATS_OF_GET);
        }
        if self.prints_kyaml() {
            formats.push("kyaml");
        }
        formats.sort_unstable();
        let allowed = formats.join(",");
        Stop::usage(format!(
            "unable to match a printer suitable for the output format {}, allowed formats are: {allowed}",
            go_quote(output)
        ))
    }
}

fn column(heading: &str, path: &str) -> Done<CustomColumn> {
    Ok(CustomColumn { heading: heading.into(), path: JsonPath::relaxed(path).map_err(Stop::usage)? })
}

fn column_of_spec(spec: &str) -> Done<CustomColumn> {
    let misshapen =
        || Stop::usage(format!("unexpected custom-columns spec: {spec}, expected <header>:<json-path-expr>"));
    let (heading, path) = spec.split_once(':').ok_or_else(misshapen)?;
    column(heading, path)
}

/// A line of headings, and a line of paths.
fn columns_of_file(text: &str) -> Done<Vec<CustomColumn>> {
    let mut lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let headings = lines.next().unwrap_or_default();
    let paths = lines.next().unwrap_or_default();
    if headings.len() != paths.len() {
        return Err(Stop::usage(format!(
            "number of headers ({}) and field specifications ({}) don't match",
            headings.len(),
            paths.len()
        )));
    }
    headings.into_iter().zip(paths).map(|(heading, path)| column(heading, path)).collect()
}
