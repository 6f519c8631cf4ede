//! `$NAME`, `$1`, and the forms of `${…}`.

use super::state::Interpreter;
use super::words::Part;
use crate::shell::interrupt::{Interrupt, Run, Status, check_length};
use crate::shell::patterns::{compile, glob_regex, glob_source};
use brush_parser::word::{Parameter, ParameterExpr, ParameterTestType, SpecialParameter, SubstringMatchKind};

/// What `$$` and `$!` give.
const PROCESS_ID: &str = "4242";

enum Value {
    Text(String),
    /// `$@`, or an array's items. With `*` for `@`, quotes join them.
    Items {
        items: Vec<String>,
        joins: bool,
    },
    Unset,
    /// The script has not set it, but whoever starts the script may have.
    FromOutside,
    Unknown,
}

impl Value {
    fn is_missing(&self, test: &ParameterTestType) -> bool {
        match self {
            Self::Text(text) => text.is_empty() && matches!(test, ParameterTestType::UnsetOrNull),
            Self::Items { items, .. } => items.is_empty(),
            Self::Unset | Self::FromOutside => true,
            Self::Unknown => false,
        }
    }

    fn map(self, change: impl Fn(&str) -> String) -> Self {
        match self {
            Self::Text(text) => Self::Text(change(&text)),
            Self::Items { items, joins } => {
                Self::Items { items: items.iter().map(|item| change(item)).collect(), joins }
            }
            other => other,
        }
    }
}

impl Interpreter<'_> {
    pub fn expand_parameter(&mut self, expression: &ParameterExpr, typed: &str, is_quoted: bool) -> Run<Vec<Part>> {
        use ParameterExpr::{AssignDefaultValues, IndicateErrorIfNullOrUnset, UseAlternativeValue, UseDefaultValues};
        let value = match expression {
            UseDefaultValues { parameter, indirect, test_type, default_value } => {
                let value = self.look_up(parameter, *indirect)?;
                if value.is_missing(test_type) {
                    return self.expand_operand(default_value.as_deref(), is_quoted);
                }
                value
            }
            UseAlternativeValue { parameter, indirect, test_type, alternative_value } => {
                match self.look_up(parameter, *indirect)? {
                    Value::Unknown => Value::Unknown,
                    value if value.is_missing(test_type) => Value::Text(String::new()),
                    _ => return self.expand_operand(alternative_value.as_deref(), is_quoted),
                }
            }
            AssignDefaultValues { parameter: parameter @ Parameter::Named(name), test_type, default_value, .. } => {
                if self.look_up(parameter, false)?.is_missing(test_type) {
                    let text = self.expand_text(default_value.as_deref().unwrap_or_default())?;
                    self.assign(name, vec![text], self.unknown.is_none())?;
                }
                self.look_up(parameter, false)?
            }
            IndicateErrorIfNullOrUnset { parameter, indirect, test_type, error_message } => {
                match self.look_up(parameter, *indirect)? {
                    Value::FromOutside => Value::Unknown,
                    value if value.is_missing(test_type) => {
                        let message = error_message.as_deref().filter(|message| !message.is_empty());
                        let message = self.expand_text(message.unwrap_or("parameter null or not set"))?;
                        self.exit_for(typed, &message)?
                    }
                    value => value,
                }
            }
            _ => self.transformed(expression, typed)?,
        };
        self.parts_of(value, typed, is_quoted)
    }

    /// The `word` of `${NAME:-word}`.
    fn expand_operand(&mut self, word: Option<&str>, is_quoted: bool) -> Run<Vec<Part>> {
        let mut parts = vec![Part::value(String::new(), is_quoted)];
        for part in self.expand(word.unwrap_or_default(), is_quoted)? {
            parts.push(if let Part::Bare(text) = part { Part::Value(text) } else { part });
        }
        Ok(parts)
    }

    fn exit_for(&mut self, typed: &str, message: &str) -> Run<Value> {
        if self.doubt.is_some() {
            return Ok(Value::Unknown);
        }
        let mut names = typed.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let name = names.find(|name| !name.is_empty()).unwrap_or(typed);
        self.write_errors(&format!("bash: {name}: {message}\n"))?;
        Err(Interrupt::Exit(Status::FAILURE))
    }

    fn parts_of(&mut self, value: Value, typed: &str, is_quoted: bool) -> Run<Vec<Part>> {
        let text = match value {
            Value::Text(text) => text,
            Value::Items { items, joins: true } if is_quoted => {
                items.join(&self.session.scope.separators().chars().take(1).collect::<String>())
            }
            Value::Items { items, .. } => {
                let parts = items.into_iter().flat_map(|item| [Part::Gap, Part::value(item, is_quoted)]);
                return Ok(parts.skip(1).collect());
            }
            Value::Unset if self.settings.refuses_unset => {
                let value = self.exit_for(typed, "unbound variable")?;
                return self.parts_of(value, typed, is_quoted);
            }
            Value::Unset => String::new(),
            Value::FromOutside | Value::Unknown => {
                // Whether the script ends here is not known either.
                if self.settings.refuses_unset && matches!(value, Value::FromOutside) && self.doubt.is_none() {
                    let why =
                        format!("The script does not set `{typed}`. Unless its caller does, `set -u` ends it here.");
                    self.leave_unanswered(why, true);
                }
                self.note_unknown(typed);
                String::new()
            }
        };
        Ok(vec![Part::value(text, is_quoted)])
    }

    fn look_up(&mut self, parameter: &Parameter, is_indirect: bool) -> Run<Value> {
        let arguments = self.settings.arguments.as_ref();
        let value = match parameter {
            Parameter::Named(name) => self.item_of(name, 0),
            Parameter::NamedWithIndex { name, index } => {
                let index = self.arithmetic(index)?;
                self.item_of(name, index)
            }
            Parameter::NamedWithAllIndices { name, concatenate } => match self.session.scope.variable(name) {
                Some(variable) if !variable.is_unknown => {
                    Value::Items { items: variable.values.to_vec(), joins: *concatenate }
                }
                None if !could_be_inherited(name) => Value::Items { items: Vec::new(), joins: *concatenate },
                _ => Value::Unknown,
            },
            Parameter::Positional(number) => match arguments {
                Some(arguments) => arguments.get(*number as usize - 1).cloned().map_or(Value::Unset, Value::Text),
                None if self.locals.is_empty() => Value::FromOutside,
                None => Value::Unknown,
            },
            Parameter::Special(special) => match (special, arguments, self.status) {
                (SpecialParameter::AllPositionalParameters { concatenate }, Some(arguments), _) => {
                    Value::Items { items: arguments.clone(), joins: *concatenate }
                }
                (SpecialParameter::PositionalParameterCount, Some(arguments), _) => {
                    Value::Text(arguments.len().to_string())
                }
                (SpecialParameter::ShellName, ..) => {
                    self.settings.script_path.clone().map_or(Value::Unknown, Value::Text)
                }
                (SpecialParameter::LastExitStatus, _, Status::Known(code)) => Value::Text(code.to_string()),
                (SpecialParameter::ProcessId | SpecialParameter::LastBackgroundProcessId, ..) => {
                    Value::Text(PROCESS_ID.into())
                }
                _ => Value::Unknown,
            },
        };
        Ok(match value {
            Value::Text(name) if is_indirect => self.item_of(&name, 0),
            value => value,
        })
    }

    /// A negative index counts from the end.
    fn item_of(&self, name: &str, index: i64) -> Value {
        match self.session.scope.variable(name) {
            Some(variable) if variable.is_unknown => Value::Unknown,
            Some(variable) => {
                let index = if index < 0 { index + variable.values.len() as i64 } else { index };
                let item = usize::try_from(index).ok().and_then(|index| variable.values.get(index));
                item.cloned().map_or(Value::Unset, Value::Text)
            }
            None if name == "BASH_SOURCE" => self.settings.source_path.clone().map_or(Value::Unknown, Value::Text),
            None if could_be_inherited(name) => Value::FromOutside,
            None => Value::Unset,
        }
    }

    /// For arithmetic, in which a name that is not set counts as 0.
    pub fn item_or_nothing(&mut self, name: &str, index: i64) -> String {
        match self.item_of(name, index) {
            Value::Text(text) => return text,
            Value::Unknown | Value::FromOutside => self.note_unknown(name),
            Value::Items { .. } | Value::Unset => {}
        }
        String::new()
    }

    fn transformed(&mut self, expression: &ParameterExpr, typed: &str) -> Run<Value> {
        Ok(match expression {
            ParameterExpr::Parameter { parameter, indirect } => self.look_up(parameter, *indirect)?,
            ParameterExpr::ParameterLength { parameter, indirect } => match self.look_up(parameter, *indirect)? {
                Value::Items { items, .. } => Value::Text(items.len().to_string()),
                Value::Unset if !self.settings.refuses_unset => Value::Text("0".into()),
                value => value.map(|text| text.chars().count().to_string()),
            },
            ParameterExpr::RemoveSmallestPrefixPattern { parameter, indirect, pattern } => {
                let lazy = glob_source(&self.optional_glob(pattern)?)?.replace(".*", ".*?");
                self.replaced(parameter, *indirect, &format!("^{lazy}"), "")?
            }
            ParameterExpr::RemoveLargestPrefixPattern { parameter, indirect, pattern } => {
                let source = glob_source(&self.optional_glob(pattern)?)?;
                self.replaced(parameter, *indirect, &format!("^{source}"), "")?
            }
            ParameterExpr::RemoveSmallestSuffixPattern { parameter, indirect, pattern } => {
                let source = glob_source(&self.optional_glob(pattern)?)?;
                self.replaced(parameter, *indirect, &format!("^(.*){source}$"), "$1")?
            }
            ParameterExpr::RemoveLargestSuffixPattern { parameter, indirect, pattern } => {
                let source = glob_source(&self.optional_glob(pattern)?)?;
                self.replaced(parameter, *indirect, &format!("{source}$"), "")?
            }
            ParameterExpr::ReplaceSubstring { parameter, indirect, pattern, replacement, match_kind } => {
                let value = self.look_up(parameter, *indirect)?;
                self.substituted(value, pattern, replacement.as_deref().unwrap_or_default(), match_kind)?
            }
            ParameterExpr::Substring { parameter, indirect, offset, length } => {
                let mut offset = self.arithmetic(&offset.value)?;
                let length = length.as_ref().map(|length| self.arithmetic(&length.value)).transpose()?;
                if matches!(parameter, Parameter::Special(_)) && offset > 0 {
                    offset -= 1;
                }
                match self.look_up(parameter, *indirect)? {
                    Value::Items { items, joins } => {
                        Value::Items { items: slice(&items, offset, length).to_vec(), joins }
                    }
                    value => value.map(|text| slice(&Vec::from_iter(text.chars()), offset, length).iter().collect()),
                }
            }
            ParameterExpr::UppercasePattern { parameter, indirect, pattern } if is_blank(pattern) => {
                self.look_up(parameter, *indirect)?.map(str::to_ascii_uppercase)
            }
            ParameterExpr::LowercasePattern { parameter, indirect, pattern } if is_blank(pattern) => {
                self.look_up(parameter, *indirect)?.map(str::to_ascii_lowercase)
            }
            ParameterExpr::MemberKeys { variable_name, concatenate } => {
                let all = Parameter::NamedWithAllIndices { name: variable_name.clone(), concatenate: *concatenate };
                match self.look_up(&all, false)? {
                    Value::Items { items, joins } => {
                        Value::Items { items: (0..items.len()).map(|index| index.to_string()).collect(), joins }
                    }
                    other => other,
                }
            }
            _ => return Err(Interrupt::not_modelled(typed)),
        })
    }

    fn optional_glob(&mut self, pattern: &Option<String>) -> Run<String> {
        self.expand_glob(pattern.as_deref().unwrap_or_default())
    }

    fn replaced(&mut self, parameter: &Parameter, is_indirect: bool, source: &str, replacement: &str) -> Run<Value> {
        let regex = compile(&format!("(?s){source}"))?;
        Ok(self.look_up(parameter, is_indirect)?.map(|text| regex.replace(text, replacement).into()))
    }

    /// `${NAME/pattern/replacement}`
    fn substituted(&mut self, value: Value, pattern: &str, replacement: &str, kind: &SubstringMatchKind) -> Run<Value> {
        if replacement.contains('&') {
            return Err(Interrupt::NotModelled("An `&` in a replacement is not modelled.".into()));
        }
        let glob = self.expand_glob(pattern)?;
        let replacement = self.expand_text(replacement)?;
        let regex = match kind {
            SubstringMatchKind::Prefix => glob_regex(&glob, "^", "")?,
            SubstringMatchKind::Suffix => glob_regex(&glob, "", "$")?,
            _ if glob.is_empty() => return Ok(value),
            _ => glob_regex(&glob, "", "")?,
        };
        let most = usize::from(!matches!(kind, SubstringMatchKind::Anywhere));
        if let Value::Text(text) = &value
            && most == 0
        {
            check_length(regex.find_iter(text).count().saturating_mul(replacement.len()))?;
        }
        Ok(value.map(|text| regex.replacen(text, most, regex_lite::NoExpand(&replacement)).into()))
    }
}

/// By custom, the environment's names are in capitals.
pub fn could_be_inherited(name: &str) -> bool {
    !name.contains(|letter: char| letter.is_ascii_lowercase())
}

fn is_blank(pattern: &Option<String>) -> bool {
    pattern.as_deref().is_none_or(str::is_empty)
}

/// A negative offset or length counts from the end.
fn slice<T>(items: &[T], offset: i64, length: Option<i64>) -> &[T] {
    let count = items.len() as i64;
    let start = if offset < 0 { count + offset } else { offset };
    let end = match length {
        Some(length @ ..0) => count + length,
        Some(length) => start.saturating_add(length).min(count),
        None => count,
    };
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    range.and_then(|(start, end)| items.get(start..end)).unwrap_or_default()
}
