//! Finds the commands and the files of a Markdown page.

use super::exchanges::{Exchange, prompted};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;

const SHELLS: [&str; 11] =
    ["", "sh", "bash", "shell", "zsh", "console", "shell-session", "terminal", "text", "plaintext", "none"];
const OUTPUTS: [&str; 7] = ["", "text", "txt", "plaintext", "none", "output", "console"];

// These four are those of www/live/commands.js.
const KUBECTL: &str =
    r#"(?m)(^|[|;&(]|\b(do|then|if|until|while) )\s*(\w+=('[^']*'|"[^"]*"|[^\s'"])* +)*(sudo +)?(kubectl|k) "#;
const WRITES_FILE: &str = r"(?m)^\s*(cat|tee) .*<<";
const PREPARES: &str = r"^((echo|printf) .*(>|\| *tee )|(sed -i|export|alias|mkdir|cd|vi|vim|nano) )";
const ASSIGNS: &str = r##"^\w+=("[^"]*"|'[^']*'|\S*)\s*(#.*)?$"##;
const TITLE: &str = r#"\b(?:title|data-file)=["']?([^\s"'{}>]+\.\w+)(?:["'\s}>]|$)"#;
const FILE_NAME: &str = r"^([\w./-]+\.(?:ya?ml|json))$";
const SKIP: &str = r#"<!--\s*kubedry:\s*skip\s*-->|data-kubedry=["']?skip"#;
const SET_UP: &str = r#"(?s)<!--\s*kubedry(\s.*?)-->|<script type=["']?text/kubedry["']?>(.*?)</script>"#;

#[derive(Default)]
pub struct Page {
    /// In the page's order, with those that set the cluster up.
    pub exchanges: Vec<Exchange>,
    pub files: Vec<PageFile>,
}

pub struct PageFile {
    pub line: usize,
    pub name: String,
    pub text: String,
}

impl Page {
    pub fn read(markdown: &str) -> Self {
        let mut reader = Reader::default();
        reader.read(&markdown.replace("\r\n", "\n"), 1);
        reader.page
    }
}

#[derive(Default)]
struct Reader {
    page: Page,
    /// What has been said about the next block.
    next: Marks,
    /// The last block has commands without prompts, so the next one may be their output.
    awaits_output: bool,
}

#[derive(Default)]
struct Marks {
    is_skipped: bool,
    title: Option<String>,
    /// The last file that the paragraph above names.
    mentioned: Option<String>,
}

impl Reader {
    fn read(&mut self, markdown: &str, first_line: usize) {
        let breaks: Vec<_> = markdown.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_at = |offset: usize| first_line + breaks.partition_point(|other| *other < offset);
        let mut events = Parser::new_ext(markdown, Options::empty()).into_offset_iter();
        while let Some((event, span)) = events.next() {
            let line = line_at(span.start);
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let code = text_until(&mut events, TagEnd::CodeBlock);
                    match kind {
                        CodeBlockKind::Fenced(info) => self.add_block(&info, &code, line + 1),
                        // MkDocs indents what stands in a note or a tab.
                        CodeBlockKind::Indented if code.contains("```") => self.read(&code, line),
                        CodeBlockKind::Indented => self.add_block("", &code, line),
                    }
                }
                Event::Start(Tag::HtmlBlock) => self.add_html(&text_until(&mut events, TagEnd::HtmlBlock), line),
                Event::InlineHtml(html) => self.add_html(&html, line),
                Event::Start(Tag::Paragraph | Tag::Item) => self.next.mentioned = None,
                Event::End(TagEnd::Heading(_)) => {
                    self.next.mentioned = None;
                    self.awaits_output = false;
                }
                Event::Code(code) => {
                    if let Some(name) = captured(FILE_NAME, &code) {
                        self.next.mentioned = Some(name);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_html(&mut self, html: &str, line: usize) {
        self.next.is_skipped |= holds(SKIP, html);
        if html.contains("data-file") {
            self.next.title = captured(TITLE, html);
        }
        let Ok(set_up) = Regex::new(SET_UP) else { return };
        for script in set_up.captures_iter(html).filter_map(|found| found.get(1).or(found.get(2))) {
            let lines_before = html[..script.start()].matches('\n').count();
            self.page.exchanges.push(Exchange::of(line + lines_before, &unindented(script.as_str())));
            self.awaits_output = false;
        }
    }

    /// `info` is what follows the opening fence, and `line` is that of the code.
    fn add_block(&mut self, info: &str, code: &str, line: usize) {
        let marks = std::mem::take(&mut self.next);
        let awaits_output = std::mem::take(&mut self.awaits_output);
        if marks.is_skipped || holds(SKIP, info) {
            return;
        }
        let file = |name| PageFile { line, name, text: code.into() };
        if let Some(name) = captured(TITLE, info).or(marks.title) {
            self.page.files.push(file(name));
            return;
        }
        let language = info.trim_start_matches(['{', '.', ' ']).split([' ', '{', '}', ',']).next().unwrap_or_default();
        let language = language.to_lowercase();
        if self.add_commands(&language, code, line) {
            return;
        }
        let first_comment = code.lines().next().and_then(|first| first.strip_prefix('#'));
        let name = first_comment.and_then(|comment| captured(FILE_NAME, comment.trim())).or(marks.mentioned);
        if name.is_none()
            && awaits_output
            && code.trim_start().starts_with("apiVersion:")
            && self.page.exchanges.last_mut().is_some_and(|exchange| exchange.save_in_editor(code))
        {
            return;
        }
        let is_output =
            awaits_output && OUTPUTS.contains(&language.as_str()) && (name.is_none() || !language.is_empty());
        if is_output && let Some(exchange) = self.page.exchanges.last_mut() {
            for (line, text) in (line..).zip(code.lines()) {
                exchange.show(line, text);
            }
        } else if let Some(name) = name {
            self.page.files.push(file(name));
        }
    }

    /// False for a block that is not played.
    fn add_commands(&mut self, language: &str, code: &str, line: usize) -> bool {
        if !SHELLS.contains(&language) || code.trim_start().starts_with("apiVersion:") {
            return false;
        }
        let mut exchanges = prompted(line, code);
        let has_prompts = !exchanges.is_empty();
        let is_marked_as_shell = has_prompts || !OUTPUTS.contains(&language);
        if !has_prompts {
            exchanges.push(Exchange::of(line, code));
        }
        let script: String = exchanges.iter().map(|exchange| exchange.script.as_str()).collect();
        if !holds(KUBECTL, &script) && !prepares(&script, is_marked_as_shell) {
            return false;
        }
        self.page.exchanges.extend(exchanges);
        self.awaits_output = !has_prompts;
        true
    }
}

/// Whether it only writes files or sets something, for the blocks below. Output can look like an assignment too.
fn prepares(script: &str, is_marked_as_shell: bool) -> bool {
    let lines = script.split("&&").flat_map(str::lines).map(str::trim);
    let commands: Vec<&str> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let fits = |command: &str| holds(PREPARES, command) || (is_marked_as_shell && holds(ASSIGNS, command));
    holds(WRITES_FILE, script) || (!commands.is_empty() && commands.into_iter().all(fits))
}

/// Without the indentation of the HTML around it, which would keep a here-document from ending.
fn unindented(script: &str) -> String {
    let indentation = captured(r"^\s*\n([ \t]*)", script).unwrap_or_default();
    script.replace(&format!("\n{indentation}"), "\n")
}

fn text_until<'a, Span>(events: &mut impl Iterator<Item = (Event<'a>, Span)>, end: TagEnd) -> String {
    let mut all = String::new();
    for (event, _) in events {
        match event {
            Event::Text(text) | Event::Html(text) => all.push_str(&text),
            Event::End(tag) if tag == end => break,
            _ => {}
        }
    }
    all
}

fn holds(pattern: &str, text: &str) -> bool {
    Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text))
}

fn captured(pattern: &str, text: &str) -> Option<String> {
    Some(Regex::new(pattern).ok()?.captures(text)?.get(1)?.as_str().into())
}
