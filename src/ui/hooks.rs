//! Answers that keep typing fluent, however large the input.

use super::browser;
use crate::page::work::{self, LARGE_INPUT_BYTES, Report};
use crate::share::Params;
use std::rc::Rc;
use yew::prelude::*;

/// Equal only to itself, which is quick to tell.
pub struct Same<T>(pub Rc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Reports<R> {
    /// The newest report. None until the worker's first reply.
    pub latest: Option<Rc<R>>,
    /// The newest one whose texts could be read.
    pub good: Option<Rc<R>>,
    pub progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Done,
    Working,
    /// The engine trapped in the worker.
    Failed,
}

impl<R: Report> Reports<R> {
    pub fn unreadable(&self) -> Option<&crate::value::Problem> {
        self.latest.as_deref()?.unreadable()
    }

    /// Whether `good` answers something else than what the editors hold now.
    pub fn is_stale(&self) -> bool {
        self.progress != Progress::Done || self.unreadable().is_some()
    }
}

/// A small input is answered at once, and a large one by the worker.
#[hook]
pub fn use_report<R: Report>(params: &Rc<Params>) -> Reports<R> {
    let is_large = params.bytes() > LARGE_INPUT_BYTES;
    let at_once = use_memo(Same(params.clone()), |Same(params)| (!is_large).then(|| Rc::new(R::of(params))));
    let reply = use_state(|| None::<(Same<Params>, Option<Rc<R>>)>);
    let kept = use_mut_ref(|| (None::<Rc<R>>, None::<Rc<R>>));
    let set_reply = reply.setter();
    use_effect_with(Same(params.clone()), move |Same(params)| {
        if is_large {
            let asked = params.clone();
            let done = move |text: Option<String>| {
                let report = text.and_then(|text| serde_json::from_str(&text).ok()).map(Rc::new);
                set_reply.set(Some((Same(asked.clone()), report)));
            };
            browser::work(&work::request::<R>(params), done.into());
        }
    });
    let (report, progress) = match (&*at_once, &*reply) {
        (Some(report), _) => (Some(report), Progress::Done),
        (None, Some((Same(asked), report))) if Rc::ptr_eq(asked, params) => {
            (report.as_ref(), if report.is_some() { Progress::Done } else { Progress::Failed })
        }
        _ => (None, Progress::Working),
    };
    let (latest, good) = &mut *kept.borrow_mut();
    if let Some(report) = report {
        *latest = Some(report.clone());
        if report.unreadable().is_none() {
            *good = Some(report.clone());
        }
    }
    Reports { latest: latest.clone(), good: good.clone(), progress }
}
