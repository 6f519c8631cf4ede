//! JSON Pointers (RFC 6901), followed through a document.

use crate::patch::{Departure, Dialect, Miss, Place, Turn, entry_key};
use crate::schema::{Member, Shape};
use crate::value::{Path, Step, Value, unescape_token};

/// What an operation does at the end of its pointer, which decides what must be there.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Overwrite,
    Take,
    Insert,
}

pub struct Stop {
    pub reached: Path,
    pub rest: Vec<String>,
    pub miss: Miss,
}

pub struct Resolver {
    dialect: Dialect,
    access: Access,
    pub departures: Vec<Departure>,
}

impl Resolver {
    pub fn new(dialect: Dialect, access: Access) -> Self {
        Self { dialect, access, departures: Vec::new() }
    }

    /// Every index in the returned path is within its list, or just past the end for an insertion.
    pub fn resolve(&mut self, document: &Value, pointer: &str) -> Result<Path, Stop> {
        let mut reached = Path::root();
        let Some(tokens) = self.tokens(pointer) else {
            return Err(Stop { reached, rest: Vec::new(), miss: Miss::Syntax });
        };
        let mut here = document;
        for (position, token) in tokens.iter().enumerate() {
            let access = if position + 1 == tokens.len() { self.access } else { Access::Take };
            match self.step(here, token, access) {
                Ok(step) => {
                    here = step.child_of(here);
                    reached.0.push(step);
                }
                Err(miss) => return Err(Stop { reached, rest: tokens[position..].to_vec(), miss }),
            }
        }
        Ok(reached)
    }

    fn tokens(&mut self, pointer: &str) -> Option<Vec<String>> {
        // Kubernetes drops whatever stands before the first slash.
        let rooted = pointer.is_empty() || pointer.starts_with('/');
        let readable = rooted || (pointer.contains('/') && self.tolerates(Departure::NoLeadingSlash));
        let escaped = pointer.split('~').skip(1).all(|after| after.starts_with(['0', '1']));
        (readable && (escaped || self.tolerates(Departure::LooseEscape)))
            .then(|| pointer.split('/').skip(1).map(unescape_token).collect())
    }

    fn step(&mut self, container: &Value, token: &str, access: Access) -> Result<Step, Miss> {
        match container {
            Value::Object(map) if map.contains_key(token) || self.may_be_absent(access) => Ok(Step::Key(token.into())),
            Value::Object(map) => Err(Miss::NoKey(map.keys().cloned().collect())),
            Value::Array(items) => self.index(token, items.len(), access).map(Step::Index),
            scalar => Err(Miss::Scalar(scalar.clone())),
        }
    }

    fn may_be_absent(&mut self, access: Access) -> bool {
        match access {
            Access::Insert => true,
            Access::Take => false,
            Access::Read => self.tolerates(Departure::ReadMissingKey),
            Access::Overwrite => self.tolerates(Departure::ReplacedMissingKey),
        }
    }

    fn index(&mut self, token: &str, length: usize, access: Access) -> Result<usize, Miss> {
        if token == "-" && access == Access::Insert {
            return Ok(length);
        }
        let number: i64 = token.parse().map_err(|_| Miss::NotAnIndex { length })?;
        let departure = match number {
            ..0 => Some(Departure::NegativeIndex),
            _ => (number.to_string() != token).then_some(Departure::LooseIndex),
        };
        if departure.is_some_and(|departure| !self.tolerates(departure)) {
            return Err(Miss::NotAnIndex { length });
        }
        let slots = length as i64 + i64::from(access == Access::Insert);
        let index = if number < 0 { number + slots } else { number };
        if (0..slots).contains(&index) { Ok(index as usize) } else { Err(Miss::PastEnd { length }) }
    }

    fn tolerates(&mut self, departure: Departure) -> bool {
        self.departures.push(departure);
        self.dialect == Dialect::Kubernetes
    }
}

/// The path with its list entries named by key, as they stand in `document` now.
pub fn place_of(path: &Path, document: &Value, shape: Shape) -> Place {
    let mut here = document;
    let mut member = Member { shape, ..Member::default() };
    let turns = path.0.iter().map(|step| match step {
        Step::Key(key) => {
            (here, member) = (&here[key], member.shape.member(key).unwrap_or_default());
            Turn::Key(key.clone())
        }
        Step::Index(index) => {
            here = &here[index];
            let turn = Turn::to_item(here, *index, entry_key(&member, here));
            member = Member { shape: member.shape.item(), ..Member::default() };
            turn
        }
    });
    Place(turns.collect())
}
