//! The text of a description. Tabs part its cells until they are aligned.

use crate::apiserver::display::{fill, is_set};
use crate::value::{Value, items_of};

pub const NAME: &str = "Name:\t{metadata.name}\n";
pub const NAMESPACE: &str = "Namespace:\t{metadata.namespace}\n";
pub const LABELS: &str = "Labels:\t{metadata.labels:labels|<none>}\n";
pub const ANNOTATIONS: &str = "Annotations:\t{metadata.annotations:annotations|<none>}\n";

pub struct Sheet {
    text: String,
    /// In seconds since 1970.
    pub now: i64,
}

impl Sheet {
    pub fn new(now: i64) -> Self {
        Self { text: String::new(), now }
    }

    pub fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// Writes a form of [`crate::apiserver::display`], filled in from the value.
    pub fn fill(&mut self, value: &Value, form: &str) {
        self.write(&fill(form, value, self.now));
    }

    /// Writes forms that follow each other.
    pub fn fill_all(&mut self, value: &Value, forms: &[&str]) {
        self.fill(value, &forms.concat());
    }

    /// The name, the namespace, the labels and the annotations.
    pub fn metadata(&mut self, object: &Value) {
        self.fill_all(object, &[NAME, NAMESPACE, LABELS, ANNOTATIONS]);
    }

    /// The heading, and the form for each item. Nothing if there are none.
    pub fn section(&mut self, heading: &str, items: &Value, form: &str) {
        if is_set(items) {
            self.write(heading);
        }
        for item in items_of(items) {
            self.fill(item, form);
        }
    }

    /// One item to a line, all in the second column.
    pub fn list(&mut self, title: &str, items: &[String]) {
        let items = if items.is_empty() { "<none>".into() } else { items.join("\n\t") };
        self.line(&format!("{title}:\t{items}"));
    }

    pub fn controller(&mut self, object: &Value) {
        if let Some(owner) = controller_of(object) {
            self.fill(owner, "Controlled By:\t{kind}/{name}\n");
        }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// As Go's tab writer does it: a column runs through the neighbouring lines that have a tab after that cell.
    pub fn aligned(&self) -> String {
        const GAP: usize = 2;
        /// One huge cell must not be paid for on every line.
        const WIDEST: usize = 512;
        let mut lines: Vec<Vec<String>> =
            self.text.split('\n').map(|line| line.split('\t').map(String::from).collect()).collect();
        let mut blocks: Vec<(usize, &mut [Vec<String>])> = vec![(0, &mut lines[..])];
        while let Some((column, lines)) = blocks.pop() {
            for block in lines.split_mut(|cells| cells.len() <= column + 1).filter(|block| !block.is_empty()) {
                let widest = block.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0).min(WIDEST);
                for cells in block.iter_mut() {
                    cells[column] = format!("{:widest$}{:GAP$}", cells[column], "");
                }
                blocks.push((column + 1, block));
            }
        }
        lines.iter().map(|cells| cells.concat()).collect::<Vec<_>>().join("\n")
    }
}

pub fn controller_of(object: &Value) -> Option<&Value> {
    items_of(&object["metadata"]["ownerReferences"]).iter().find(|owner| owner["controller"] == true)
}
