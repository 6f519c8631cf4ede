//! Remarks on a text that was read. Past the first few, they are only counted.

use crate::report::Advice;

const MAX_NOTES: usize = 20;

#[derive(Default)]
pub struct Notes {
    kept: Vec<(usize, Advice)>,
    more: usize,
}

impl Notes {
    /// Where the text does not mean what its author likely thinks.
    pub fn add(&mut self, offset: usize, rule: &'static str, message: impl FnOnce() -> String) {
        if self.kept.len() < MAX_NOTES { self.add_always(offset, rule, message()) } else { self.more += 1 }
    }

    /// For the loss of a whole object, which must not hide behind twenty lesser notes.
    pub fn add_always(&mut self, offset: usize, rule: &'static str, message: String) {
        if self.kept.len() < 2 * MAX_NOTES {
            let at = self.kept.partition_point(|(earlier, _)| *earlier <= offset);
            self.kept.insert(at, (offset, Advice::warning(rule, message)));
        } else {
            self.more += 1;
        }
    }

    pub fn before(mut self, offset: usize) -> Self {
        self.kept.retain(|(at, _)| *at < offset);
        Self { more: if self.kept.len() < MAX_NOTES { 0 } else { self.more }, ..self }
    }

    pub fn into_advice(self, text: &str) -> Vec<Advice> {
        let (mut line, mut counted) = (1, 0);
        let mut advice = Vec::new();
        for (offset, note) in self.kept {
            line += text.get(counted..offset).unwrap_or_default().matches('\n').count();
            counted = offset;
            advice.push(note.at_line(line));
        }
        if self.more > 0 {
            let message = format!("Notes like these that are not shown: {}.", self.more);
            advice.push(Advice::note("more-notes", message).at_line(line));
        }
        advice
    }
}
