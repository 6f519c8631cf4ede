//! The one state of the page, and the actions that change it.

use super::view::View;
use super::{lessons, patch};
use crate::share::{self, Params};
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
    /// Rises when the page goes somewhere else, and with each edit. What is derived or stored hangs on them.
    pub visit: u32,
    pub edits: u32,
    /// By view. They are kept here too, so that changing views loses nothing where storage is denied.
    drafts: [Option<Rc<Params>>; View::ALL.len()],
}

/// How the page is shown. None of it goes into a shared link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub embedded: bool,
    pub readonly: bool,
}

const FRAME_PARAMS: [&str; 5] = ["view", "embed", "readonly", "theme", "opened"];

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Problem(String),
    /// The parameters were replaced, and `other` is what they were. After an undo it is what they had become.
    Replaced {
        message: String,
        other: Rc<Params>,
        undone: bool,
    },
}

pub enum Action {
    /// The address changed. `edited` is what the user had made of this history entry.
    Arrive {
        fragment: String,
        edited: Option<Params>,
    },
    /// Shows these parameters, `view` among them, as if they were a link.
    Open(Params),
    Update(Params),
    /// An update that the user did not type, and can undo.
    Rewrite {
        changes: Params,
        message: String,
    },
    /// Text was pasted into the patch editor. It may be a whole kubectl command.
    PastePatch(String),
    Reset,
    Undo,
    Report(String),
    Dismiss,
}

impl State {
    pub fn new(last_view: View, stored_draft: &dyn Fn(View) -> Option<Params>) -> Self {
        Self { view: last_view, drafts: View::ALL.map(|view| stored_draft(view).map(Rc::new)), ..Self::default() }
    }

    /// What a link to this state holds.
    pub fn shared(&self) -> Params {
        Params::of(&[("view", self.view.name())]).updated(&self.params)
    }

    pub fn reduce(mut self, action: Action) -> Self {
        match action {
            Action::Arrive { fragment, edited } => self.arrive(&fragment, edited),
            Action::Open(params) => self.open(&params),
            Action::Update(changes) => self.edit(Rc::new(self.params.updated(&changes))),
            Action::Rewrite { changes, message } => self.replace(Rc::new(self.params.updated(&changes)), message),
            Action::PastePatch(text) => self.edit(Rc::new(self.params.updated(&patch::pasted(&text)))),
            Action::Reset => match self.link.clone() {
                Some(link) => self.replace(link, "Reset to how it opened.".into()),
                None => self.replace(Rc::new(self.view.example()), "Reset to the example.".into()),
            },
            Action::Undo => {
                if let Some(Notice::Replaced { message, other, undone }) = self.notice.take() {
                    self.notice = Some(Notice::Replaced { message, other: self.params.clone(), undone: !undone });
                    self.edit(other);
                }
            }
            Action::Report(message) => self.notice = Some(Notice::Problem(message)),
            Action::Dismiss => self.notice = None,
        }
        self
    }

    fn arrive(&mut self, fragment: &str, edited: Option<Params>) {
        let (params, problem) = match share::read(fragment) {
            Ok(params) => (params, None),
            // How to show the page can still be read off the plain parameters of a damaged link.
            Err(problem) => {
                let plain = fragment.split(['#', '&']).filter(|pair| matches!(*pair, "embed=1" | "readonly=1"));
                (share::read(&plain.collect::<Vec<_>>().join("&")).unwrap_or_default(), Some(problem))
            }
        };
        self.frame = Frame { embedded: params.flag("embed"), readonly: params.flag("readonly") };
        self.open(&params);
        if let Some(problem) = problem {
            self.notice = Some(Notice::Problem(problem.message));
        }
        if let Some(edited) = edited {
            self.view = View::from_name(edited.text("view")).unwrap_or(self.view);
            self.params = Rc::new(edited.without(&FRAME_PARAMS));
            self.link.get_or_insert_with(|| self.params.clone());
        }
    }

    fn open(&mut self, params: &Params) {
        self.visit += 1;
        self.notice = None;
        let params = &lessons::expand(params).unwrap_or_else(|problem| {
            self.notice = Some(Notice::Problem(problem));
            Params::of(&[("view", View::Lessons.name())])
        });
        let named = params.get("view");
        if let Some(name) = named.filter(|name| View::from_name(name).is_none()) {
            self.notice = Some(Notice::Problem(format!("The link asks for the view `{name}`, which does not exist.")));
        }
        self.view = named.and_then(View::from_name).or(View::implied_by(params)).unwrap_or(self.view);
        let content = params.without(&FRAME_PARAMS);
        // The gallery has no draft: a search lasts only as long as its history entry.
        if content.0.is_empty() && !self.frame.embedded && self.view != View::Lessons {
            self.link = None;
            self.params = self.drafts[self.view as usize].clone().unwrap_or_else(|| Rc::new(self.view.example()));
        } else {
            let has_texts = self.view.has_texts(&content);
            self.params = Rc::new(if has_texts { content } else { self.view.example().updated(&content) });
            self.link = Some(self.params.clone());
        }
    }

    fn edit(&mut self, params: Rc<Params>) {
        self.edits += 1;
        if self.link.is_none() {
            self.drafts[self.view as usize] = Some(params.clone());
        }
        self.params = params;
    }

    fn replace(&mut self, params: Rc<Params>, message: String) {
        // A second Reset must not throw away the way back from the first.
        if params != self.params {
            self.notice = Some(Notice::Replaced { message, other: self.params.clone(), undone: false });
            self.edit(params);
        }
    }
}
