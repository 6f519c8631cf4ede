//! A link as Markdown for an issue or a chat, and as HTML for a page. `page` is the playground's address.

use super::markdown::{Markdown, as_markdown_text};
use super::{Params, write};
use crate::report::PatchType;
use std::collections::HashSet;
use std::net::Ipv4Addr;

/// An embed leaves a longer text to its link.
const MAX_SHOWN_LINES: usize = 60;

/// The texts that a reader can follow without opening the link, with their headings.
fn shown(params: &Params) -> Vec<(&'static str, String)> {
    const TEXTS: [(&str, &str); 8] = [
        ("document", "Document"),
        ("original", "Original"),
        ("modified", "Modified"),
        ("objects", "Objects"),
        ("patch", "Patch"),
        ("a", "A's edit"),
        ("b", "B's edit"),
        ("command", "Commands"),
    ];
    let text_of = |name| params.get_all(name).map(str::trim_end).collect::<Vec<_>>().join("\n");
    let texts = TEXTS.into_iter().map(|(name, heading)| (heading, text_of(name)));
    texts.filter(|(_, text)| !text.is_empty()).collect()
}

fn without_fragment(page: &str) -> &str {
    page.split('#').next().unwrap_or(page)
}

/// Whether the address leads each person to their own computer.
pub fn is_local(page: &str) -> bool {
    let authority = page.split('/').nth(2).unwrap_or_default();
    let host = authority.split(':').next().unwrap_or_default();
    let is_loopback = host.parse().is_ok_and(|address: Ipv4Addr| address.is_loopback() || address.is_unspecified());
    is_loopback || host == "localhost" || host.ends_with(".localhost") || authority.starts_with("[::1]")
}

/// `answer` is Markdown, and goes between the texts and the link.
pub fn markdown(page: &str, params: &Params, answer: &str) -> String {
    let mut markdown = Markdown::default();
    for (name, mark) in [("title", "**"), ("note", "")] {
        if let Some(text) = params.filled(name) {
            markdown.0 += &format!("{mark}{}{mark}\n\n", as_markdown_text(text.trim()));
        }
    }
    for (heading, text) in shown(params) {
        if heading != "Commands" {
            let how = if heading == "Patch" { how_patch_is_sent(params) } else { String::new() };
            markdown.0 += &format!("{heading}{how}:\n\n");
            markdown.document(&text);
        } else if !is_in_transcript(&text, answer) {
            markdown.0 += "Commands:\n\n";
            markdown.block("sh", &text);
        }
    }
    if params.text("view") == "writers" {
        markdown.0 += &how_writers_send(params);
    }
    let page = without_fragment(page).replace('(', "%28").replace(')', "%29");
    format!("{}{answer}[Open in kubedry]({page}#{})\n", markdown.0, write(params))
}

/// A transcript lacks the lines that run no kubectl, such as those that set a variable.
fn is_in_transcript(commands: &str, answer: &str) -> bool {
    let shown: HashSet<_> = answer.lines().map(|line| line.trim_start_matches("$ ").trim()).collect();
    commands.lines().all(|line| shown.contains(line.trim()))
}

fn how_writers_send(params: &Params) -> String {
    let request = as_markdown_text(params.filled("type").unwrap_or("merge"));
    let mut sentence = format!("Both send a request of type {request}");
    if let Some(subresource) = params.filled("subresource") {
        sentence += &format!(", to the {} subresource", as_markdown_text(subresource));
    }
    for (switch, words) in [("lock", "an optimistic lock"), ("retry", "a retry on conflict"), ("force", "force")] {
        if params.flag(switch) {
            sentence += &format!(", with {words}");
        }
    }
    sentence + ".\n\n"
}

fn how_patch_is_sent(params: &Params) -> String {
    match PatchType::from_name(params.text("type")) {
        None => String::new(),
        Some(PatchType::Apply) if params.flag("client") => " (`kubectl apply`)".into(),
        Some(PatchType::Apply) => " (`kubectl apply --server-side`)".into(),
        Some(patch_type) => format!(" (`--type={}`)", patch_type.name()),
    }
}

/// The element's content is for readers without JavaScript; the link is what it runs.
pub fn embed_code(page: &str, params: &Params) -> String {
    let page = without_fragment(page).split('?').next().unwrap_or_default();
    let folder = page.rsplit_once('/').map_or(page, |(folder, _)| folder);
    let script = escaped(&format!("{folder}/embed.js"));
    let link = escaped(&format!("{page}#{}", write(params)));
    let mut texts = shown(params);
    texts.retain(|(_, text)| text.lines().count() <= MAX_SHOWN_LINES);
    let blocks: String = texts.iter().map(|(_, text)| format!("<pre>{}</pre>\n", escaped(text))).collect();
    format!("<script src=\"{script}\" defer></script>\n<kube-dry link=\"{link}\">\n{blocks}</kube-dry>\n")
}

/// Also safe in Markdown, where a blank line ends HTML, and in site generators, where `{{` starts a template.
fn escaped(text: &str) -> String {
    let mut html = String::new();
    for letter in text.chars() {
        match letter {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '"' => html.push_str("&quot;"),
            '{' | '%' | '#' if html.ends_with('{') => html += &format!("&#{};", letter as u32),
            '\n' if html.trim_end_matches([' ', '\t']).ends_with('\n') => html.push_str("&#10;"),
            _ => html.push(letter),
        }
    }
    html
}
