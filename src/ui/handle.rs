//! The page's one state, and the handle on it that every view is given.

use super::browser::{self, ThisTab};
use crate::page::action::Action;
use crate::page::state::State;
use crate::page::tabs;
use crate::page::work::LARGE_INPUT_BYTES;
use crate::share::Params;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use yew::prelude::*;

/// An edit is painted before it is stored.
const FRAME_MS: u32 = 20;
/// Storing megabytes takes many frames, so it waits for a pause in typing or stepping.
const PAUSE_MS: u32 = 1000;

// The state is kept outside Yew, which draws when it sees fit: a page that is being left must store its work at once.
thread_local! {
    static STATE: RefCell<Rc<State>> = RefCell::default();
    static REDRAW: RefCell<Option<UseForceUpdateHandle>> = const { RefCell::new(None) };
}

/// Changes the state, and draws nothing.
pub fn change(change: impl FnOnce(State) -> State) {
    STATE.set(Rc::new(change(Rc::unwrap_or_clone(STATE.take()))));
}

pub fn redraw() {
    REDRAW.with_borrow(Clone::clone).iter().for_each(UseForceUpdateHandle::force_update);
}

fn act(action: Action) {
    change(|state| tabs::act(&ThisTab, state, action));
    browser::save_after(if Page::now().params.bytes() > LARGE_INPUT_BYTES { PAUSE_MS } else { FRAME_MS });
    redraw();
}

/// For the root component, which is then drawn again at each change.
#[hook]
pub fn use_page() -> Page {
    REDRAW.set(Some(use_force_update()));
    Page::now()
}

#[derive(Clone)]
pub struct Page(Rc<State>);

#[derive(PartialEq, Properties)]
pub struct ViewProps {
    pub page: Page,
}

/// Comparing megabytes of text to spare one render would not pay.
impl PartialEq for Page {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Deref for Page {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl Page {
    pub fn now() -> Self {
        Self(STATE.with_borrow(Rc::clone))
    }

    pub fn act(&self, action: Action) {
        act(action);
    }

    /// A callback that turns its event into an action.
    pub fn on<E: 'static>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        Callback::from(move |event| act(action(event)))
    }

    /// As [`Self::on`], given the parameters as they are at the event. They may be newer than those last drawn.
    pub fn derive<E: 'static>(&self, action: impl Fn(&Params, E) -> Action + 'static) -> Callback<E> {
        self.on(move |event| action(&Self::now().params, event))
    }

    /// As [`Self::derive`], for a plain update.
    pub fn edit<E: 'static>(&self, changes: impl Fn(&Params, E) -> Params + 'static) -> Callback<E> {
        self.derive(move |params, event| Action::Update(changes(params, event)))
    }

    /// A callback that sets the parameter `name` to its value.
    pub fn setter(&self, name: &'static str) -> Callback<String> {
        self.on(move |value| Action::Update(Params(vec![(name.into(), value)])))
    }

    /// For a button that sets the parameter `name` to `value`.
    pub fn set_on_click(&self, name: &'static str, value: impl Into<String>) -> Callback<MouseEvent> {
        let value = value.into();
        self.setter(name).reform(move |_| value.clone())
    }

    /// Goes to another view as a link would, so that Back returns and no draft is touched.
    pub fn open(&self, params: Params) {
        act(Action::Open(params));
    }
}
