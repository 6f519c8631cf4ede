//! A browser in memory: tabs with a history each, and the storage that they share.

use crate::page::action::Action;
use crate::page::state::State;
use crate::page::tabs::{self, Browser};
use crate::page::view::View;
use crate::share::Params;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Storage refuses a longer text.
pub const QUOTA: usize = 200_000;

#[derive(Default)]
pub struct Storage {
    pub drafts: BTreeMap<String, String>,
    last_view: Option<String>,
    release: Option<String>,
    /// The names written, each with its writer's number.
    writes: Vec<(usize, String)>,
}

#[derive(Default)]
struct Window {
    number: usize,
    storage: Rc<RefCell<Storage>>,
    /// The last one is on show.
    history: RefCell<Vec<(String, Option<String>)>>,
    forward: RefCell<Vec<(String, Option<String>)>>,
    left: RefCell<BTreeMap<String, String>>,
    session: RefCell<BTreeMap<String, String>>,
}

impl Browser for Window {
    fn address(&self) -> String {
        self.history.borrow().last().unwrap().0.clone()
    }

    fn push_address(&self, address: &str) {
        self.history.borrow_mut().push((address.into(), None));
        self.forward.take();
    }

    fn draft_names(&self) -> Vec<String> {
        self.storage.borrow().drafts.keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        if name.starts_with("tab.") {
            return self.session.borrow().get(name).cloned();
        }
        if !name.starts_with('#') {
            return self.storage.borrow().drafts.get(name).cloned();
        }
        let left = self.left.borrow_mut().remove(name);
        left.iter().for_each(|text| _ = self.write(name, text));
        self.history.borrow().last().unwrap().1.clone()
    }

    fn write(&self, name: &str, text: &str) -> bool {
        if name == self.address() {
            self.history.borrow_mut().last_mut().unwrap().1 = Some(text.into());
        } else if text.len() > QUOTA {
            return false;
        } else if name.starts_with("tab.") {
            self.session.borrow_mut().insert(name.into(), text.into());
        } else if name.starts_with('#') {
            self.left.borrow_mut().insert(name.into(), text.into());
        } else {
            let mut storage = self.storage.borrow_mut();
            storage.drafts.insert(name.into(), text.into());
            storage.writes.push((self.number, name.into()));
        }
        true
    }

    fn last_view(&self) -> Option<String> {
        self.storage.borrow().last_view.clone()
    }

    fn set_last_view(&self, name: &str) {
        self.storage.borrow_mut().last_view = Some(name.into());
    }

    fn release(&self) -> Option<String> {
        self.storage.borrow().release.clone()
    }

    fn set_release(&self, version: &str) {
        self.storage.borrow_mut().release = Some(version.into());
    }
}

pub struct Tab {
    window: Window,
    pub state: State,
    /// How many of the storage's writes it has heard of.
    heard: usize,
}

impl Tab {
    pub fn open(storage: &Rc<RefCell<Storage>>, number: usize, address: &str) -> Self {
        let window = Window { number, storage: storage.clone(), ..Window::default() };
        window.push_address(address);
        let mut tab = Self { window, state: State::default(), heard: 0 };
        tab.reload();
        tab
    }

    pub fn text(&self, name: &str) -> &str {
        self.state.params.text(name)
    }

    fn change(&mut self, change: impl FnOnce(&Window, State) -> State) {
        self.state = change(&self.window, std::mem::take(&mut self.state));
    }

    pub fn act(&mut self, action: Action) {
        self.change(|window, state| tabs::act(window, state, action));
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.act(Action::Update(Params::of(&[(name, value)])));
    }

    pub fn save(&mut self) {
        tabs::save(&self.window, &mut self.state);
    }

    pub fn reload(&mut self) {
        self.save();
        self.heard = self.window.storage.borrow().writes.len();
        self.state = tabs::start(&self.window, self.state.opened + 1 + 1_000_000 * self.window.number as u32);
    }

    pub fn follow(&mut self, address: &str) {
        self.save();
        if address != self.window.address() {
            self.window.push_address(address);
            self.change(|window, state| tabs::arrive(window, state));
        }
    }

    /// A click on the view's name in the header.
    pub fn go_to(&mut self, view: View) {
        match self.state.resumed(view).cloned() {
            Some(work) => self.act(Action::Open(Params::clone(&work))),
            None => self.follow(&format!("#view={}", view.name())),
        }
    }

    /// As in a browser, the entry is left before the page hears of it. False if there is none to go to.
    pub fn go(&mut self, is_back: bool) -> bool {
        let Window { history, forward, .. } = &self.window;
        let (from, to, kept) = if is_back { (history, forward, 1) } else { (forward, history, 0) };
        let can_go = from.borrow().len() > kept;
        if can_go {
            to.borrow_mut().extend(from.borrow_mut().pop());
            self.change(|window, state| tabs::arrive(window, state));
        }
        can_go
    }

    pub fn hear(&mut self) {
        let writes = self.window.storage.borrow().writes[self.heard..].to_vec();
        self.heard += writes.len();
        for (writer, name) in writes {
            if writer != self.window.number {
                self.change(|window, state| tabs::hear(window, state, &name));
            }
        }
    }
}
