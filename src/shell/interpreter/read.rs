//! `read` and `mapfile`.

use super::state::Interpreter;
use super::streams::Pipe;
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::shell::patterns::unescape_glob;
use crate::shell::programs::Options;

impl Interpreter<'_> {
    pub fn typed_input(&mut self) -> Run<Pipe> {
        self.input()
            .ok_or_else(|| Interrupt::NotModelled("This waits for somebody to type, which is not modelled.".into()))
    }

    pub fn read(&mut self, words: &[String]) -> Run<Status> {
        let options = Options::read("read", words, "rs", "apd", &[])?;
        let input = self.typed_input()?;
        let mut line = match options.value('d') {
            None => input.take_line()?,
            Some("") => input.take_all()?,
            Some(_) => return Err(Interrupt::not_modelled("read -d")),
        };
        let is_whole = line.ends_with('\n') && !options.has('d');
        if is_whole {
            line.pop();
        }
        if !options.has('r') && line.contains('\\') {
            if line.ends_with('\\') || line.contains("\\ ") {
                return Err(Interrupt::NotModelled("An escaped blank is modelled only for `read -r`.".into()));
            }
            line = unescape_glob(&line);
        }

        let separators = self.session.scope.separators().to_string();
        if let Some(array) = options.value('a') {
            self.assign(array, split(&line, &separators, usize::MAX), true)?;
        } else if options.operands.is_empty() {
            self.assign("REPLY", vec![line], true)?;
        } else {
            let mut fields = split(&line, &separators, options.operands.len()).into_iter();
            for name in &options.operands {
                self.assign(name, vec![fields.next().unwrap_or_default()], true)?;
            }
        }
        Ok(Status::of(is_whole))
    }

    pub fn read_lines(&mut self, array: &str) -> Run<()> {
        let text = self.typed_input()?.take_all()?;
        self.assign(array, text.split_terminator('\n').map(String::from).collect(), true)
    }
}

/// The last of `most` fields takes the rest of the line.
fn split(line: &str, separators: &str, most: usize) -> Vec<String> {
    let is_separator = |letter: char| separators.contains(letter);
    let is_blank = |letter: char| is_separator(letter) && letter.is_whitespace();
    let mut fields = Vec::new();
    let mut rest = line.trim_matches(is_blank);
    while !rest.is_empty() {
        let (field, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        let after = after.trim_start_matches(is_blank);
        let after = after.strip_prefix(is_separator).unwrap_or(after).trim_start_matches(is_blank);
        if fields.len() + 1 == most && !after.is_empty() {
            fields.push(rest.into());
            break;
        }
        fields.push(field.into());
        rest = after;
    }
    fields
}
