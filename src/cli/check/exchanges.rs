//! Tells a block's commands from the output that it shows.

use super::output::{ShownLine, counts};
use crate::shell::quote;
use regex_lite::Regex;
use std::sync::LazyLock;

static HERE_DOCUMENT: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?:^|[^<])<<-?\s*['"\\]?([A-Za-z_][\w-]*)"#).ok());

/// Commands that are played in one go, and what the page shows for them.
#[derive(Debug)]
pub struct Exchange {
    /// In the page, from 1.
    pub line: usize,
    pub script: String,
    /// Empty if the page shows no output.
    pub shown: Vec<ShownLine>,
}

impl Exchange {
    pub fn of(line: usize, script: &str) -> Self {
        Self { line, script: script.into(), shown: Vec::new() }
    }

    /// If the script ends by opening a file in an editor, it now writes `text` there instead.
    pub fn save_in_editor(&mut self, text: &str) -> bool {
        let script = self.script.trim_end();
        let last_line = script.rfind('\n').map_or(0, |end| end + 1);
        let words: Vec<_> = script[last_line..].split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        let ["vi" | "vim" | "nano", name] = words[..] else { return false };
        self.script = format!("{}printf %s {} > {name}", &script[..last_line], quote(text));
        true
    }

    pub fn show(&mut self, line: usize, text: &str) {
        if counts(text) {
            self.shown.push(ShownLine { line, text: text.into() });
        }
    }
}

/// One for each `$ ` prompt, so none for a block without prompts.
pub fn prompted(first_line: usize, block: &str) -> Vec<Exchange> {
    let mut exchanges: Vec<Exchange> = Vec::new();
    let mut open = Unfinished::default();
    for (line, text) in (first_line..).zip(block.lines()) {
        let continued = if text == ">" { Some("") } else { text.strip_prefix("> ") };
        if let Some(exchange) = exchanges.last_mut()
            && (open.goes_on() || (continued.is_some() && exchange.shown.is_empty()))
        {
            let typed = continued.unwrap_or(text);
            exchange.script.extend([typed, "\n"]);
            open.add(typed);
        } else if let Some(typed) = text.trim_start().strip_prefix("$ ") {
            exchanges.push(Exchange::of(line, &format!("{typed}\n")));
            open.add(typed);
        } else if let Some(exchange) = exchanges.last_mut()
            && text.trim() != "$"
        {
            exchange.show(line, text);
        }
    }
    exchanges
}

/// What makes a shell ask for one more line.
#[derive(Default)]
struct Unfinished {
    quote: Option<char>,
    terminator: Option<String>,
    ends_in_operator: bool,
    /// Loops and `if`s.
    compounds: usize,
}

impl Unfinished {
    fn goes_on(&self) -> bool {
        self.quote.is_some() || self.terminator.is_some() || self.ends_in_operator || self.compounds > 0
    }

    fn add(&mut self, line: &str) {
        if let Some(terminator) = &self.terminator {
            if line.trim() == terminator {
                self.terminator = None;
            }
            self.ends_in_operator = false;
            return;
        }
        let starts_in_quote = self.quote.is_some();
        let code = self.follow_quotes(line).trim_end();
        if !starts_in_quote {
            self.count_compounds(code);
        }
        self.ends_in_operator = code.ends_with(['\\', '|']) || code.ends_with("&&");
        let found = HERE_DOCUMENT.as_ref().and_then(|pattern| pattern.captures(code));
        self.terminator = found.map(|found| found[1].to_string());
    }

    fn count_compounds(&mut self, code: &str) {
        for command in code.split(';') {
            match command.split_whitespace().find(|word| !["do", "then", "else"].contains(word)) {
                Some("for" | "while" | "until" | "if") => self.compounds += 1,
                Some("done" | "fi") => self.compounds = self.compounds.saturating_sub(1),
                _ => {}
            }
        }
    }

    /// Gives the line without its comment.
    fn follow_quotes<'a>(&mut self, line: &'a str) -> &'a str {
        let mut letters = line.char_indices();
        while let Some((offset, letter)) = letters.next() {
            match (self.quote, letter) {
                (None | Some('"'), '\\') => _ = letters.next(),
                (None, '#') if offset == 0 || line[..offset].ends_with(' ') => return &line[..offset],
                (None, '"' | '\'') => self.quote = Some(letter),
                (Some(quote), _) if quote == letter => self.quote = None,
                _ => {}
            }
        }
        line
    }
}
