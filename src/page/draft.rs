//! Work that is kept for the next load, as `{"version": 1, "params": [[name, value], …]}`.

use super::view::View;
use crate::share::Params;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const VERSION: u32 = 1;
/// The parameters that hold what a person types, rather than picks.
const TEXTS: [&str; 11] =
    ["document", "patch", "schema", "original", "modified", "a", "b", "objects", "command", "unsent", "lesson"];

/// Starts the name of what only one tab keeps.
const OWN: &str = "tab.";
/// The draft `lessons` is older than the others, which are `lessons.ID`.
const FIRST_LESSON: &str = "1";

/// Work that a tab keeps beside a view's draft.
#[derive(Clone, Copy)]
pub enum Aside {
    /// Its latest edits to an example or a link.
    Edits,
    /// Its version of the draft, which another tab typed over while it was not on show.
    TypedOver,
}

impl Aside {
    pub const ALL: [Self; 2] = [Self::Edits, Self::TypedOver];

    pub fn name(self, view: View) -> String {
        let word = match self {
            Self::Edits => "edits",
            Self::TypedOver => "draft",
        };
        format!("{OWN}{word}.{}", view.name())
    }
}

/// For a lesson being written. Its id is the parameter `write`.
pub fn written_name(id: &str) -> String {
    if id == FIRST_LESSON { "lessons".into() } else { format!("lessons.{id}") }
}

pub fn written_id(name: &str) -> Option<&str> {
    if name == "lessons" { Some(FIRST_LESSON) } else { name.strip_prefix("lessons.") }
}

/// Whether the two differ in a text that an answer is worked out from.
pub fn has_other_texts(before: &Params, after: &Params) -> bool {
    TEXTS.iter().any(|name| *name != "unsent" && !before.agrees_on(after, &[name]))
}

#[derive(Serialize, Deserialize)]
struct Stored<P> {
    version: u32,
    params: P,
}

pub fn write(params: &Params) -> String {
    serde_json::to_string(&Stored { version: VERSION, params: &params.0 }).unwrap_or_default()
}

/// `None` for a damaged draft, and for one from a later release.
pub fn read(text: &str) -> Option<Params> {
    let stored: Stored<_> = serde_json::from_str(text).ok()?;
    (stored.version == VERSION).then_some(Params(stored.params))
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// A view's name, `lesson.ID` for an answer, `lessons.ID` for a lesson being written, an [`Aside`]'s
    /// name, or the address of an edited link from its `#` on.
    pub name: Rc<str>,
    pub view: View,
    pub params: Rc<Params>,
    /// What the browser holds, as far as this tab knows.
    pub stored: Rc<Params>,
    /// What the browser would not take, if that was the last try.
    pub refused: Option<Rc<Params>>,
    /// The texts that were typed in this tab.
    pub typed: Vec<&'static str>,
}

impl Draft {
    pub fn new(name: Rc<str>, view: View, stored: Rc<Params>) -> Self {
        Self { name, view, params: stored.clone(), stored, refused: None, typed: Vec::new() }
    }

    /// Other tabs never see it.
    pub fn is_link(&self) -> bool {
        self.name.starts_with('#')
    }

    pub fn is_shared(&self) -> bool {
        !self.is_link() && !self.name.starts_with(OWN)
    }

    /// After a reload. `record` pairs the names of drafts with those of the texts that were typed in them.
    pub fn recall_typed(&mut self, record: &Params) {
        self.typed = TEXTS.into_iter().filter(|text| record.get_all(&self.name).any(|typed| typed == *text)).collect();
    }

    pub fn is_stored(&self) -> bool {
        Rc::ptr_eq(&self.params, &self.stored)
    }

    /// Offering megabytes again at each keystroke would not help. A link has more room once its entry is on show.
    pub fn is_due(&self) -> bool {
        let was_refused = self.refused.as_ref().is_some_and(|refused| Rc::ptr_eq(refused, &self.params));
        !self.is_stored() && (!was_refused || self.is_link())
    }

    pub fn edit(&mut self, params: Rc<Params>) {
        self.typed = TEXTS
            .into_iter()
            .filter(|name| self.typed.contains(name) || !self.params.agrees_on(&params, &[name]))
            .collect();
        self.params = params;
    }

    /// Whether another tab has written over a text that was typed in this one.
    pub fn conflicts_with(&self, theirs: &Params) -> bool {
        self.typed
            .iter()
            .any(|name| !theirs.agrees_on(&self.stored, &[name]) && !theirs.agrees_on(&self.params, &[name]))
    }

    /// Takes in what another tab has stored. Edits that this tab has yet to store stay.
    pub fn merge(&mut self, theirs: Rc<Params>) {
        self.params = if self.is_stored() {
            theirs.clone()
        } else {
            Rc::new(theirs.updated(&self.stored.changes_to(&self.params)))
        };
        self.stored = theirs;
    }
}
