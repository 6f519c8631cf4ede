//! What every part of the Delete view is given: the scene on show, and the ways to act on it.

use super::sending::Sending;
use crate::page::delete::{self, Name, Scene};
use crate::ui::handle::Page;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
pub struct Stage {
    pub page: Page,
    pub scene: Rc<Scene>,
    /// The scene is about to be replaced, so its buttons may be for objects that have changed.
    pub is_behind: bool,
    pub sending: Sending,
    pub unfolded: UseStateHandle<Vec<usize>>,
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
    pub fn runner<E: 'static>(&self, lines: &[String]) -> Callback<E> {
        let (stage, lines) = (self.clone(), lines.to_vec());
        Callback::from(move |_| {
            if !stage.is_behind {
                stage.sending.send(lines.clone(), drop);
            }
        })
    }

    /// A button for a command line, which is its tooltip.
    pub fn button(&self, label: &str, line: &str) -> Html {
        html! { <button title={line.to_owned()} onclick={self.runner(&[line.into()])}>{ label }</button> }
    }

    /// The step that was asked for, which the scene may not have reached yet.
    pub fn step(&self) -> usize {
        delete::step(&self.page.params, self.scene.timeline.last_step)
    }

    /// The last step is the default, and stays the last as the history grows.
    pub fn go_to(&self, step: usize) {
        let value = if step >= self.scene.timeline.last_step { String::new() } else { step.to_string() };
        self.page.setter("step").emit(value);
    }

    pub fn goer(&self, step: usize) -> Callback<MouseEvent> {
        let stage = self.clone();
        Callback::from(move |_| stage.go_to(step))
    }

    /// An object's name, which selects it.
    pub fn link(&self, Name { id, label }: &Name) -> Html {
        html! { <button class="object-link" onclick={self.page.set_on_click("select", id)}>{ label }</button> }
    }
}
