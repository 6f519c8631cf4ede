//! Everything that the command prints goes through here, so that users' text stays text.

use super::host::{Host, Stream};
use crate::report::Problem;
use serde::Serialize;
use std::io;

/// With its code for a terminal.
#[derive(Clone, Copy)]
pub enum Style {
    Bold = 1,
    Faint = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
}

pub struct Printer<'a> {
    host: &'a dyn Host,
    pub in_github_actions: bool,
    stream: Stream,
    has_colour: bool,
    pending: String,
    /// The current line has nothing but white space so far.
    is_line_blank: bool,
    failure: Option<io::Error>,
}

impl<'a> Printer<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self {
            host,
            in_github_actions: host.variable("GITHUB_ACTIONS").as_deref() == Some("true"),
            stream: Stream::Stdout,
            has_colour: wants_colour(host, Stream::Stdout),
            pending: String::new(),
            is_line_blank: true,
            failure: None,
        }
    }

    /// What follows goes to this stream.
    pub fn to(&mut self, stream: Stream) -> &mut Self {
        if stream != self.stream {
            self.flush();
            self.stream = stream;
            self.has_colour = wants_colour(self.host, stream);
            self.is_line_blank = true;
        }
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        for (offset, letter) in text.char_indices() {
            if is_active(letter) || (self.in_github_actions && self.starts_workflow_command(&text[offset..])) {
                self.pending += &format!("\\u{:04x}", u32::from(letter));
            } else {
                self.pending.push(letter);
            }
            self.is_line_blank = letter == '\n' || (self.is_line_blank && letter.is_whitespace());
        }
        self
    }

    fn starts_workflow_command(&self, rest: &str) -> bool {
        rest.starts_with("##[") || (self.is_line_blank && (rest.starts_with("::") || rest == ":"))
    }

    pub fn styled(&mut self, style: Style, text: &str) -> &mut Self {
        if !self.has_colour {
            return self.text(text);
        }
        self.pending += &format!("\x1b[{}m", style as u8);
        self.text(text);
        self.pending += "\x1b[0m";
        self
    }

    pub fn line(&mut self, text: &str) -> &mut Self {
        self.text(text).text("\n")
    }

    pub fn indented(&mut self, depth: usize, text: &str) -> &mut Self {
        for line in text.lines() {
            self.text(&" ".repeat(depth)).line(line);
        }
        self
    }

    /// After an empty line.
    pub fn heading(&mut self, style: Style, text: &str) -> &mut Self {
        self.line("").styled(style, text).line("")
    }

    /// The escapes that keep a text inert are JSON's own, so the value stays what it was.
    pub fn json(&mut self, value: &impl Serialize) {
        self.to(Stream::Stdout).line(&serde_json::to_string_pretty(value).unwrap_or_default());
    }

    /// `kubedry: web.yaml:3: …`, on standard error.
    pub fn complain(&mut self, problem: &Problem) {
        let place = place(problem.input.as_deref(), problem.line);
        self.to(Stream::Stderr).styled(Style::Red, &format!("kubedry: {place}{}", problem.message)).line("");
    }

    /// One annotation of GitHub Actions.
    pub fn annotate(&mut self, level: &str, properties: &[(&str, String)], message: &str) {
        let encoded = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let mut listed = Vec::new();
        for (name, value) in properties {
            listed.push(format!("{name}={}", encoded(value).replace(':', "%3A").replace(',', "%2C")));
        }
        if !self.is_line_blank {
            self.line("");
        }
        self.pending += "::";
        self.line(&format!("{level} {}::{}", listed.join(","), encoded(message)));
    }

    fn flush(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        // A reader that has seen enough, such as `head`, is no failure.
        if let Err(error) = self.host.write(self.stream, &std::mem::take(&mut self.pending))
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.failure = Some(error);
        }
    }

    /// Writes what is left, and tells whether all was written.
    pub fn finish(&mut self) -> io::Result<()> {
        self.flush();
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// `web.yaml:3: `, as editors and terminals link it. Empty without a file.
pub fn place(input: Option<&str>, line: Option<usize>) -> String {
    match (input, line) {
        (Some(input), Some(line)) => format!("{input}:{line}: "),
        (Some(input), None) => format!("{input}: "),
        (None, _) => String::new(),
    }
}

fn wants_colour(host: &dyn Host, stream: Stream) -> bool {
    host.is_terminal(stream)
        && host.variable("NO_COLOR").is_none_or(|value| value.is_empty())
        && host.variable("TERM").as_deref() != Some("dumb")
}

/// What a terminal would act on: control characters but for tabs and line breaks, and marks that reorder text.
fn is_active(letter: char) -> bool {
    let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (letter.is_control() && letter != '\t' && letter != '\n')
}
