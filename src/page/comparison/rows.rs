//! A comparison as rows to draw, with what did not change folded away.

use super::hunks::{Comparison, Hunk, Section, Span};
use crate::report::count;
use std::ops::Range;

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
/// A document this short is shown whole, unless a server has padded it.
const SHORT_LINES: usize = 16;
const MAX_BYTES_BESIDE_REASON: usize = 40;
const LINES_PER_UNFOLD: usize = 300;
/// The id of the fold around all of `managedFields`. Every other fold has the number of its first line.
const MANAGED_FIELDS_FOLD: usize = usize::MAX;

impl Comparison {
    /// At most `limit` rows, and whether there are more. Each mention of a fold in `opened` shows more of it.
    pub fn rows(&self, opened: &[usize], limit: usize) -> (Vec<Row<'_>>, bool) {
        let mut table = self.table(opened, limit);
        table.section(&self.own, self.own.left.len() <= SHORT_LINES && self.counters.hunks.is_empty());
        table.finish()
    }

    /// As [`Self::rows`], for the counters and `managedFields`.
    pub fn bookkeeping_rows(&self, opened: &[usize], limit: usize) -> (Vec<Row<'_>>, bool) {
        let (mut table, managed) = (self.table(opened, limit), &self.managed_fields);
        for hunk in &self.counters.hunks {
            let is_short = |line: &usize| table.right[*line].len() <= MAX_BYTES_BESIDE_REASON;
            let is_minor = self.counters.right[hunk.right.0..hunk.right.1].iter().all(is_short);
            table.changed(&self.counters, hunk, is_minor);
        }
        let size = count(managed.left.len().max(managed.right.len()), "line");
        if opened.contains(&MANAGED_FIELDS_FOLD) {
            table.section(managed, managed.hunks.is_empty());
        } else if !managed.left.is_empty() || !managed.right.is_empty() {
            let state = if managed.hunks.is_empty() { "unchanged" } else { "changed" };
            table.rows.push(Row::Fold { id: MANAGED_FIELDS_FOLD, label: format!("{size} of managedFields, {state}") });
        }
        table.finish()
    }

    /// Every line but the bookkeeping, in order, with its number from 0 on each side that has it.
    pub fn aligned(&self) -> Vec<(&str, Option<usize>, Option<usize>)> {
        let (Table { left, right, .. }, own) = (self.table(&[], 0), &self.own);
        let ends = [(own.left.len(), own.left.len()), (own.right.len(), own.right.len())];
        let (mut lines, mut from) = (Vec::new(), (0, 0));
        for [old, new] in own.hunks.iter().map(|hunk| [hunk.left, hunk.right]).chain([ends]) {
            let same = own.left[from.0..old.0].iter().zip(&own.right[from.1..new.0]);
            lines.extend(same.map(|(&old, &new)| (left[old], Some(old), Some(new))));
            lines.extend(own.left[old.0..old.1].iter().map(|&old| (left[old], Some(old), None)));
            lines.extend(own.right[new.0..new.1].iter().map(|&new| (right[new], None, Some(new))));
            from = (old.1, new.1);
        }
        lines
    }

    fn table<'o>(&self, opened: &'o [usize], limit: usize) -> Table<'_, 'o> {
        Table {
            left: self.left.lines().collect(),
            right: self.right.lines().collect(),
            opened,
            limit,
            rows: Vec::new(),
        }
    }
}

struct Table<'a, 'o> {
    left: Vec<&'a str>,
    right: Vec<&'a str>,
    opened: &'o [usize],
    limit: usize,
    rows: Vec<Row<'a>>,
}

fn line<'a>(texts: &[&'a str], number: usize) -> Line<'a> {
    Line { number: number + 1, text: texts[number] }
}

impl<'a> Table<'a, '_> {
    fn section(&mut self, section: &'a Section, is_whole: bool) {
        let context = if is_whole { LINES_PER_UNFOLD } else { CONTEXT_LINES };
        let (mut from, mut head) = ((0, 0), if is_whole { context } else { 0 });
        for hunk in &section.hunks {
            if self.rows.len() > self.limit {
                return;
            }
            self.unchanged(section, from.0..hunk.left.0, from.1, (head, context));
            self.changed(section, hunk, false);
            (from, head) = ((hunk.left.1, hunk.right.1), context);
        }
        self.unchanged(section, from.0..section.left.len(), from.1, (head, 0));
    }

    fn changed(&mut self, section: &Section, hunk: &'a Hunk, is_minor: bool) {
        let nth = |texts: &[&'a str], numbers: &[usize], (start, end): Span, offset: usize| {
            numbers[start..end].get(offset).map(|&number| line(texts, number))
        };
        for offset in 0..(hunk.left.1 - hunk.left.0).max(hunk.right.1 - hunk.right.0).min(self.limit + 1) {
            self.rows.push(Row::Changed {
                left: nth(&self.left, &section.left, hunk.left, offset),
                right: nth(&self.right, &section.right, hunk.right, offset),
                aside: hunk.notes.get(offset).filter(|_| is_minor).map(|(_, reason)| reason.as_str()),
            });
        }
        self.rows.extend(hunk.notes.iter().filter(|_| !is_minor).map(|(place, reason)| Row::Note { place, reason }));
    }

    /// `lines` are of the section's left side; the first of them is line `right` of its right side.
    fn unchanged(&mut self, section: &Section, lines: Range<usize>, right: usize, (head, tail): (usize, usize)) {
        let Some(&id) = section.left.get(lines.start) else { return };
        let head = head + LINES_PER_UNFOLD * self.opened.iter().filter(|opened| **opened == id).count();
        // A fold takes a row itself, so one line is never folded.
        let hidden = Some(lines.len().saturating_sub(head + tail)).filter(|hidden| *hidden > 1).unwrap_or(0);
        let mut offset = 0;
        while offset < lines.len() {
            if offset == head && hidden > 0 {
                self.rows.push(Row::Fold { id, label: count(hidden, "line") + " unchanged" });
                offset += hidden;
                continue;
            }
            let left = line(&self.left, section.left[lines.start + offset]);
            self.rows.push(Row::Same { left, right: line(&self.right, section.right[right + offset]) });
            offset += 1;
        }
    }

    fn finish(mut self) -> (Vec<Row<'a>>, bool) {
        let has_more = self.rows.len() > self.limit;
        self.rows.truncate(self.limit);
        (self.rows, has_more)
    }
}
