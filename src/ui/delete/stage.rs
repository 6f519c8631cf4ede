//! What every part of the Delete view is given: the step on show, and the ways to act on it.

use crate::deletion::{Key, Reply};
use crate::page::delete::{Analysis, Graph, Moment};
use crate::page::state::Action;
use crate::share::Params;
use crate::ui::handle::Page;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
pub struct Stage {
    pub page: Page,
    pub moment: Moment,
    pub graph: Rc<Graph>,
    /// `None` while it is being worked out.
    pub analysis: Option<Rc<Analysis>>,
    /// The last line that reached no object, with its answer. It is no part of the history.
    pub aside: UseStateHandle<Option<(String, Box<Reply>)>>,
    /// The first member of each group that was unfolded.
    pub unfolded: UseStateHandle<Vec<Key>>,
}

impl PartialEq for Stage {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[derive(PartialEq, Properties)]
pub struct StageProps {
    pub stage: Stage,
}

impl Stage {
    /// Returns whether the line succeeded.
    pub fn run(&self, line: &str) -> bool {
        match self.moment.try_line(line) {
            Ok(changes) => {
                self.go_on(changes);
                true
            }
            Err(reply) => {
                let succeeded = reply.error.is_none();
                self.aside.set(Some((line.into(), reply)));
                succeeded
            }
        }
    }

    /// A history that drops later commands can be taken back.
    pub fn go_on(&self, changes: Params) {
        let Moment { history, step, .. } = &self.moment;
        let drops_commands = history.commands(*step).count() < history.commands(usize::MAX).count();
        let changes = if self.page.params.text("panel") == "delete" { changes.with("panel", "") } else { changes };
        self.page.0.dispatch(match drops_commands {
            true => Action::Rewrite { changes, message: format!("A new history starts from step {step}.") },
            false => Action::Update(changes),
        });
    }

    pub fn runner<E: 'static>(&self, line: &str) -> Callback<E> {
        let (stage, line) = (self.clone(), line.to_owned());
        Callback::from(move |_| _ = stage.run(&line))
    }

    /// A button for a command line, which is its tooltip.
    pub fn button(&self, label: &str, line: &str) -> Html {
        html! { <button title={line.to_owned()} onclick={self.runner(line)}>{ label }</button> }
    }

    /// The last step is the default, and stays the last as the history grows.
    pub fn go_to(&self, step: usize) {
        let value = if step >= self.moment.history.last_step() { String::new() } else { step.to_string() };
        self.page.setter("step").emit(value);
    }

    pub fn goer(&self, step: usize) -> Callback<MouseEvent> {
        let stage = self.clone();
        Callback::from(move |_| stage.go_to(step))
    }

    pub fn id(&self, key: Key) -> String {
        self.moment.history.end().identity(key).id.clone()
    }

    /// An object's name, which selects it.
    pub fn link(&self, key: Key) -> Html {
        let onclick = self.page.set_on_click("select", self.id(key));
        html! { <button class="object-link" {onclick}>{ self.moment.label(key) }</button> }
    }
}
