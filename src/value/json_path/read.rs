//! From the text of an expression to its steps. The errors are in kubectl's words.

use super::step::Step;
use crate::value::Value;

/// Filters do not nest, so a deeper expression is never valid.
const MAX_NESTING: usize = 4;
const OPERATOR_SIGNS: [char; 4] = ['!', '<', '>', '='];

/// Reads what follows a `{`, and gives the text after its `}`.
pub fn expression(text: &str) -> Result<(Vec<Step>, &str), String> {
    let mut reader = Reader { rest: text, nesting: 0 };
    Ok((reader.steps()?, reader.rest))
}

struct Reader<'a> {
    rest: &'a str,
    nesting: usize,
}

impl<'a> Reader<'a> {
    fn steps(&mut self) -> Result<Vec<Step>, String> {
        let mut steps = Vec::new();
        while !self.skip("}") {
            if self.skip("[?(") {
                steps.push(self.filter()?);
            } else if self.skip("..") {
                if matches!(steps.last(), Some(Step::Descent)) {
                    return Err("invalid multiple recursive descent".into());
                }
                steps.push(Step::Descent);
                if self.rest.starts_with(is_word_letter) {
                    steps.push(self.field());
                }
            } else if self.skip(".") {
                steps.push(self.field());
            } else if self.skip("[") {
                steps.extend(self.subscript()?);
            } else if !(self.skip(" ") || self.skip("@") || self.skip("$")) {
                steps.push(self.operand()?);
            }
        }
        Ok(steps)
    }

    fn skip(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    /// The text up to the first letter that ends it. A backslash protects the letter after it.
    fn take_until(&mut self, mut ends: impl FnMut(char) -> bool) -> &'a str {
        let mut is_escaped = false;
        let end = self.rest.find(|letter| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && letter == '\\';
            !was_escaped && ends(letter)
        });
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn inner(&self, text: &str) -> Result<Vec<Step>, String> {
        if self.nesting == MAX_NESTING {
            return Err("unterminated filter".into());
        }
        Reader { rest: &format!("{text}}}"), nesting: self.nesting + 1 }.steps()
    }

    fn field(&mut self) -> Step {
        match self.take_until(ends_name) {
            "*" => Step::Wildcard,
            name => Step::Field(name.replace('\\', "")),
        }
    }

    fn operand(&mut self) -> Result<Step, String> {
        match self.rest.chars().next() {
            None | Some('\n' | '\r') => Err("unclosed action".into()),
            Some(quote @ ('"' | '\'')) => self.quoted(quote),
            Some('+' | '-' | '0'..='9') => {
                let text = self.take_until(|letter| !matches!(letter, '+' | '-' | '.' | '0'..='9'));
                let number = text.parse::<i64>().map(Value::from).or_else(|_| text.parse::<f64>().map(Value::from));
                number.map(Step::Literal).map_err(|_| format!("cannot parse number {text}"))
            }
            Some(letter) if is_word_letter(letter) => Ok(match self.take_until(ends_name) {
                "true" => Step::Literal(true.into()),
                "false" => Step::Literal(false.into()),
                word => Step::Word(word.into()),
            }),
            Some(other) => Err(format!("unrecognized character in action: U+{:04X} '{other}'", other as u32)),
        }
    }

    fn quoted(&mut self, quote: char) -> Result<Step, String> {
        let mark = quote.to_string();
        self.skip(&mark);
        let inside = self.take_until(|letter| letter == quote || letter == '\n');
        if !self.skip(&mark) {
            return Err("unterminated quoted string".into());
        }
        let as_json = if quote == '"' { inside.into() } else { inside.replace("\\'", "'").replace('"', "\\\"") };
        let text = serde_json::from_str(&format!("\"{}\"", as_json.replace('\t', "\\t")));
        text.map(Step::Literal).map_err(|_| format!("unquote string {quote}{inside}{quote} error invalid syntax"))
    }

    fn subscript(&mut self) -> Result<Vec<Step>, String> {
        let text = self.take_until(|letter| letter == ']' || letter == '\n');
        if !self.skip("]") {
            return Err("unterminated array".into());
        }
        if text.contains(',') {
            let members = text.split(',').map(|member| self.inner(&format!("[{}]", member.trim_matches(' '))));
            return Ok(vec![Step::Union(members.collect::<Result<_, _>>()?)]);
        }
        // A quoted key is read as a path, so its dots need their backslashes too.
        if let Some(key) = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            return self.inner(&format!(".{key}"));
        }
        let invalid = || format!("invalid array index {text}");
        let bound = |text: &str| if text.is_empty() { Ok(None) } else { text.parse().map(Some).map_err(|_| invalid()) };
        let step = match text.split(':').collect::<Vec<_>>()[..] {
            ["*"] => Step::Slice { start: None, end: None, stride: None },
            [index] => Step::Index(bound(index)?.unwrap_or(0)),
            [start, end] => Step::Slice { start: bound(start)?, end: bound(end)?, stride: None },
            [start, end, stride] => Step::Slice { start: bound(start)?, end: bound(end)?, stride: bound(stride)? },
            _ => return Err(invalid()),
        };
        Ok(vec![step])
    }

    fn filter(&mut self) -> Result<Step, String> {
        let mut open_quote = None;
        let text = self.take_until(|letter| {
            match open_quote {
                Some(quote) if letter == quote => open_quote = None,
                None if matches!(letter, '"' | '\'') => open_quote = Some(letter),
                _ => {}
            }
            letter == '\n' || (letter == ')' && open_quote.is_none())
        });
        if !self.skip(")") {
            return Err("unterminated filter".into());
        }
        if !self.skip("]") {
            return Err("unclosed array expect ]".into());
        }
        let Some(position) = text.find(OPERATOR_SIGNS).filter(|position| *position > 0) else {
            return Ok(Step::Exists(self.inner(text)?));
        };
        let (left, rest) = text.split_at(position);
        let right = rest.trim_start_matches(OPERATOR_SIGNS);
        let operator = rest[..rest.len() - right.len()].into();
        Ok(Step::Comparison { left: self.inner(left)?, operator, right: self.inner(right)? })
    }
}

fn is_word_letter(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric()
}

fn ends_name(letter: char) -> bool {
    " \t\r\n.,[]$@{}".contains(letter)
}
