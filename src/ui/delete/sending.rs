//! Command lines on their way to the engine. Each is run on what the one before it left.

use crate::page::delete::params::{CURRENT, START};
use crate::page::delete::{CommandView, OpenedText, Ran, Run};
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::hooks::use_answer;
use std::rc::Rc;
use yew::prelude::*;

/// Where lines were sent from. Their answer is shown there, which on a phone may be a screen away from the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    CommandBox,
    Inspector,
    Dialog,
}

/// The lines, and who wants to know how they went.
type Errand = (Run, Origin, Callback<Rc<Ran>>);

/// A line from the command box that was answered and not kept. It stays in the transcript until the page is left.
#[derive(Clone)]
pub struct Unkept {
    ran: Rc<Ran>,
    params: Rc<Params>,
}

impl Unkept {
    pub fn view(&self) -> Option<&CommandView> {
        if let Ran::Aside(view) = &*self.ran { Some(&**view) } else { None }
    }

    /// How many `command`s there were before it.
    pub fn place(&self) -> usize {
        self.params.get_all("command").count()
    }

    /// The step that it was sent from, unless that was the last.
    pub fn step(&self) -> Option<usize> {
        self.params.number("step")
    }

    fn belongs_to(&self, params: &Params) -> bool {
        self.params.agrees_on(params, &START)
            && self.params.get_all("command").eq(params.get_all("command").take(self.place()))
    }
}

#[derive(Clone)]
pub struct Sending {
    /// Oldest first.
    pub unkept: Vec<Unkept>,
    opened: UseStateHandle<Option<OpenedText>>,
    send: Callback<Errand>,
    pub is_busy: bool,
    /// How the last lines went, while the step that they were sent from is on show.
    last: Option<(Rc<Ran>, Origin)>,
}

impl Sending {
    pub fn send(&self, run: Run, origin: Origin, done: impl Fn(Rc<Ran>) + 'static) {
        self.send.emit((run, origin, done.into()));
    }

    /// What is in the editor, if that is open.
    pub fn opened(&self) -> Option<&OpenedText> {
        (*self.opened).as_ref()
    }

    pub fn set_opened(&self, opened: Option<OpenedText>) {
        self.opened.set(opened);
    }

    /// The answer to the last line, if it came from there and was not kept.
    pub fn aside(&self, origin: Origin) -> Option<&CommandView> {
        let (ran, from) = self.last.as_ref()?;
        match &**ran {
            Ran::Aside(view) if *from == origin => Some(view),
            _ => None,
        }
    }
}

#[hook]
pub fn use_sending(page: &Page) -> Sending {
    let queue = use_mut_ref(Vec::<Errand>::new);
    let redraw = use_force_update();
    let last = use_state(|| None::<(Rc<Ran>, Origin, Rc<Params>)>);
    let unkept = use_mut_ref(Vec::<Unkept>::new);
    let opened = use_state(|| None::<OpenedText>);
    let transcript = unkept.clone();
    let open = opened.setter();
    let next = queue.borrow().first().cloned();
    let answer = use_answer(&page.params, next.as_ref().map(|(run, ..)| run.clone()));
    let is_busy = next.is_some() && answer.is_none();
    let waiting = queue.clone();
    let set_last = last.setter();
    let current = page.clone();
    use_effect(move || {
        let Some(((run, origin, done), answer)) = next.zip(answer) else { return };
        let ran = answer.unwrap_or_else(|problem| Rc::new(run.unanswered(problem)));
        waiting.borrow_mut().remove(0);
        match &*ran {
            Ran::Kept(branch) => current.act(branch.action()),
            Ran::Opened(text) => open.set(Some(text.clone())),
            Ran::Aside(_) if origin == Origin::CommandBox || (matches!(run, Run::Save(_)) && !ran.has_failed()) => {
                transcript.borrow_mut().push(Unkept { ran: ran.clone(), params: current.params.clone() });
            }
            Ran::Aside(_) => {}
        }
        done.emit(ran.clone());
        set_last.set(Some((ran, origin, current.params.clone())));
    });
    let send = move |errand: Errand| {
        let (run, origin, _) = &errand;
        if *origin != Origin::CommandBox && queue.borrow().iter().any(|(waiting, ..)| waiting == run) {
            return;
        }
        queue.borrow_mut().push(errand);
        redraw.force_update();
    };
    let last = last.as_ref().filter(|(.., params)| params.agrees_on(&page.params, &CURRENT));
    let unkept = unkept.borrow().iter().filter(|line| line.belongs_to(&page.params)).cloned().collect();
    Sending { unkept, opened, send: send.into(), is_busy, last: last.map(|(ran, origin, _)| (ran.clone(), *origin)) }
}
