//! `&anchors`, `*aliases`, and the caps on what they may expand to.

use crate::text::lines::excerpt;
use crate::text::stop::Stop;
use crate::value::{MAX_TEXT_BYTES, Value};
use std::collections::HashMap;

const MAX_COPIED_VALUES: usize = 1_000_000;

/// What anchors and aliases have copied so far, over all documents of a text.
#[derive(Default)]
pub struct AliasBudget {
    values: usize,
    bytes: usize,
}

impl AliasBudget {
    fn copy(&mut self, value: &Value, offset: usize) -> Result<Value, Stop> {
        self.charge(value);
        self.check(offset).map(|()| value.clone())
    }

    fn check(&self, offset: usize) -> Result<(), Stop> {
        if self.values > MAX_COPIED_VALUES || self.bytes > MAX_TEXT_BYTES {
            let message = "Anchors, aliases and `<<` expand past the limit of a million values or 32 MB.";
            return Err(Stop::limit(offset, message));
        }
        Ok(())
    }

    fn charge(&mut self, value: &Value) {
        self.values += 1;
        match value {
            Value::String(text) => self.bytes += text.len(),
            Value::Array(items) => items.iter().for_each(|item| self.charge(item)),
            Value::Object(map) => {
                for (key, value) in map {
                    self.values += 1;
                    self.bytes += key.len();
                    self.charge(value);
                }
            }
            _ => {}
        }
    }
}

/// An anchor whose value is being read.
#[derive(Clone, Copy)]
pub struct Anchor<'a> {
    name: &'a str,
    offset: usize,
}

/// The anchors of one document.
pub struct Anchors<'a> {
    /// The latest anchor of each name: its offset, and its value once that is complete.
    named: HashMap<&'a str, (usize, Option<Value>)>,
    budget: &'a mut AliasBudget,
    written_nodes: usize,
    aliased_nodes: usize,
}

impl<'a> Anchors<'a> {
    pub fn new(budget: &'a mut AliasBudget) -> Self {
        Self { named: HashMap::new(), budget, written_nodes: 0, aliased_nodes: 0 }
    }

    /// Records a finished node, under its anchor if it has one.
    pub fn count_node(&mut self, anchor: Option<Anchor<'a>>, value: &Value, offset: usize) -> Result<(), Stop> {
        self.written_nodes += 1;
        let Some(anchor) = anchor else { return Ok(()) };
        if let Some((_, slot)) = self.named.get_mut(anchor.name).filter(|(latest, _)| *latest == anchor.offset) {
            *slot = Some(self.budget.copy(value, offset)?);
        }
        Ok(())
    }

    /// Nested `<<` moves the same entries once for each level.
    pub fn count_merge(&mut self, entries: usize, offset: usize) -> Result<(), Stop> {
        self.budget.values += entries;
        self.budget.check(offset)
    }

    pub fn open(&mut self, name: &'a str, offset: usize) -> Anchor<'a> {
        self.named.insert(name, (offset, None));
        Anchor { name, offset }
    }

    pub fn expand(&mut self, name: &str, offset: usize) -> Result<Value, Stop> {
        let refuse = |why: &str| Err(Stop::refusal(offset, &format!("The alias `*{}` {why}.", excerpt(name))));
        let values_before = self.budget.values;
        let value = match self.named.get(name) {
            Some((_, Some(value))) => self.budget.copy(value, offset)?,
            Some(_) => return refuse("is inside its own anchor"),
            None => return refuse("has no anchor above it in this document. If it is text, put it in quotes"),
        };
        self.aliased_nodes += self.budget.values - values_before;
        if self.is_excessive() {
            return refuse("expands the document past kubectl's limit on aliases");
        }
        Ok(value)
    }

    /// go-yaml lets aliases make 99% of up to 400,000 nodes, falling to 10% of four million.
    fn is_excessive(&self) -> bool {
        let nodes = (self.written_nodes + self.aliased_nodes) as f64;
        let allowed_share = 0.99 - 0.89 * ((nodes - 4e5) / 36e5).clamp(0.0, 1.0);
        nodes > 1000.0 && self.aliased_nodes as f64 > nodes * allowed_share
    }
}
