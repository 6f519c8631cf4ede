//! A tab's dealings with its browser: the address, and the drafts that it shares with other tabs.

use super::action::Action;
use super::draft::{self, Aside, Draft};
use super::state::State;
use super::view::View;
use crate::share::Params;
use std::rc::Rc;

/// Records which texts of the shared drafts were typed in this tab.
const TYPED: &str = "tab.typed";

/// Any of this may be denied, and then does nothing.
pub trait Browser {
    /// From its `#` on.
    fn address(&self) -> String;
    fn push_address(&self, address: &str);
    /// The names of the drafts that all tabs share.
    fn draft_names(&self) -> Vec<String>;
    /// A name that starts with `#` is an address, whose text belongs to its history entry. One that starts with
    /// `tab.` belongs to this tab.
    fn read(&self, name: &str) -> Option<String>;
    fn write(&self, name: &str, text: &str) -> bool;
    /// The name of the view whose draft was last edited.
    fn last_view(&self) -> Option<String>;
    fn set_last_view(&self, name: &str);
    /// The release of Kubernetes that was last chosen.
    fn release(&self) -> Option<String>;
    fn set_release(&self, version: &str);
}

fn stored(browser: &dyn Browser, name: &str) -> Option<Params> {
    draft::read(&browser.read(name)?)
}

fn arrival(browser: &dyn Browser) -> Action {
    let fragment = browser.address();
    Action::Arrive { edited: stored(browser, &fragment), fragment }
}

/// `opened` is where the numbers of new history entries start. It should differ from one load to the next.
pub fn start(browser: &dyn Browser, opened: u32) -> State {
    let linked = State::default().reduce(Action::Arrive { fragment: browser.address(), edited: None });
    if linked.frame.embedded {
        return linked;
    }
    let mut state = State::default();
    state.opened = opened;
    state.release.preferred = browser.release();
    state.view = browser.last_view().and_then(|name| View::from_name(&name)).unwrap_or_default();
    let typed = stored(browser, TYPED).unwrap_or_default();
    let set_aside = View::ALL.into_iter().flat_map(|view| Aside::ALL.map(|aside| aside.name(view)));
    for name in browser.draft_names().into_iter().chain(set_aside) {
        let Some(params) = stored(browser, &name) else { continue };
        let mut draft = Draft::new(name.as_str().into(), View::from_name(&name).unwrap_or_default(), Rc::new(params));
        draft.recall_typed(&typed);
        state.drafts.push(draft);
    }
    state.reduce(arrival(browser))
}

pub fn act(browser: &dyn Browser, mut state: State, action: Action) -> State {
    if matches!(action, Action::Open(_) | Action::WriteLesson(_)) {
        save(browser, &mut state);
    }
    let opened = state.opened;
    let preferred = state.release.preferred.clone();
    let state = state.reduce(action);
    if state.release.preferred != preferred
        && let Some(version) = &state.release.preferred
    {
        browser.set_release(version);
    }
    enter_new_entry(browser, state, opened)
}

/// The address has changed.
pub fn arrive(browser: &dyn Browser, mut state: State) -> State {
    save(browser, &mut state);
    state.reduce(arrival(browser))
}

/// Another tab has written the draft called `name`.
pub fn hear(browser: &dyn Browser, mut state: State, name: &str) -> State {
    let opened = state.opened;
    if let Some(theirs) = stored(browser, name).filter(|_| !state.frame.embedded) {
        state.share_draft(name, theirs);
    }
    // What has been set aside is now nowhere else.
    let mut state = enter_new_entry(browser, state, opened);
    save(browser, &mut state);
    state
}

fn enter_new_entry(browser: &dyn Browser, mut state: State, opened_before: u32) -> State {
    if state.opened != opened_before {
        browser.push_address(&state.entry_address());
        save(browser, &mut state);
    }
    state
}

/// Stores each draft that has changed, and marks those that the browser will not take.
pub fn save(browser: &dyn Browser, state: &mut State) {
    if state.drafts.iter().any(Draft::is_due) {
        let mut typed = Params::default();
        for draft in state.drafts.iter().filter(|draft| draft.is_shared()) {
            for text in &draft.typed {
                typed.push(&draft.name, *text);
            }
        }
        browser.write(TYPED, &draft::write(&typed));
    }
    for draft in state.drafts.iter_mut().filter(|draft| draft.is_due()) {
        let text = if draft.is_link() {
            draft::write(&Params::of(&[("view", draft.view.name())]).updated(&draft.params))
        } else {
            draft::write(&draft.params)
        };
        draft.refused = (!browser.write(&draft.name, &text)).then(|| draft.params.clone());
        if draft.refused.is_none() {
            draft.stored = draft.params.clone();
        }
        if *draft.name == *draft.view.name() {
            browser.set_last_view(&draft.name);
        }
    }
}
