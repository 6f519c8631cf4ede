//! Markdown as GitHub reads it, in which users' text stays text.

/// A longer block is folded.
const MAX_OPEN_LINES: usize = 60;
/// A longer one is cut, since a comment on GitHub has at most 65,536 characters.
const MAX_BLOCK_BYTES: usize = 16_000;

#[derive(Default)]
pub struct Markdown(pub String);

impl Markdown {
    /// Backticks mark code. `lead` goes first, in bold, unless it is empty.
    pub fn paragraph(&mut self, lead: &str, sentences: &str) {
        let mut paragraph = if lead.is_empty() { String::new() } else { format!("**{}** ", as_markdown_text(lead)) };
        let line = sentences.replace(['\n', '\r'], " ");
        let mut rest = line.as_str();
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
            && !code.is_empty()
            && !after.starts_with('`')
        {
            paragraph += &format!("{}`{code}`", as_markdown_text(before));
            rest = after;
        }
        paragraph += &as_markdown_text(rest);
        self.0.extend([paragraph.trim(), "\n\n"]);
    }

    pub fn block(&mut self, language: &str, text: &str) {
        let whole = text.trim_end();
        let end = (0..=whole.len().min(MAX_BLOCK_BYTES)).rfind(|end| whole.is_char_boundary(*end)).unwrap_or(0);
        let rest = if end < whole.len() { "\n… The link has the rest." } else { "" };
        let longest_run = whole.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(3.max(longest_run + 1));
        let block = format!("{fence}{language}\n{}{rest}\n{fence}\n\n", &whole[..end]);
        let lines = whole.lines().count();
        if lines > MAX_OPEN_LINES {
            self.0 += &format!("<details><summary>{lines} lines</summary>\n\n{block}</details>\n\n");
        } else {
            self.0 += &block;
        }
    }

    /// A block of YAML or JSON.
    pub fn document(&mut self, text: &str) {
        self.block(if text.starts_with(['{', '[']) { "json" } else { "yaml" }, text);
    }
}

pub(super) fn as_markdown_text(text: &str) -> String {
    let mut markdown = String::new();
    for letter in text.chars() {
        if "\\`*_[]<>#|~!&".contains(letter) {
            markdown.push('\\');
        }
        markdown.push(letter);
    }
    markdown
}
