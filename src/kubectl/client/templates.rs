//! JSONPath and Go templates, as kubectl runs them.

use crate::kubectl::stop::{Done, Stop};
use crate::report::Format;
use crate::text;
use crate::value::json_path::{JsonPath, plain_text};
use crate::value::{MAX_TEXT_BYTES, Value, go_escaped, go_quote};
use base64::prelude::{BASE64_STANDARD, Engine};
use gotmpl::{MissingKey, TemplateError, Value as GoValue};
use std::fmt;
use std::sync::Arc;

/// Ten for each object that a cluster can hold.
const MAX_LOOP_TURNS: u64 = 2_000_000;

pub struct Template {
    source: String,
    program: Program,
}

enum Program {
    JsonPath(JsonPath),
    JsonPathAsJson(JsonPath),
    Go(Box<gotmpl::Template>),
}

impl Template {
    pub fn json_path(source: &str, allows_missing_keys: bool) -> Done<Self> {
        let path =
            JsonPath::template(source).map_err(|why| Stop::usage(format!("error parsing jsonpath {source}, {why}")))?;
        Ok(Self { source: source.into(), program: Program::JsonPath(path.allowing_missing_keys(allows_missing_keys)) })
    }

    pub fn printing_json(self) -> Self {
        match self.program {
            Program::JsonPath(path) => Self { source: self.source, program: Program::JsonPathAsJson(path) },
            _ => self,
        }
    }

    pub fn go(source: &str, allows_missing_keys: bool) -> Done<Self> {
        let mut template = gotmpl::Template::new("output")
            .max_range_iters(MAX_LOOP_TURNS)
            .func("base64decode", base64_decode)
            .func("exists", exists);
        if !allows_missing_keys {
            template = template.missing_key(MissingKey::Error);
        }
        let template =
            template.parse(source).map_err(|why| Stop::usage(format!("error parsing template {source}, {why}")))?;
        Ok(Self { source: source.into(), program: Program::Go(Box::new(template)) })
    }

    /// kubectl's errors go on with a dump of the whole object, which is left out here.
    pub fn render(&self, document: &Value) -> Done<String> {
        let source = go_quote(&self.source);
        let path = match &self.program {
            Program::JsonPath(path) | Program::JsonPathAsJson(path) => path,
            Program::Go(template) => {
                let mut output = Bounded::default();
                let outcome = template.execute_fmt(&mut output, &go_value(document));
                text::check_size(output.size)?;
                outcome.map_err(|why| Stop::refused(format!("error executing template {source}: {why}")))?;
                return Ok(output.text);
            }
        };
        let failure = |why: String| {
            Stop::refused(format!(
                "error executing jsonpath {source}: Error executing template: {why}. Printing more information for \
                 debugging the template:\n\ttemplate was:\n\t\t{}",
                self.source
            ))
        };
        let mut output = String::new();
        for values in path.results(document).map_err(failure)? {
            if matches!(self.program, Program::JsonPathAsJson(_)) {
                output += &json_text(&values.into_iter().cloned().collect())?;
            } else {
                for (position, value) in values.into_iter().enumerate() {
                    output += if position > 0 { " " } else { "" };
                    output += &plain_text(value);
                    text::check_size(output.len())?;
                }
            }
            text::check_size(output.len())?;
        }
        Ok(output)
    }
}

/// kubectl indents by four spaces, and Go escapes what HTML would read as markup.
pub fn json_text(document: &Value) -> Done<String> {
    let mut json = String::new();
    for line in text::write_within_limit(document, Format::Json)?.split_inclusive('\n') {
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        json.extend([indent, line]);
    }
    Ok(go_escaped(&json))
}

/// Stops a template that prints without bound.
#[derive(Default)]
struct Bounded {
    text: String,
    size: usize,
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.size += more.len();
        if self.size > MAX_TEXT_BYTES {
            return Err(fmt::Error);
        }
        self.text.push_str(more);
        Ok(())
    }
}

fn go_value(value: &Value) -> GoValue {
    match value {
        Value::Null => GoValue::Nil,
        Value::Bool(flag) => GoValue::Bool(*flag),
        Value::Number(number) => {
            number.as_i64().map_or(GoValue::Float(number.as_f64().unwrap_or_default()), GoValue::Int)
        }
        Value::String(text) => GoValue::String(text.as_str().into()),
        Value::Array(items) => GoValue::List(items.iter().map(go_value).collect()),
        Value::Object(map) => {
            GoValue::Map(Arc::new(map.iter().map(|(key, value)| (key.as_str().into(), go_value(value))).collect()))
        }
    }
}

fn base64_decode(arguments: &[GoValue]) -> gotmpl::Result<GoValue> {
    let [GoValue::String(text)] = arguments else {
        return Err(TemplateError::Exec("base64decode takes one string".into()));
    };
    let bytes =
        BASE64_STANDARD.decode(&**text).map_err(|why| TemplateError::Exec(format!("base64 decode failed: {why}")))?;
    Ok(GoValue::String(String::from_utf8_lossy(&bytes).into()))
}

/// `exists . "spec" "containers" 0`
fn exists(arguments: &[GoValue]) -> gotmpl::Result<GoValue> {
    let child = |parent: GoValue, key: &GoValue| parent.index(key).ok().filter(|child| !matches!(child, GoValue::Nil));
    let found = arguments.split_first().and_then(|(root, keys)| keys.iter().try_fold(root.clone(), child));
    Ok(GoValue::Bool(found.is_some()))
}
