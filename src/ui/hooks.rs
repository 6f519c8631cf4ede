//! Answers that keep typing fluent, however large the input.

use super::{browser, handle, rules};
use crate::page::work::{self, Question, Report};
use crate::report::Problem;
use crate::share::Params;
use std::cell::OnceCell;
use std::marker::PhantomData;
use std::rc::Rc;
use yew::prelude::*;

/// Equal only to itself, which is quick to tell.
pub struct Same<T>(pub Rc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

const ENGINE_FAILED: &str =
    "kubedry hit an internal error on this input, and has restarted its engine. Your text is untouched.";

pub const STOPPED: &str = "Stopped before the end, so there is no answer. Your text is untouched.";

/// Asks every question that is on show again.
pub fn ask_again() {
    work::engine_changed();
    handle::redraw();
}

/// An answer that lacked the code for a schema's rules has asked for it, and is worked out again once it has come.
fn answer_again_with_rules() {
    yew::platform::spawn_local(async {
        if rules::fetch_wanted().await {
            ask_again();
        }
    });
}

/// The answer for these very parameters, once there is one. A quick one comes at once, a slow one from the worker.
#[hook]
pub fn use_answer<Q: Question>(params: &Rc<Params>, question: Option<Q>) -> Option<Result<Rc<Q::Answer>, Problem>> {
    let redraw = use_force_update();
    let answer = use_memo((Same(params.clone()), question, work::engine_version()), |(Same(params), question, _)| {
        let answer = Rc::new(OnceCell::new());
        let awaited = Rc::downgrade(&answer);
        let Some(question) = question else { return answer };
        if let Some(quick) = work::if_quick(params, || question.answer(params)) {
            _ = answer.set(quick.map(Rc::new));
            answer_again_with_rules();
            return answer;
        }
        let done = move |reply: Option<Vec<u8>>| {
            let Some(answer) = awaited.upgrade() else { return };
            let failure = if reply.as_ref().is_some_and(Vec::is_empty) { STOPPED } else { ENGINE_FAILED };
            let reply = reply.and_then(|reply| borsh::from_slice(&reply).ok());
            _ = answer.set(reply.unwrap_or_else(|| Err(Problem::new(failure))).map(Rc::new));
            redraw.force_update();
        };
        browser::work(work::topic::<Q>(), &work::request(question, params), done.into());
        answer
    });
    answer.get().cloned()
}

pub struct Reports<R> {
    /// The newest report. None until the worker's first reply.
    pub latest: Option<Rc<R>>,
    /// The newest one whose texts could be read.
    pub good: Option<Rc<R>>,
    /// How asking about the texts as they are now has ended, if it has.
    pub outcome: Option<Result<(), Problem>>,
}

impl<R: Report> Reports<R> {
    pub fn unreadable(&self) -> Option<&Problem> {
        self.latest.as_deref()?.unreadable()
    }

    /// Whether `good` answers something else than what the editors hold now.
    pub fn is_stale(&self) -> bool {
        self.outcome != Some(Ok(())) || self.unreadable().is_some()
    }
}

pub struct LastGood<A> {
    /// The newest answer. None until the worker's first reply.
    pub latest: Option<Rc<A>>,
    /// The newest good one, and the parameters that it is for.
    pub good: Option<(Rc<A>, Rc<Params>)>,
    /// How asking about the parameters as they are now has ended, if it has.
    pub outcome: Option<Result<(), Problem>>,
}

/// Keeps an earlier answer on show while the worker is busy, or a text cannot be read.
#[hook]
pub fn use_last_good<Q: Question>(params: &Rc<Params>, question: Q) -> LastGood<Q::Answer> {
    let answer = use_answer(params, Some(question));
    let kept = use_mut_ref(|| (None, None));
    let (latest, good) = &mut *kept.borrow_mut();
    if let Some(Ok(answer)) = &answer {
        *latest = Some(answer.clone());
        if Q::is_good(answer) {
            *good = Some((answer.clone(), params.clone()));
        }
    }
    LastGood { latest: latest.clone(), good: good.clone(), outcome: answer.map(|answer| answer.map(drop)) }
}

#[hook]
pub fn use_report<R: Report>(params: &Rc<Params>) -> Reports<R> {
    let LastGood { latest, good, outcome } = use_last_good(params, PhantomData::<R>);
    Reports { latest, good: good.map(|(report, _)| report), outcome }
}
