//! Pads the cells of a table into columns, as kubectl's tab writer does.

const GAP: usize = 3;
const NARROWEST: usize = 3;
/// One huge cell must not be paid for on every line.
const WIDEST: usize = 509;

/// It remembers its widths, so the later rows of a watch stand under the earlier ones.
#[derive(Default)]
pub struct Aligner {
    widths: Vec<usize>,
}

impl Aligner {
    pub fn align(&mut self, lines: &[Vec<String>]) -> String {
        for cells in lines {
            self.widths.resize(self.widths.len().max(cells.len()), NARROWEST);
            for (width, cell) in self.widths.iter_mut().zip(cells) {
                *width = cell.chars().count().clamp(*width, WIDEST);
            }
        }
        let mut table = String::new();
        for (last, others) in lines.iter().filter_map(|cells| cells.split_last()) {
            for (cell, width) in others.iter().zip(&self.widths) {
                table += &format!("{cell:width$}{:GAP$}", "");
            }
            table.extend([last.as_str(), "\n"]);
        }
        table
    }
}

pub fn aligned(lines: Vec<Vec<String>>) -> String {
    Aligner::default().align(&lines)
}
