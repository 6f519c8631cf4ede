//! The pane about the selected object.

use super::edit::EditPanel;
use super::policies::{RestDelete, policies};
use super::stage::Stage;
use super::why::why;
use crate::deletion::Key;
use crate::page::delete::{Analysis, Panel, Standing};
use crate::ui::parts::*;
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const MEMBERS_LISTED: usize = 500;

pub fn inspector(stage: &Stage) -> Html {
    let content = match stage.moment.selected {
        Some(key) => {
            html! { <>{ head(stage, key) }<div class="panel">{ members(stage, key) }{ panel(stage, key) }</div></> }
        }
        None => html! { <p class="empty">{ "Select an object in the graph to delete or change it." }</p> },
    };
    html! {
        <section class="pane inspector" aria-label="Selected object" tabindex="-1" onclick={keep_focus}>
            { content }
        </section>
    }
}

/// Most buttons here are gone once they have acted. The keyboard must not fall back to the top of the page.
fn keep_focus(event: MouseEvent) {
    let pane = event.target_dyn_into::<Element>().and_then(|target| target.closest(".inspector").ok()?);
    let refocus = move || {
        let is_lost = gloo::utils::document().active_element().is_none_or(|it| it.tag_name() == "BODY");
        pane.filter(|_| is_lost).and_then(|pane| pane.unchecked_into::<HtmlElement>().focus().ok());
    };
    Timeout::new(0, refocus).forget();
}

fn head(stage: &Stage, key: Key) -> Html {
    let (moment, page) = (&stage.moment, &stage.page);
    let (identity, standing) = (moment.history.end().identity(key), moment.standing(key));
    let offered = moment.panels().iter().filter(|panel| !page.frame.readonly || **panel != Panel::Edit);
    let tabs: Vec<_> = offered.map(|panel| (panel.name(), panel.title(), "")).collect();
    html! {
        <div class="pane-head">
            <h2>{ identity.label() }</h2>
            if identity.kind.namespaced { <span class="muted">{ "in " }{ &*identity.namespace }</span> }
            <span class={classes!("tally", "push", standing.class())}>{ standing.label() }</span>
            { pick_one("About this object", &tabs, moment.panel.name(), page.setter("panel")) }
        </div>
    }
}

/// The way to the other objects of a folded group.
fn members(stage: &Stage, key: Key) -> Html {
    let Some(node) = stage.graph.node_of(key).filter(|node| node.keys.len() > 1) else { return Html::default() };
    let option =
        |key: &Key| (stage.id(*key), format!("{} ({})", stage.moment.label(*key), stage.moment.standing(*key).label()));
    let listed =
        node.keys.iter().enumerate().filter(|(position, member)| *position < MEMBERS_LISTED || **member == key);
    let options: Vec<_> = listed.map(|(_, member)| option(member)).collect();
    let (unfolded, first) = (stage.unfolded.clone(), node.keys[0]);
    let unfold = move |_| unfolded.set([&unfolded[..], &[first]].concat());
    html! {
        <div class="labelled">
            <span>{ format!("One of {}", node.keys.len()) }</span>
            { select("Member of the group", &options, &stage.id(key), stage.page.setter("select")) }
            if node.can_unfold { <button onclick={unfold}>{ "Unfold" }</button> }
        </div>
    }
}

fn panel(stage: &Stage, key: Key) -> Html {
    match (stage.moment.panel, stage.analysis.as_deref()) {
        (Panel::Edit, _) if !stage.page.frame.readonly => html! { <EditPanel stage={stage.clone()} /> },
        (Panel::Yaml | Panel::Edit, _) => yaml(stage, key),
        (_, Some(Analysis::Why(answer))) => why(stage, answer),
        (_, Some(Analysis::Outlook(outlook))) => {
            html! { <>{ policies(stage, outlook) }<RestDelete stage={stage.clone()} /></> }
        }
        _ => working("Trying it out…"),
    }
}

fn yaml(stage: &Stage, key: Key) -> Html {
    let (moment, step) = (&stage.moment, stage.moment.step);
    let is_written = moment.history.writes(step).any(|write| write.key == key && !write.changes_nothing());
    let change = moment.change(key);
    let remark = match moment.standing(key) {
        Standing::Removed if is_written => format!("Step {step} removes it. This is its last version."),
        Standing::Removed => "It has been removed. This is its last version.".into(),
        Standing::Unborn => "A later step creates it like this.".into(),
        _ if change.is_some() => format!("Step {step} changes the marked lines."),
        _ if is_written => format!("Step {step} creates it."),
        _ if moment.object(key).is_some_and(|object| object.is_ghost()) => {
            "It is not in the paste, so this is made up.".into()
        }
        _ => format!("Step {step} does not change it."),
    };
    let text = moment.yaml(key);
    let earlier = moment.before_deletion(key).filter(|_| moment.standing(key) == Standing::Removed);
    html! {
        <>
            <div class="actions">
                <p class="muted">{ remark }</p>
                <span class="push"><CopyButton text={text.clone()} /></span>
            </div>
            if let Some(step) = earlier {
                <button onclick={stage.goer(step)}>{ "Go back to before its deletion" }</button>
            }
            if let Some(comparison) = change {
                <DiffView {comparison} layout={Layout::Unified} />
            } else {
                { code_block(&text) }
            }
        </>
    }
}
