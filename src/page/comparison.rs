//! Two documents side by side: which lines differ, why, and which are folded away.

use crate::explain::{count, short_place};
use crate::patch::{ChangeKind, Difference};
use crate::report::Format;
use crate::text::{self, Printed};
use crate::value::{Path, Value};
use borsh::{BorshDeserialize, BorshSerialize};
use imara_diff::{Algorithm, Diff, InternedInput};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Comparison {
    pub left: String,
    pub right: String,
    hunks: Vec<Hunk>,
    /// The left lines of `managedFields`, which stay folded until they themselves are asked for.
    managed: Span,
}

/// The first line, and the one after the last, from 0.
type Span = (usize, usize);

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
struct Hunk {
    left: Span,
    right: Span,
    /// The place of each change, and its reason.
    notes: Vec<(String, String)>,
    /// The server's own counters need no lines around them.
    bookkeeping: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row<'a> {
    Same {
        left: Line<'a>,
        right: Line<'a>,
    },
    /// `aside` is a reason that is too minor for a row of its own.
    Changed {
        left: Option<Line<'a>>,
        right: Option<Line<'a>>,
        aside: Option<&'a str>,
    },
    Note {
        place: &'a str,
        reason: &'a str,
    },
    /// `id` is what [`Comparison::rows`] takes to open it.
    Fold {
        id: usize,
        label: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

const CONTEXT_LINES: usize = 2;
/// A document this short is shown whole.
const SHORT_LINES: usize = 16;
const LINES_PER_UNFOLD: usize = 300;
const MAX_NOTES_PER_HUNK: usize = 4;

impl Comparison {
    /// `reasons` holds differences between `before` and `after`, each with its reason.
    pub fn of(before: &Value, after: &Value, format: Format, reasons: &[(&Difference, String)]) -> Self {
        let (left, right) = (text::print(before, format), text::print(after, format));
        let mut input = InternedInput::default();
        input.update_before(tagged_lines(&left, ChangeKind::Removed, reasons).into_iter());
        input.update_after(tagged_lines(&right, ChangeKind::Added, reasons).into_iter());
        let mut diff = Diff::compute(Algorithm::Myers, &input);
        diff.postprocess_no_heuristic(&input);
        let span = |lines: Range<u32>| (lines.start as usize, lines.end as usize);
        let counters = ["resourceVersion", "generation"].map(|name| right.lines_of(&Path::of(&["metadata", name])));
        let is_counter = |line| counters.iter().flatten().any(|lines| lines.contains(&line));
        let to_hunk = |hunk: imara_diff::Hunk| {
            let (left, right) = (span(hunk.before), span(hunk.after));
            Hunk {
                left,
                right,
                notes: Vec::new(),
                bookkeeping: right.0 < right.1 && (right.0..right.1).all(is_counter),
            }
        };
        let mut hunks: Vec<_> = diff.hunks().map(to_hunk).collect();
        for (difference, reason) in reasons {
            let removed = difference.kind == ChangeKind::Removed;
            let lines = if removed { &left } else { &right }.lines_of(difference.path()).unwrap_or_default();
            let first_after =
                hunks.partition_point(|hunk| if removed { hunk.left.1 } else { hunk.right.1 } <= lines.start);
            let nearest = first_after.min(hunks.len().saturating_sub(1));
            if let Some(hunk) = hunks.get_mut(nearest).filter(|hunk| hunk.notes.len() < MAX_NOTES_PER_HUNK) {
                hunk.add_note(short_place(&difference.place), reason);
            }
        }
        let managed = left.lines_of(&Path::of(&["metadata", "managedFields"])).unwrap_or_default();
        Self { left: left.text, right: right.text, hunks, managed: (managed.start, managed.end) }
    }

    pub fn is_same(&self) -> bool {
        self.hunks.is_empty()
    }

    /// At most `limit` rows, and whether there are more. Each mention of a fold in `opened` shows more of it.
    pub fn rows(&self, opened: &[usize], limit: usize) -> (Vec<Row<'_>>, bool) {
        let (left, right) = (self.left.lines().collect(), self.right.lines().collect());
        let mut table = Table { left, right, opened, managed: self.managed.0..self.managed.1, rows: Vec::new() };
        let (mut from, mut context_after_last) = ((0, 0), 0);
        for hunk in &self.hunks {
            if table.rows.len() > limit {
                break;
            }
            let context = if hunk.bookkeeping { 0 } else { CONTEXT_LINES };
            table.unchanged(from.0..hunk.left.0, from.1, (context_after_last, context));
            table.changed(hunk, limit);
            (from, context_after_last) = ((hunk.left.1, hunk.right.1), context);
        }
        if table.rows.len() <= limit {
            table.unchanged(from.0..table.left.len(), from.1, (context_after_last, 0));
        }
        let has_more = table.rows.len() > limit;
        table.rows.truncate(limit);
        (table.rows, has_more)
    }
}

/// The lines of a value that only one side has are tagged, so that they are not paired with their like in another entry.
fn tagged_lines<'t>(side: &'t Printed, kind: ChangeKind, reasons: &[(&Difference, String)]) -> Vec<(&'t str, u8)> {
    let mut lines: Vec<_> = side.text.lines().map(|line| (line, 0)).collect();
    let own = reasons.iter().filter(|(difference, _)| difference.kind == kind);
    for range in own.filter_map(|(difference, _)| side.lines_of(difference.path())) {
        lines.get_mut(range).into_iter().flatten().for_each(|(_, tag)| *tag = kind as u8 + 1);
    }
    lines
}

impl Hunk {
    /// Changes with one reason share a note.
    fn add_note(&mut self, place: String, reason: &str) {
        match self.notes.iter_mut().find(|(_, known)| known == reason) {
            Some((places, _)) if places.ends_with('…') => {}
            Some((places, _)) if places.len() > 60 => places.push_str(", …"),
            Some((places, _)) => *places = format!("{places}, {place}"),
            None => self.notes.push((place, reason.into())),
        }
    }
}

struct Table<'a, 'o> {
    left: Vec<&'a str>,
    right: Vec<&'a str>,
    opened: &'o [usize],
    managed: Range<usize>,
    rows: Vec<Row<'a>>,
}

impl<'a> Table<'a, '_> {
    fn changed(&mut self, hunk: &'a Hunk, limit: usize) {
        let line = |lines: &[&'a str], (start, end): Span, offset| {
            lines[start..end].get(offset).map(|&text| Line { number: start + offset + 1, text })
        };
        for offset in 0..(hunk.left.1 - hunk.left.0).max(hunk.right.1 - hunk.right.0).min(limit + 1) {
            let (left, right) = (line(&self.left, hunk.left, offset), line(&self.right, hunk.right, offset));
            let aside = hunk.notes.get(offset).filter(|_| hunk.bookkeeping).map(|(_, reason)| reason.as_str());
            self.rows.push(Row::Changed { left, right, aside });
        }
        let told = if hunk.bookkeeping { hunk.right.1 - hunk.right.0 } else { 0 };
        self.rows.extend(hunk.notes.iter().skip(told).map(|(place, reason)| Row::Note { place, reason }));
    }

    /// `lines` are on the left; the first of them is line `right` on the right.
    fn unchanged(&mut self, lines: Range<usize>, right: usize, (head, tail): (usize, usize)) {
        let managed = self.managed.start.clamp(lines.start, lines.end)..self.managed.end.clamp(lines.start, lines.end);
        let right_of = |line: usize| right + line - lines.start;
        if managed.is_empty() {
            let head = if self.left.len() <= SHORT_LINES { SHORT_LINES } else { head };
            return self.run(lines.clone(), right, (head, tail), " unchanged");
        }
        if !self.opened.contains(&lines.start) {
            let context = (head.min(managed.start - lines.start), tail.min(lines.end - managed.end));
            return self.run(lines, right, context, " unchanged, managedFields among them");
        }
        self.run(lines.start..managed.start, right, (head, 0), " unchanged");
        self.run(managed.clone(), right_of(managed.start), (0, 0), " of managedFields");
        self.run(managed.end..lines.end, right_of(managed.end), (0, tail), " unchanged");
    }

    fn run(&mut self, lines: Range<usize>, right: usize, (head, tail): (usize, usize), remark: &str) {
        let head = head + LINES_PER_UNFOLD * self.opened.iter().filter(|id| **id == lines.start).count();
        // A fold takes a row itself, so one line is never folded.
        let hidden = Some(lines.len().saturating_sub(head + tail)).filter(|hidden| *hidden > 1).unwrap_or(0);
        let mut offset = 0;
        while offset < lines.len() {
            if offset == head && hidden > 0 {
                self.rows.push(Row::Fold { id: lines.start, label: count(hidden, "line") + remark });
                offset += hidden;
                continue;
            }
            let left = Line { number: lines.start + offset + 1, text: self.left[lines.start + offset] };
            self.rows.push(Row::Same { left, right: Line { number: right + offset + 1, ..left } });
            offset += 1;
        }
    }
}

/// `text` in three parts, of which the middle one is not in `other`. It is empty if the lines have little in common.
pub fn changed_part<'t>(text: &'t str, other: &str) -> [&'t str; 3] {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
    };
    let prefix = shared(&mut text.chars().zip(other.chars()));
    let end = text.len() - shared(&mut text[prefix..].chars().rev().zip(other[prefix..].chars().rev()));
    if !text[..prefix].contains(':') {
        return [text, "", ""];
    }
    let is_boundary = |letter: char| !letter.is_alphanumeric();
    let start = text[..prefix].trim_end_matches(|letter| !is_boundary(letter)).len();
    let end = end + text[end..].find(is_boundary).unwrap_or(text.len() - end);
    [&text[..start], &text[start..end], &text[end..]]
}
