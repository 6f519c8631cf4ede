//! The scene on show. While the worker is busy, or the text cannot be read, it is an earlier one.

use crate::page::delete::{Look, Scene};
use crate::report::Problem;
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::hooks::{LastGood, Same, use_last_good};
use gloo::timers::callback::Timeout;
use std::rc::Rc;
use yew::prelude::*;

/// Slow details wait for this long a pause in typing or stepping.
const PAUSE_MS: u32 = 400;

pub struct Showing {
    /// The newest scene, and the parameters that it is for.
    pub good: Option<(Rc<Scene>, Rc<Params>)>,
    /// Whether it is for the text that the editor holds.
    pub is_current: bool,
    pub problem: Option<Problem>,
}

#[hook]
pub fn use_showing(page: &Page) -> Showing {
    // Typing in the command box changes nothing in the scene, so it asks no new question.
    let asked = use_mut_ref(|| page.params.clone());
    if asked.borrow().names_changed_in(&page.params).iter().any(|name| *name != "unsent") {
        *asked.borrow_mut() = page.params.clone();
    }
    let params = asked.borrow().clone();
    let rested = use_state(|| None::<Same<Params>>);
    let look = Look { is_readonly: page.frame.readonly, is_at_rest: *rested == Some(Same(params.clone())) };
    let LastGood { good, outcome, .. } = use_last_good(&params, look);
    let awaits_rest = outcome == Some(Ok(())) && good.as_ref().is_some_and(|(scene, _)| scene.has_pending_details());
    use_effect_with(awaits_rest.then(|| Same(params.clone())), move |awaited| {
        let params = awaited.as_ref().map(|Same(params)| Same(params.clone()));
        let timer = params.map(|params| Timeout::new(PAUSE_MS, move || rested.set(Some(params))));
        || drop(timer)
    });
    let problem = outcome.and_then(Result::err);
    let is_current =
        problem.is_none() && good.as_ref().is_some_and(|(_, shown)| shown.agrees_on(&params, &["objects"]));
    Showing { good, is_current, problem }
}
