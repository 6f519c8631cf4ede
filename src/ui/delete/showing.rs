//! The scene on show. While the worker is busy, or the text cannot be read, it is an earlier one.

use crate::page::delete::{Look, PASTE, Scene};
use crate::report::Problem;
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::hooks::{Same, use_answer};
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
pub fn use_showing(page: &Page, unfolded: &[usize]) -> Showing {
    let params = &page.params;
    let rested = use_state(|| None::<Same<Params>>);
    let is_at_rest = *rested == Some(Same(params.clone()));
    let look = Look { unfolded: unfolded.to_vec(), is_readonly: page.frame.readonly, is_at_rest };
    let answer = use_answer(params, Some(look));
    let kept = use_mut_ref(|| None);
    if let Some(Ok(scene)) = &answer {
        *kept.borrow_mut() = Some((scene.clone(), params.clone()));
    }
    let awaits_rest = matches!(&answer, Some(Ok(scene)) if scene.has_pending_details());
    use_effect_with(awaits_rest.then(|| Same(params.clone())), move |awaited| {
        let params = awaited.as_ref().map(|Same(params)| Same(params.clone()));
        let timer = params.map(|params| Timeout::new(PAUSE_MS, move || rested.set(Some(params))));
        || drop(timer)
    });
    let (good, problem) = (kept.borrow().clone(), answer.and_then(Result::err));
    let is_current = problem.is_none() && good.as_ref().is_some_and(|(_, shown)| shown.agrees_on(params, &PASTE));
    Showing { good, is_current, problem }
}
