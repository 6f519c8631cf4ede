//! What `diff -u` prints for two objects.

use crate::report::Format;
use crate::text;
use crate::value::Value;
use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use std::ops::Range;

const CONTEXT_LINES: u32 = 3;

/// The hunks for two objects as YAML. Null stands for no object.
pub fn unified_diff(before: &Value, after: &Value) -> String {
    let before = as_yaml(before);
    let after = as_yaml(after);
    let input = InternedInput::new(before.as_str(), after.as_str());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let old_lines: Vec<_> = before.lines().collect();
    let new_lines: Vec<_> = after.lines().collect();
    let hunks: Vec<_> = diff.hunks().collect();
    let groups = hunks.chunk_by(|a, b| b.before.start - a.before.end <= 2 * CONTEXT_LINES);
    groups.filter_map(|group| printed(group, &old_lines, &new_lines)).collect()
}

fn as_yaml(object: &Value) -> String {
    if object.is_null() { String::new() } else { text::write(object, Format::Yaml) }
}

/// Hunks that lie so close that their contexts touch.
fn printed(group: &[Hunk], old_lines: &[&str], new_lines: &[&str]) -> Option<String> {
    let first = group.first()?;
    let last = group.last()?;
    let lead = first.before.start.min(CONTEXT_LINES);
    let trail = (old_lines.len() as u32 - last.before.end).min(CONTEXT_LINES);
    let old_range = first.before.start - lead..last.before.end + trail;
    let new_range = first.after.start - lead..last.after.end + trail;
    let mut text = format!("@@ -{} +{} @@\n", heading(&old_range), heading(&new_range));
    let mut add = |sign: &str, lines: &[&str], range: Range<u32>| {
        for line in lines.get(range.start as usize..range.end as usize).unwrap_or_default() {
            text.extend([sign, line, "\n"]);
        }
    };
    let mut next_line = old_range.start;
    for hunk in group {
        add(" ", old_lines, next_line..hunk.before.start);
        add("-", old_lines, hunk.before.clone());
        add("+", new_lines, hunk.after.clone());
        next_line = hunk.before.end;
    }
    add(" ", old_lines, next_line..old_range.end);
    Some(text)
}

/// The first line, counted from 1, and the number of lines.
fn heading(range: &Range<u32>) -> String {
    match range.len() {
        0 => "0,0".into(),
        1 => (range.start + 1).to_string(),
        count => format!("{},{count}", range.start + 1),
    }
}
