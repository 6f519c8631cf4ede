//! What every view is given: the state, and one way to act on it.

use super::browser;
use crate::page::state::{Action, State};
use crate::share::Params;
use std::ops::Deref;
use std::rc::Rc;
use yew::prelude::*;

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::new(Rc::unwrap_or_clone(self).reduce(action))
    }
}

#[derive(Clone)]
pub struct Page(pub UseReducerHandle<State>);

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
    /// A callback that turns its event into an action.
    pub fn on<E: 'static>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatcher = self.0.dispatcher();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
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
        if !self.frame.embedded {
            browser::push_entry(&params);
        }
        self.0.dispatch(Action::Open(params));
    }
}
