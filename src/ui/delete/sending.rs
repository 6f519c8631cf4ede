//! Command lines on their way to the engine. Each is run on what the one before it left.

use crate::page::delete::{MOMENT, Ran, Run};
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::hooks::use_answer;
use std::rc::Rc;
use yew::prelude::*;

/// The lines, and who wants to know how they went.
type Errand = (Run, Callback<Rc<Ran>>);

#[derive(Clone)]
pub struct Sending {
    send: Callback<Errand>,
    pub is_busy: bool,
    /// How the last lines went, while the step that they were sent from is on show.
    pub last: Option<Rc<Ran>>,
}

impl Sending {
    pub fn send(&self, lines: Vec<String>, done: impl Fn(Rc<Ran>) + 'static) {
        self.send.emit((Run(lines), done.into()));
    }
}

#[hook]
pub fn use_sending(page: &Page) -> Sending {
    let (queue, redraw) = (use_mut_ref(Vec::<Errand>::new), use_force_update());
    let last = use_state(|| None::<(Rc<Ran>, Rc<Params>)>);
    let next = queue.borrow().first().cloned();
    let answer = use_answer(&page.params, next.as_ref().map(|(run, _)| run.clone()));
    let is_busy = next.is_some() && answer.is_none();
    let (waiting, set_last, current) = (queue.clone(), last.setter(), page.clone());
    use_effect(move || {
        let Some(((run, done), answer)) = next.zip(answer) else { return };
        let ran = answer.unwrap_or_else(|problem| Rc::new(run.refused(problem)));
        waiting.borrow_mut().remove(0);
        if let Ran::Kept(branch) = &*ran {
            current.act(branch.action());
        }
        done.emit(ran.clone());
        set_last.set(Some((ran, current.params.clone())));
    });
    let send = move |errand| {
        queue.borrow_mut().push(errand);
        redraw.force_update();
    };
    let last = last.as_ref().filter(|(_, params)| params.agrees_on(&page.params, &MOMENT));
    Sending { send: send.into(), is_busy, last: last.map(|(ran, _)| ran.clone()) }
}
