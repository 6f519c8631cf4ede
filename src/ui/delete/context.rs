//! What every part of the Delete view is given: the scene on show, and the ways to act on it.

use super::listeners::single_click;
use super::sending::{Origin, Sending};
use crate::page::delete::{Name, Run, Scene, params};
use crate::ui::handle::Page;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
pub struct Context {
    pub page: Page,
    pub scene: Rc<Scene>,
    /// The scene is about to be replaced, so its buttons may be for objects that have changed.
    pub is_behind: bool,
    pub sending: Sending,
}

impl PartialEq for Context {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[derive(PartialEq, Properties)]
pub struct ContextProps {
    pub context: Context,
}

impl Context {
    /// `origin` is where a failure is shown.
    pub fn runner(&self, run: Run, origin: Origin) -> Callback<()> {
        let context = self.clone();
        Callback::from(move |()| {
            // A second press may come before the page is drawn again.
            if !context.is_behind && Page::now().params.agrees_on(&context.page.params, &params::CURRENT) {
                context.sending.send(run.clone(), origin, drop);
            }
        })
    }

    pub fn on_click(&self, run: Run) -> Callback<MouseEvent> {
        let origin = if run == Run::Uninstall { Origin::CommandBox } else { Origin::Inspector };
        single_click(&self.runner(run, origin))
    }

    /// A button for a command line, which is its tooltip.
    pub fn button(&self, label: &str, line: &str) -> Html {
        html! { <button title={line.to_owned()} onclick={self.on_click(Run::Now(line.into()))}>{ label }</button> }
    }

    /// The step that was asked for, which the scene may not have reached yet.
    pub fn step(&self) -> usize {
        params::step(&self.page.params, self.scene.timeline.last_step)
    }

    /// The last step is the default, and stays the last as the history grows.
    pub fn go_to(&self, step: usize) {
        let value = if step >= self.scene.timeline.last_step { String::new() } else { step.to_string() };
        self.page.setter("step").emit(value);
    }

    pub fn on_click_go_to(&self, step: usize) -> Callback<MouseEvent> {
        let context = self.clone();
        Callback::from(move |_| context.go_to(step))
    }

    /// An object's name, which selects it.
    pub fn link(&self, Name { id, label }: &Name) -> Html {
        html! { <button class="object-link" translate="no" onclick={self.page.set_on_click("select", id)}>{ label }</button> }
    }
}
