//! Building the values of a large text takes seconds, which is too long to wait for a refusal. So the few passages that
//! could be past a limit are picked out first, with those that they are inside of, and the reader judges that excerpt.

mod passages;

use super::builder::Builder;
use super::place::Stop;
use super::{Purpose, stream};
use crate::value::MAX_DEPTH;
use passages::{Passage, Passages};

/// A smaller text is read whole in a fraction of a second.
pub const LARGE_BYTES: usize = 2 << 20;

/// Gives the number of objects, or fewer. Whatever it misses, a full reading finds.
pub fn run(text: &str, purpose: Purpose) -> Result<usize, Stop> {
    let (mut survey, mut passages) = (Survey::default(), Passages::new(text));
    while let Some(passage) = passages.next() {
        // kubectl ignores whatever follows `...` in a document, and a patch's later documents.
        match passage.text.get(..3) {
            Some("---" | "...") if purpose == Purpose::Patch => break,
            Some("---") => {
                survey.opening = None;
                survey.trail.clear();
            }
            Some("...") => passages.skip_document(),
            _ => survey.consider(passage, passages.too_many_brackets()),
        }
    }
    let excerpt: String = survey.pieces.iter().map(|(_, piece)| *piece).collect();
    match stream::documents(&excerpt, &mut Builder::for_excerpt(purpose)) {
        Err(stop) if stop.is_limit && has_plain_line_ends(text) => {
            Err(Stop { offset: survey.origin(stop.offset), ..stop })
        }
        _ => Ok(survey.objects + passages.objects_in_brackets),
    }
}

/// YAML 1.1 has three more, which passages do not know of.
fn has_plain_line_ends(text: &str) -> bool {
    text.is_ascii() || !text.contains(['\u{85}', '\u{2028}', '\u{2029}'])
}

#[derive(Default)]
struct Survey<'a> {
    /// The excerpt, each piece with its offset in the whole text.
    pieces: Vec<(usize, &'a str)>,
    /// The latest passage and those that it is inside of. Each one's levels and anchor include those before it.
    trail: Vec<Passage<'a>>,
    /// How many of `trail` are in the excerpt.
    taken: usize,
    /// The document's first passage, which decides where the document ends.
    opening: Option<(usize, &'a str)>,
    objects: usize,
}

impl<'a> Survey<'a> {
    #[inline(never)]
    fn consider(&mut self, mut passage: Passage<'a>, open_brackets: &[usize]) {
        while self.trail.pop_if(|outer| outer.rank >= passage.rank).is_some() {}
        self.taken = self.taken.min(self.trail.len());
        self.objects += usize::from(self.starts_object(&passage));
        if let Some(outer) = self.trail.last() {
            passage.levels += outer.levels;
            passage.has_anchor |= outer.has_anchor;
        }
        let matters = passage.levels > MAX_DEPTH || passage.has_anchor || passage.has_alias;
        let opening = *self.opening.get_or_insert((passage.start, passage.text));
        self.trail.push(passage);
        if matters {
            let first_of_document = self.pieces.last().is_none_or(|(start, _)| *start < opening.0);
            if first_of_document {
                self.pieces.extend((!self.pieces.is_empty()).then_some((opening.0, "---\n")));
                self.pieces.push(opening);
            }
            let untaken = self.trail.iter().skip(self.taken).filter(|it| it.start > opening.0);
            self.pieces.extend(untaken.map(|it| (it.start, it.text)));
            // Whatever else is in those brackets is left out, so they need not be maps.
            self.pieces.extend(open_brackets.iter().map(|offset| (*offset, "[")));
            self.taken = self.trail.len();
        }
    }

    /// Like kubectl, this takes whatever has `items` for a List.
    fn starts_object(&self, passage: &Passage) -> bool {
        match &self.trail[..] {
            [] => passage.text.starts_with("kind:") && !passage.text.contains("List"),
            [outer] => passage.is_item() && outer.text.starts_with("items:"),
            _ => false,
        }
    }

    fn origin(&self, mut offset: usize) -> usize {
        for (start, piece) in &self.pieces {
            match offset.checked_sub(piece.len()) {
                Some(rest) => offset = rest,
                None => return start + offset,
            }
        }
        0
    }
}
