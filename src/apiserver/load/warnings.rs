//! What is worth saying about a paste at once, by topic.

use crate::apiserver::store::Key;

/// The page folds all but the first few, for a click to open.
const SHOWN_PER_TOPIC: usize = if cfg!(feature = "ui") { 50 } else { 5 };

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub key: Option<Key>,
    pub message: String,
    /// Whether a real cluster would do something unwelcome, as opposed to kubedry having assumed something.
    pub bites: bool,
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    StaleUid,
    Misplaced,
    Unresolvable,
    Cycle,
    UnknownKind,
    MadeUp,
    NotRun,
    Assumed,
    Placed,
    Linked,
    Repeated,
    Refused,
}

#[derive(Default)]
pub struct Warnings {
    by_topic: [OfOneTopic; Topic::Refused as usize + 1],
}

#[derive(Default)]
struct OfOneTopic {
    shown: Vec<Warning>,
    /// How many more there are.
    hidden: usize,
}

impl Warnings {
    pub fn add(&mut self, topic: Topic, key: Option<Key>, message: impl FnOnce() -> String) {
        let warnings = &mut self.by_topic[topic as usize];
        if warnings.shown.len() < SHOWN_PER_TOPIC {
            warnings.shown.push(Warning { key, message: message(), bites: topic <= Topic::UnknownKind });
        } else {
            warnings.hidden += 1;
        }
    }

    pub fn finish(self) -> Vec<Warning> {
        let mut all = Vec::new();
        for OfOneTopic { mut shown, hidden } in self.by_topic {
            if hidden > 0
                && let Some(last) = shown.last_mut()
            {
                last.message += &format!(" There are {hidden} more like this.");
            }
            all.append(&mut shown);
        }
        all
    }
}
