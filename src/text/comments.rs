//! Writes an edited value in place of a text, and keeps the text's comments beside what they were about.

use super::places::Places;
use super::write::{print, write};
use crate::report::Format;
use crate::value::{Path, Step, Value, entries_of, items_of};

/// `old` is what `text` was read as, and `places` are those of `text`.
pub fn rewrite(text: &str, places: &Places, (old, new): (&Value, &Value), format: Format) -> String {
    let mut strings = String::new();
    collect_strings_with_hash(old, &mut strings);
    let lines: Vec<_> = text.lines().map(|line| split_comment(line, &strings)).collect();
    if lines.iter().all(|(_, comment)| comment.is_empty()) {
        return write(new, format);
    }
    let printed = print(new, Format::Yaml);
    let mut output: Vec<_> = printed.text.lines().map(|line| (String::new(), line.to_owned())).collect();
    let (mut waiting, mut is_first) = (Vec::new(), true);
    for (index, (content, comment)) in lines.iter().enumerate() {
        if matches!(content.trim(), "" | "---") {
            waiting.extend(Some(*comment).filter(|comment| !comment.is_empty()));
            continue;
        }
        let is_heading = std::mem::take(&mut is_first);
        if waiting.is_empty() && comment.is_empty() {
            continue;
        }
        let path = places.path_at(index + 1);
        let followed = follow(&path, old, new);
        let number = printed.lines_of(&followed).map_or(0, |lines| lines.start);
        // Beside another field, a comment would seem to be about that one.
        let has_its_field = followed.0.len() == path.0.len();
        waiting.extend(Some(*comment).filter(|comment| !has_its_field && !comment.is_empty()));
        if let Some((above, line)) = output.get_mut(if is_heading { 0 } else { number }) {
            let indent = &line[..line.len() - line.trim_start().len()];
            above.extend(waiting.drain(..).flat_map(|comment| [indent, comment, "\n"]));
        }
        if let Some((_, line)) = output.get_mut(number).filter(|_| has_its_field && !comment.is_empty()) {
            line.extend([" ", comment]);
        }
    }
    let body = output.iter().flat_map(|(above, line)| [above, line, "\n"]);
    body.chain(waiting.into_iter().flat_map(|comment| [comment, "\n"])).collect()
}

fn collect_strings_with_hash(value: &Value, found: &mut String) {
    found.extend(value.as_str().filter(|text| text.contains('#')));
    entries_of(value).for_each(|(_, member)| collect_strings_with_hash(member, found));
    items_of(value).iter().for_each(|item| collect_strings_with_hash(item, found));
}

/// A `#` is text inside quotes, and in a block scalar, which shows by its being in one of the value's `strings`.
fn split_comment<'t>(line: &'t str, strings: &str) -> (&'t str, &'t str) {
    let (mut quote, mut previous) = (None, ' ');
    for (at, letter) in line.char_indices() {
        match letter {
            _ if quote.is_some() => drop(quote.take_if(|quote| *quote == letter && previous != '\\')),
            '"' | '\'' if !previous.is_alphanumeric() => quote = Some(letter),
            '#' if previous.is_whitespace() && !strings.contains(line[at..].trim_end()) => return line.split_at(at),
            _ => {}
        }
        previous = letter;
    }
    (line, "")
}

/// Where the value at `path` in `old` is in `new`, as far as that can be told. A key that went is taken for the one that came.
fn follow(path: &Path, mut old: &Value, mut new: &Value) -> Path {
    let mut followed = Path::root();
    for step in &path.0 {
        let next = match step {
            Step::Index(index) => new.get(index).map(|_| step.clone()),
            Step::Key(key) if new.get(key).is_some() => Some(step.clone()),
            Step::Key(_) => entries_of(new).find(|it| old.get(it.0).is_none()).map(|it| Step::Key(it.0.clone())),
        };
        let Some(next) = next else { break };
        (old, new) = (step.child_of(old), next.child_of(new));
        followed.0.push(next);
    }
    followed
}
