//! The one state of the page, and how each action changes it.

use super::action::Action;
use super::draft::Draft;
use super::undo::{self, Undo};
use super::view::View;
use crate::share::{self, Params};
use std::cell::Cell;
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct State {
    pub view: View,
    /// Everything that the view shows derives from these.
    pub params: Rc<Params>,
    /// The parameters of the link or lesson that is open. Without one, the user's draft is.
    pub link: Option<Rc<Params>>,
    pub frame: Frame,
    pub notice: Option<Notice>,
    /// Rises when the page goes somewhere else, and with each edit.
    pub visit: u32,
    pub edits: u32,
    /// The address names a lesson, and is to be followed again once the lessons have been loaded.
    pub awaits_lessons: bool,
    /// The name of the draft that edits go to. An embed has none.
    pub(super) draft: Option<Rc<str>>,
    /// They are kept here too, so that moving about loses nothing where storage is denied or full.
    pub(super) drafts: Vec<Draft>,
    /// The number of the last history entry that the page made itself.
    pub(super) opened: u32,
    /// What an embed showed before it opened another view.
    left: Option<Rc<State>>,
}

/// How the page is shown. None of it goes into a shared link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub embedded: bool,
    pub readonly: bool,
}

const FRAME_PARAMS: [&str; 5] = ["view", "embed", "readonly", "theme", "opened"];

const NOT_A_LINK: &str = "This address was copied from the address bar, which does not hold the texts, so you are \
    looking at the example. Ask for a link made with the Share button.";
const ADOPTED: &str = "Another tab has changed this draft.";
const FORKED: &str =
    "Another tab has changed this draft. This tab keeps its own version, and “My draft” leads to the other.";

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Problem(String),
    Remark(&'static str),
    Replaced(Undo),
}

/// Gives a link the inputs of its lesson.
pub type ExpandLesson = fn(&Params) -> Result<Params, String>;

thread_local! {
    /// Empty until the lessons, which the opening page does not hold, have been loaded.
    pub static EXPAND_LESSON: Cell<Option<ExpandLesson>> = const { Cell::new(LINKED_LESSONS) };
}

#[cfg(test)]
const LINKED_LESSONS: Option<ExpandLesson> = Some(super::lessons::expand);
#[cfg(not(test))]
const LINKED_LESSONS: Option<ExpandLesson> = None;

pub fn is_lesson(params: &Params) -> bool {
    params.filled("example").or(params.filled("source")).is_some()
}

impl State {
    /// What a link to this state holds.
    pub fn shared(&self) -> Params {
        Params::of(&[("view", self.view.name())]).updated(&self.params)
    }

    /// The views with text that the browser would not store.
    pub fn unstored(&self) -> impl Iterator<Item = View> {
        View::ALL
            .into_iter()
            .filter(|view| self.drafts.iter().any(|draft| draft.refused.is_some() && draft.view == *view))
    }

    pub fn reduce(mut self, action: Action) -> Self {
        match action {
            Action::Arrive { fragment, edited } => self.arrive(&fragment, edited),
            Action::Open(params) => {
                if self.frame.embedded {
                    self.left = Some(self.left.take().unwrap_or_else(|| Rc::new(self.clone())));
                }
                self.open(&params, "");
                self.move_to_new_entry();
            }
            Action::Update(changes) => self.edit(Rc::new(self.params.updated(&changes))),
            Action::Rewrite { changes, message } => self.replace(Rc::new(self.params.updated(&changes)), message),
            Action::Reset => match (self.left.take(), self.link.clone()) {
                (Some(left), _) => self = Self { visit: self.visit + 1, ..Rc::unwrap_or_clone(left) },
                (None, Some(link)) => self.replace(link, "Reset to how it opened.".into()),
                (None, None) => self.replace(Rc::new(self.view.example()), "Reset to the example.".into()),
            },
            Action::Undo => {
                if let Some(Notice::Replaced(undo)) = self.notice.take_if(|it| matches!(it, Notice::Replaced(_))) {
                    let before = self.params.clone();
                    self.edit(Rc::new(before.updated(&undo.changes)));
                    let changes = self.params.changes_to(&before);
                    self.notice = Some(Notice::Replaced(Undo { changes, is_undone: !undo.is_undone, ..undo }));
                }
            }
            Action::Report(message) => self.notice = Some(Notice::Problem(message)),
            Action::Dismiss => self.notice = None,
        }
        self
    }

    fn arrive(&mut self, fragment: &str, edited: Option<Params>) {
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        let (mut params, mut problem) = match share::read(fragment) {
            Ok(params) => {
                let problem = share::misread(&params);
                (params, problem)
            }
            // How to show the page can still be read off the plain parameters of a damaged link.
            Err(problem) => {
                let plain = fragment.split(['#', '&']).filter(|pair| matches!(*pair, "embed=1" | "readonly=1"));
                (share::read(&plain.collect::<Vec<_>>().join("&")).unwrap_or_default(), Some(problem.message))
            }
        };
        let address = format!("#{fragment}");
        self.drafts.retain(|draft| !(draft.is_link() && draft.is_stored()));
        let unstored = self.drafts.iter().find(|draft| *draft.name == address);
        let edited = unstored.map(|draft| draft.params.updated(&Params::of(&[("view", draft.view.name())]))).or(edited);
        let is_opened = params.get("opened").is_some();
        if is_opened && edited.is_none() {
            problem = Some(NOT_A_LINK.into());
        }
        if let Some(edited) = edited.as_ref().filter(|_| is_opened) {
            params = params.updated(edited);
        }
        self.frame = Frame { embedded: params.flag("embed"), readonly: params.flag("readonly") };
        self.left = None;
        self.awaits_lessons = EXPAND_LESSON.get().is_none() && is_lesson(&params);
        if self.awaits_lessons {
            (self.params, self.draft, self.notice) = (Rc::default(), None, None);
            return;
        }
        self.open(&params, &address);
        self.notice = problem.map(Notice::Problem).or(self.notice.take());
        if let Some(edited) = edited.filter(|_| !self.frame.embedded) {
            self.view = View::from_name(edited.text("view")).unwrap_or(self.view);
            self.params = Rc::new(edited.without(&FRAME_PARAMS));
            self.link.get_or_insert_with(|| self.params.clone());
            self.draft = Some(address.into());
        }
    }

    fn open(&mut self, params: &Params, address: &str) {
        self.visit += 1;
        self.notice = None;
        let is_bare = params.get("opened").is_none() && !self.frame.embedded;
        let lesson = match &params.without(&FRAME_PARAMS).0[..] {
            [(name, id)] if name == "example" && is_bare => Some(format!("lesson.{id}")),
            _ => None,
        };
        let params = &EXPAND_LESSON.get().map_or_else(|| Ok(params.clone()), |expand| expand(params)).unwrap_or_else(
            |problem| {
                self.notice = Some(Notice::Problem(problem));
                Params::of(&[("view", View::Lessons.name())])
            },
        );
        self.view = View::from_name(params.text("view")).or(View::implied_by(params)).unwrap_or(self.view);
        let content = params.without(&FRAME_PARAMS);
        // A search of the gallery lasts only as long as its history entry. Its draft is a lesson being written.
        let is_draft = content.0.is_empty() && is_bare && self.view != View::Lessons;
        self.params = Rc::new(match self.view {
            view if is_draft => view.example(),
            view if view.has_texts(&content) => content,
            view => view.example_under(&content),
        });
        let written = self.drafts.iter().find(|draft| self.view == View::Lessons && *draft.name == *self.view.name());
        if let Some(written) = written.filter(|_| is_bare && self.params.0.is_empty()) {
            self.params = written.params.clone();
        }
        self.link = (!is_draft).then(|| self.params.clone());
        let lesson = lesson.filter(|_| self.notice.is_none());
        let name = if is_draft { self.view.name() } else { lesson.as_deref().unwrap_or(address) };
        self.draft = (!self.frame.embedded).then(|| name.into());
        if let Some(draft) = self.drafts.iter_mut().find(|draft| *draft.name == *name && is_bare) {
            draft.view = self.view;
            self.params = draft.params.clone();
        }
    }

    /// What is on show becomes a link of its own, which only this tab's history holds.
    fn move_to_new_entry(&mut self) {
        self.link.get_or_insert_with(|| self.params.clone());
        if !self.frame.embedded {
            self.opened = self.opened.wrapping_add(1);
            let address: Rc<str> = format!("#view={}&opened={}", self.view.name(), self.opened).into();
            let mut draft = Draft::new(address.clone(), self.view, Rc::default());
            draft.edit(self.params.clone());
            self.drafts.push(draft);
            self.draft = Some(address);
        }
    }

    /// Another tab has stored `theirs` as the draft called `name`.
    pub(super) fn share_draft(&mut self, name: &str, theirs: Params) {
        let (theirs, is_on_show) = (Rc::new(theirs), self.draft.as_deref() == Some(name));
        let view = View::from_name(name).unwrap_or(self.view);
        let draft = draft_called(&mut self.drafts, name, view, &theirs);
        let is_forked = is_on_show && draft.conflicts_with(&theirs);
        if is_forked {
            *draft = Draft::new(name.into(), view, theirs);
            self.move_to_new_entry();
            self.notice = Some(Notice::Remark(FORKED));
            return;
        }
        draft.merge(theirs);
        if is_on_show {
            if undo::is_work(&self.params, &draft.params) {
                self.notice = Some(Notice::Remark(ADOPTED));
            }
            self.params = draft.params.clone();
        }
    }

    fn edit(&mut self, params: Rc<Params>) {
        self.edits += 1;
        if self.notice.is_some() && undo::is_work(&self.params, &params) {
            self.notice = None;
        }
        if let Some(name) = &self.draft {
            draft_called(&mut self.drafts, name, self.view, &self.params).edit(params.clone());
            if self.view == View::Lessons && !params.agrees_on(&self.params, &["lesson"]) {
                let written = Params::of(&[("lesson", params.text("lesson"))]);
                draft_called(&mut self.drafts, self.view.name(), self.view, &Rc::default()).edit(Rc::new(written));
            }
        }
        self.params = params;
    }

    fn replace(&mut self, params: Rc<Params>, message: String) {
        let changes = params.changes_to(&self.params);
        // A second Reset must not throw away the way back from the first.
        if !changes.0.is_empty() {
            self.edit(params);
            self.notice = Some(Notice::Replaced(Undo { message, changes, is_undone: false }));
        }
    }
}

fn draft_called<'a>(drafts: &'a mut Vec<Draft>, name: &str, view: View, stored: &Rc<Params>) -> &'a mut Draft {
    let index = drafts.iter().position(|draft| *draft.name == *name).unwrap_or_else(|| {
        drafts.push(Draft::new(name.into(), view, stored.clone()));
        drafts.len() - 1
    });
    &mut drafts[index]
}
