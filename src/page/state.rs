//! The one state of the page, and how each action changes it.

use super::action::Action;
use super::draft::{self, Aside, Draft};
use super::release::{self, Choice};
use super::undo::{self, OUTDATED, Undo};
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
    pub release: Choice,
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
const SET_ASIDE: &str = "Another tab has typed over one of your drafts. “My edits” in that view has your version.";
const COPIED: &str = "Another tab has changed a lesson that you wrote here. Both versions are now among your lessons.";
/// Marks work that is set aside as what was last on show in its view.
const WAS_ON_SHOW: &str = "opened";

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
        let dropped: &[&str] = if self.params.flag(OUTDATED) { &["title", "note", OUTDATED] } else { &[] };
        release::pinned(Params::of(&[("view", self.view.name())]).updated(&self.params).without(dropped))
    }

    /// The views with text that the browser would not store.
    pub fn unstored(&self) -> impl Iterator<Item = View> {
        let is_unstored = |draft: &Draft| draft.refused.is_some() && (draft.is_shared() || draft.is_link());
        View::ALL
            .into_iter()
            .filter(move |view| self.drafts.iter().any(|draft| draft.view == *view && is_unstored(draft)))
    }

    fn aside(&self, aside: Aside, view: View) -> Option<&Rc<Params>> {
        let name = aside.name(view);
        self.drafts.iter().find(|draft| *draft.name == name && !draft.params.0.is_empty()).map(|draft| &draft.params)
    }

    /// This tab's work in a view beside the draft. What no history entry holds comes first.
    pub fn set_aside(&self, view: View) -> Option<&Rc<Params>> {
        self.aside(Aside::TypedOver, view).or(self.aside(Aside::Edits, view))
    }

    /// What a return to another view should show, if not its draft.
    pub fn resumed(&self, view: View) -> Option<&Rc<Params>> {
        let mut works = Aside::ALL.into_iter().filter_map(|aside| self.aside(aside, view));
        works.find(|work| view != self.view && work.flag(WAS_ON_SHOW))
    }

    /// The id and the file of each lesson that the user is writing.
    pub fn own_lessons(&self) -> impl Iterator<Item = (&str, &str)> {
        self.drafts.iter().filter_map(|draft| Some((draft::written_id(&draft.name)?, draft.params.filled("lesson")?)))
    }

    /// For a history entry that the page has just made.
    pub(super) fn entry_address(&self) -> String {
        let name = self.draft.as_deref().unwrap_or_default();
        draft::written_id(name).map_or(name.into(), |id| format!("#view=lessons&write={id}"))
    }

    pub fn reduce(mut self, action: Action) -> Self {
        match action {
            Action::Arrive { fragment, edited } => {
                self.arrive(&fragment, edited);
                self.note_what_is_on_show();
            }
            Action::Open(params) => {
                if self.frame.embedded {
                    self.left = Some(self.left.take().unwrap_or_else(|| Rc::new(self.clone())));
                }
                let params = if is_lesson(&params) { params } else { release::carried_over(&self.params, params) };
                self.open(&params, "");
                self.move_to_new_entry();
                self.note_what_is_on_show();
            }
            Action::WriteLesson(file) => {
                let id = self.add_lesson(&file);
                self.open(&Params::of(&[("view", View::Lessons.name()), ("write", &id)]), "");
                self.opened = self.opened.wrapping_add(1);
            }
            Action::Update(changes) => self.edit(self.changed(&changes)),
            Action::Rewrite { changes, message } => self.replace(self.changed(&changes), message),
            Action::ChooseRelease(version) => {
                self.edit(self.changed(&Params::of(&[(release::PARAMETER, &version)])));
                self.release.preferred = Some(version);
            }
            Action::FollowRelease(version) => {
                if self.release.follows(&version, &self.params) {
                    self.params = self.changed(&Params::of(&[(release::PARAMETER, &version)]));
                    if self.link.is_none() {
                        self.release.preferred = Some(version);
                    }
                }
            }
            Action::Reset => match (self.left.take(), self.link.clone()) {
                (Some(left), _) => self = Self { visit: self.visit + 1, ..Rc::unwrap_or_clone(left) },
                (None, Some(link)) => self.replace(link, "Reset to how it opened.".into()),
                (None, None) => self.replace(self.as_preferred(&self.view.example()), "Reset to the example.".into()),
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
        if View::implied_by(&params).is_some() && !is_lesson(&params) && !is_opened {
            params = release::pinned(params);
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
        self.release.note_opening();
        let is_bare = params.get("opened").is_none() && !self.frame.embedded;
        let lesson = match &params.without(&FRAME_PARAMS).0[..] {
            [(name, id)] if name == "example" && is_bare => Some(format!("lesson.{id}")),
            [(name, id)] if name == "write" && is_bare && params.text("view") == View::Lessons.name() => {
                Some(draft::written_name(id))
            }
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
        // A search of the gallery lasts only as long as its history entry.
        let is_draft = content.0.is_empty() && is_bare && self.view != View::Lessons;
        self.params = Rc::new(match self.view {
            view if is_draft => view.example(),
            view if view.has_texts(&content) => content,
            view => view.example_under(&content),
        });
        self.link = (!is_draft).then(|| self.params.clone());
        let lesson = lesson.filter(|_| self.notice.is_none());
        let name = if is_draft { self.view.name() } else { lesson.as_deref().unwrap_or(address) };
        self.draft = (!self.frame.embedded).then(|| name.into());
        if let Some(draft) = self.drafts.iter_mut().find(|draft| *draft.name == *name && is_bare) {
            draft.view = self.view;
            self.params = draft.params.clone();
        }
        if let Some(id) = draft::written_id(name) {
            self.params = Rc::new(Params::clone(&self.params).with("write", id));
        }
        if is_draft && self.release.preferred.is_some() {
            self.params = self.as_preferred(&self.params);
        }
    }

    fn as_preferred(&self, params: &Params) -> Rc<Params> {
        let preferred = self.release.preferred.as_deref().unwrap_or_default();
        Rc::new(params.updated(&Params::of(&[(release::PARAMETER, preferred)])))
    }

    /// Gives its id.
    fn add_lesson(&mut self, file: &str) -> String {
        let is_taken = |id: &str| self.drafts.iter().any(|draft| draft::written_id(&draft.name) == Some(id));
        let mut ids = (1..).map(|count| self.opened.wrapping_add(count).to_string());
        let id = ids.find(|id| !is_taken(id)).unwrap_or_default();
        let params = Rc::new(Params::of(&[("write", &id), ("lesson", file)]));
        draft_called(&mut self.drafts, &draft::written_name(&id), View::Lessons, &Rc::default()).edit(params);
        id
    }

    fn put_aside(&mut self, aside: Aside, view: View, work: &Params, was_on_show: bool) {
        let marks = Params::of(&[("view", view.name()), (WAS_ON_SHOW, if was_on_show { "1" } else { "" })]);
        *self.aside_mut(aside, view) = Rc::new(work.updated(&marks));
    }

    fn aside_mut(&mut self, aside: Aside, view: View) -> &mut Rc<Params> {
        &mut draft_called(&mut self.drafts, &aside.name(view), view, &Rc::default()).params
    }

    fn note_what_is_on_show(&mut self) {
        for aside in Aside::ALL {
            let Some(work) = self.aside(aside, self.view).cloned() else { continue };
            if self.link.is_some() && !undo::is_work(&work.without(&FRAME_PARAMS), &self.params) {
                // Once it has been opened, it is an edited link like any other.
                *self.aside_mut(aside, self.view) = Rc::default();
                self.put_aside(Aside::Edits, self.view, &work, true);
            } else if work.flag(WAS_ON_SHOW) {
                self.put_aside(aside, self.view, &work, false);
            }
        }
    }

    /// What is on show becomes a link of its own, which only this tab's history holds.
    fn move_to_new_entry(&mut self) {
        self.link.get_or_insert_with(|| self.params.clone());
        if !self.frame.embedded {
            self.opened = self.opened.wrapping_add(1);
            let address: Rc<str> = format!("#view={}&opened={}", self.view.name(), self.opened).into();
            let mut draft = Draft::new(address.clone(), self.view, Rc::default());
            draft.params = self.params.clone();
            self.drafts.push(draft);
            self.draft = Some(address);
        }
    }

    /// Another tab has stored `theirs` as the draft called `name`.
    pub(super) fn share_draft(&mut self, name: &str, theirs: Params) {
        let (theirs, is_on_show) = (Rc::new(theirs), self.draft.as_deref() == Some(name));
        let view = View::from_name(name.split('.').next().unwrap_or(name)).unwrap_or(self.view);
        let draft = draft_called(&mut self.drafts, name, view, &theirs);
        if draft.conflicts_with(&theirs) {
            let ours = std::mem::replace(draft, Draft::new(name.into(), view, theirs)).params;
            return self.keep_own_version(name, &ours, is_on_show);
        }
        draft.merge(theirs);
        if is_on_show {
            if undo::is_work(&self.params, &draft.params) {
                self.notice = Some(Notice::Remark(ADOPTED));
            }
            self.params = draft.params.clone();
        }
    }

    /// Another tab has typed over `ours` in the draft called `name`.
    fn keep_own_version(&mut self, name: &str, ours: &Params, is_on_show: bool) {
        let remark = if draft::written_id(name).is_some() {
            if is_on_show {
                *self = std::mem::take(self).reduce(Action::WriteLesson(ours.text("lesson").into()));
            } else {
                self.add_lesson(ours.text("lesson"));
            }
            COPIED
        } else if is_on_show {
            self.move_to_new_entry();
            self.put_aside(Aside::Edits, self.view, ours, true);
            FORKED
        } else if let Some(view) = View::from_name(name).or(View::implied_by(ours)) {
            self.put_aside(Aside::TypedOver, view, ours, view != self.view);
            SET_ASIDE
        } else {
            return;
        };
        self.notice = Some(Notice::Remark(remark));
    }

    fn changed(&self, changes: &Params) -> Rc<Params> {
        let params = self.params.updated(changes);
        let has_words = params.get("title").or(params.get("note")).is_some();
        let is_outdated = has_words && draft::has_other_texts(&self.params, &params);
        Rc::new(if is_outdated { params.with(OUTDATED, "1") } else { params })
    }

    fn edit(&mut self, params: Rc<Params>) {
        self.edits += 1;
        let is_work = undo::is_work(&self.params, &params);
        if is_work {
            self.notice = None;
        }
        if !self.params.agrees_on(&params, &[release::PARAMETER]) {
            self.release.note_choice();
        } else if !self.params.agrees_on(&params, &["document", "objects"]) {
            self.release.note_new_texts();
        }
        if let Some(name) = self.draft.clone() {
            let draft = draft_called(&mut self.drafts, &name, self.view, &self.params);
            draft.edit(params.clone());
            let is_typed = !draft.typed.is_empty();
            let is_aside = self.aside(Aside::Edits, self.view).is_some_and(|work| work.flag(WAS_ON_SHOW));
            if name.starts_with('#') && self.view != View::Lessons && (is_typed || is_aside) {
                self.put_aside(Aside::Edits, self.view, &params, true);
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
