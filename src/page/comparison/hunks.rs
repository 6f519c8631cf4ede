//! The lines that differ. What the server keeps for itself is set apart, so that the person's own change leads.

use crate::explain::short_place;
use crate::patch::{ChangeKind, Difference, LAST_APPLIED};
use crate::report::Format;
use crate::text::{self, Printed};
use crate::value::{Path, Value, entries_of};
use borsh::{BorshDeserialize, BorshSerialize};
use imara_diff::{Algorithm, Diff, InternedInput};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Comparison {
    pub left: String,
    pub right: String,
    /// All but the two below.
    pub(super) own: Section,
    /// `resourceVersion`, `generation` and the last-applied annotation, where they changed.
    pub(super) counters: Section,
    pub(super) managed_fields: Section,
    /// The left lines of what the server stamps on every object, from 0.
    stamps: Vec<usize>,
}

/// Some lines of each side, by their numbers from 0, and where they differ.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub(super) struct Section {
    pub left: Vec<usize>,
    pub right: Vec<usize>,
    pub hunks: Vec<Hunk>,
}

/// The first of a section's lines, and the one after the last.
pub(super) type Span = (usize, usize);

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub(super) struct Hunk {
    pub left: Span,
    pub right: Span,
    /// The place of each change, and its reason.
    pub notes: Vec<(String, String)>,
}

const MAX_NOTES_PER_HUNK: usize = 4;
const STAMPS: [&str; 4] = ["uid", "creationTimestamp", "resourceVersion", "generation"];
const OWN: usize = 0;
const COUNTERS: usize = 1;
const MANAGED_FIELDS: usize = 2;

impl Comparison {
    /// `reasons` holds differences between `before` and `after`, each with its reason.
    pub fn of(before: &Value, after: &Value, format: Format, reasons: &[(&Difference, String)]) -> Self {
        let (left, right) = (text::print(before, format), text::print(after, format));
        let mut apart = vec![(Path::of(&["metadata", "managedFields"]), MANAGED_FIELDS)];
        for name in ["resourceVersion", "generation"] {
            let has_moved = before["metadata"][name] != after["metadata"][name] && !after["metadata"][name].is_null();
            apart.extend(has_moved.then(|| (Path::of(&["metadata", name]), COUNTERS)));
        }
        let copy = last_applied_place(before, after);
        if copy.get(after).is_some_and(|new| copy.get(before) != Some(new)) {
            apart.push((copy, COUNTERS));
        }
        let stamps =
            STAMPS.iter().filter_map(|name| Some(left.lines_of(&Path::of(&["metadata", name]))?.start)).collect();
        let old = lines(&left, format, &apart, ChangeKind::Removed, reasons);
        let new = lines(&right, format, &apart, ChangeKind::Added, reasons);
        let mut sections = [OWN, COUNTERS, MANAGED_FIELDS].map(|section| Section::of(section, &old, &new));
        for (difference, reason) in reasons {
            let is_removed = difference.kind == ChangeKind::Removed;
            let (printed, side) = if is_removed { (&left, &old) } else { (&right, &new) };
            let first = printed.lines_of(difference.path()).unwrap_or_default().start;
            let section = side.get(first).map_or(OWN, |line| line.section);
            if let Some(hunk) = sections[section].hunk_at(first, is_removed).filter(|_| section != MANAGED_FIELDS) {
                hunk.add_note(short_place(&difference.place), reason);
            }
        }
        let [own, counters, managed_fields] = sections;
        Self { left: left.text, right: right.text, own, counters, managed_fields, stamps }
    }

    /// Whether the left line of this number, from 1, is one that a compact view can do without.
    pub fn is_stamp(&self, number: usize) -> bool {
        self.stamps.contains(&(number - 1))
    }

    /// The server's bookkeeping does not count.
    pub fn is_same(&self) -> bool {
        self.own.hunks.is_empty()
    }
}

/// Where kubectl's copy of the file shows as a difference: with the map of annotations, if it brings that along.
pub fn last_applied_place(before: &Value, after: &Value) -> Path {
    let annotations = Path::of(&["metadata", "annotations"]);
    let is_alone = entries_of(&after["metadata"]["annotations"]).map(|(key, _)| key).eq([LAST_APPLIED]);
    if is_alone && annotations.get(before).is_none() { annotations } else { annotations.key(LAST_APPLIED) }
}

struct SideLine<'t> {
    text: &'t str,
    section: usize,
    /// Set in a value that only this side has, so that the line is not paired with its like in another entry.
    tag: u8,
}

fn lines<'t>(
    side: &'t Printed,
    format: Format,
    apart: &[(Path, usize)],
    kind: ChangeKind,
    reasons: &[(&Difference, String)],
) -> Vec<SideLine<'t>> {
    // In JSON, a new last member gives the line above it a comma.
    let compared = |line: &'t str| if format == Format::Json { line.trim_end_matches(',') } else { line };
    let mut lines: Vec<_> = side.text.lines().map(|it| SideLine { text: compared(it), section: OWN, tag: 0 }).collect();
    let mut mark = |path: &Path, mark: &dyn Fn(&mut SideLine)| {
        lines.get_mut(side.lines_of(path).unwrap_or_default()).into_iter().flatten().for_each(mark)
    };
    for (path, section) in apart {
        mark(path, &|line| line.section = *section);
    }
    for (difference, _) in reasons.iter().filter(|(difference, _)| difference.kind == kind) {
        mark(difference.path(), &|line| line.tag = kind as u8 + 1);
    }
    lines
}

impl Section {
    fn of(section: usize, old: &[SideLine], new: &[SideLine]) -> Self {
        let numbers = |side: &[SideLine]| (0..side.len()).filter(|&it| side[it].section == section).collect::<Vec<_>>();
        let (left, right) = (numbers(old), numbers(new));
        let mut input = InternedInput::default();
        input.update_before(left.iter().map(|&number| (old[number].text, old[number].tag)));
        input.update_after(right.iter().map(|&number| (new[number].text, new[number].tag)));
        let mut diff = Diff::compute(Algorithm::Myers, &input);
        diff.postprocess_no_heuristic(&input);
        let span = |lines: Range<u32>| (lines.start as usize, lines.end as usize);
        let hunks = diff.hunks().map(|it| Hunk { left: span(it.before), right: span(it.after), notes: Vec::new() });
        Self { hunks: hunks.collect(), left, right }
    }

    /// The hunk that holds a line of the document, or else the next one.
    fn hunk_at(&mut self, line: usize, is_left: bool) -> Option<&mut Hunk> {
        let at = if is_left { &self.left } else { &self.right }.partition_point(|number| *number < line);
        let first_after = self.hunks.partition_point(|hunk| if is_left { hunk.left.1 } else { hunk.right.1 } <= at);
        let nearest = first_after.min(self.hunks.len().saturating_sub(1));
        self.hunks.get_mut(nearest)
    }
}

impl Hunk {
    /// Changes with one reason share a note.
    fn add_note(&mut self, place: String, reason: &str) {
        let has_room = self.notes.len() < MAX_NOTES_PER_HUNK;
        match self.notes.iter_mut().find(|(_, known)| known == reason) {
            Some((places, _)) if places.ends_with('…') => {}
            Some((places, _)) if places.len() > 60 => places.push_str(", …"),
            Some((places, _)) => *places = format!("{places}, {place}"),
            None if has_room => self.notes.push((place, reason.into())),
            None => {}
        }
    }
}
