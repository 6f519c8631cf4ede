//! The Delete view.

mod command;
mod edit;
mod export;
mod graph;
mod inspector;
mod new_object;
mod policies;
mod stage;
mod steps;
mod transport;
mod viewport;
mod why;

use super::handle::{Page, ViewProps};
use super::hooks::Same;
use super::parts::*;
use crate::deletion::{Key, Loaded, Warning};
use crate::page::delete::{self, Analysis, Graph, History, Moment};
use crate::page::state::Action;
use crate::page::work::LARGE_INPUT_BYTES;
use crate::share::Params;
use crate::value::Problem;
use gloo::timers::callback::Timeout;
use stage::Stage;
use std::rc::Rc;
use yew::prelude::*;

/// Slow work waits for this long a pause in typing or stepping.
const PAUSE_MS: u32 = 400;
/// With more objects than this, trying out the policies and the ways out takes longer than a frame or two.
const LARGE_SCENE: usize = 300;
const LARGE_HISTORY: usize = 1000;

/// A listener that calls `callback` for those events in which `pick` finds something.
fn when<E: 'static, T: 'static>(callback: &Callback<T>, pick: impl Fn(E) -> Option<T> + 'static) -> Callback<E> {
    let callback = callback.clone();
    Callback::from(move |event| pick(event).into_iter().for_each(|value| callback.emit(value)))
}

/// Follows `value` at once, or, if `waits`, once it has stopped changing.
#[hook]
fn use_settled<T: Clone + PartialEq + 'static>(value: T, waits: bool) -> Option<T> {
    let (settled, redraw) = (use_mut_ref(|| None), use_force_update());
    let later = settled.clone();
    use_effect_with(value.clone(), move |value| {
        let value = value.clone();
        let timer = waits.then(|| {
            Timeout::new(PAUSE_MS, move || {
                *later.borrow_mut() = Some(value);
                redraw.force_update();
            })
        });
        || drop(timer)
    });
    if !waits {
        *settled.borrow_mut() = Some(value);
    }
    settled.borrow().clone()
}

/// Parameters that are equal if they load the same objects.
#[derive(Clone)]
struct Source(Rc<Params>);

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || ["objects", "missing"].iter().all(|name| self.0.text(name) == other.0.text(name))
    }
}

struct Paste {
    /// The newest that could be read.
    good: Option<Rc<Loaded>>,
    problem: Option<Problem>,
    is_pending: bool,
}

#[hook]
fn use_paste(params: &Rc<Params>) -> Paste {
    let wanted = Source(params.clone());
    let source = use_settled(wanted.clone(), params.text("objects").len() > LARGE_INPUT_BYTES);
    let is_pending = source.as_ref() != Some(&wanted);
    let latest = use_memo(source, |source| source.as_ref().map(|Source(params)| delete::load(params).map(Rc::new)));
    let kept = use_mut_ref(|| None);
    if let Some(Ok(loaded)) = &*latest {
        *kept.borrow_mut() = Some(loaded.clone());
    }
    let problem = Option::as_ref(&latest).and_then(|result| result.as_ref().err()).filter(|_| !is_pending).cloned();
    Paste { good: kept.borrow().clone(), problem, is_pending }
}

#[component]
pub fn DeleteView(ViewProps { page }: &ViewProps) -> Html {
    let Paste { good, problem, is_pending } = use_paste(&page.params);
    let is_stale = is_pending || problem.is_some();
    let current = good.as_ref().filter(|_| !is_stale);
    let params = page.params.clone();
    let onedit = page.on(move |text: String| Action::Update(delete::objects_changed(&params, &text)));
    let marks = marks("objects", problem.as_ref(), current.map_or(&[], |loaded| &loaded.notes));
    html! {
        <div class="view delete-view">
            <div class="objects-side">
                <EditorPane page={page.clone()} name="objects" label="Objects" {marks} {onedit}
                    placeholder="Paste the output of kubectl get all -o yaml, or some manifests" />
                <div role="status" class="paste-notes">
                    if is_pending { { working("Reading a large input…") } }
                    { problem.as_ref().map(unreadable) }
                    { current.map(|loaded| paste_notes(page, loaded)) }
                </div>
            </div>
            if let Some(loaded) = good {
                <Scene page={page.clone()} loaded={Same(loaded)} {is_stale} />
            }
        </div>
    }
}

fn paste_notes(page: &Page, loaded: &Loaded) -> Html {
    let warning = |Warning { key, message, bites }: &Warning| {
        let id = key.map(|key| loaded.simulation.store().identity(key).id.clone());
        let show = id.map(
            |id| html! { <button class="line-link" onclick={page.set_on_click("select", id)}>{ "show" }</button> },
        );
        callout(if *bites { Tone::Warn } else { Tone::Info }, html! { <p>{ prose(message) }{ " " }{ show }</p> })
    };
    let options = [("", "present", "They exist, and are drawn as ghosts"), ("gone", "gone", "They have been deleted")];
    html! {
        <>
            if loaded.has_missing_owners {
                <div class="labelled">
                    <span>{ "Owners not in the paste are" }</span>
                    { pick_one("Missing owners", &options, page.params.text("missing"), page.setter("missing")) }
                </div>
            }
            { for loaded.warnings.iter().map(warning) }
            { advice_list(&loaded.notes, None) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SceneProps {
    page: Page,
    loaded: Same<Loaded>,
    is_stale: bool,
}

#[component]
fn Scene(SceneProps { page, loaded, is_stale }: &SceneProps) -> Html {
    let script = (Same(loaded.0.clone()), delete::commands(&page.params));
    let history = use_memo(script, |(Same(loaded), commands)| History::new(&loaded.simulation, commands));
    let unfolded = use_state(Vec::<Key>::new);
    let graph = use_memo((Same(history.clone()), (*unfolded).clone()), |(Same(history), unfolded)| {
        Graph::new(history, unfolded)
    });
    let moment = Moment::new(history.clone(), &page.params);
    let is_large = history.end().keys().len() > LARGE_SCENE || history.last_step() > LARGE_HISTORY;
    let analysed = use_settled(moment.clone(), is_large).filter(|settled| *settled == moment);
    let analysis = use_memo(analysed, |moment| moment.as_ref().map(|moment| Rc::new(Analysis::of(moment))));
    let aside = use_state(|| None);
    let clear_aside = aside.setter();
    use_effect_with((Same(history), moment.step), move |_| clear_aside.set(None));
    let stage = Stage { page: page.clone(), moment, graph, analysis: Option::clone(&analysis), aside, unfolded };
    html! {
        <div class={classes!("scene", is_stale.then_some("outdated"))} inert={*is_stale}>
            <graph::GraphPane stage={stage.clone()} />
            { inspector::inspector(&stage) }
            <steps::StepsPane stage={stage.clone()} />
        </div>
    }
}
