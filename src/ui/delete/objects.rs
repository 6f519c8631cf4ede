//! The objects, and how the cluster around them behaves.

use super::context::Context;
use crate::page::action::Action;
use crate::page::delete::params::{last_command_taken_back, toggled};
use crate::page::delete::{Paste, Remark, Run};
use crate::page::examples;
use crate::report::Problem;
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::hooks::{STOPPED, ask_again};
use crate::ui::parts::*;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const WORKLOADS_HINT: &str = "Deployments, ReplicaSets, StatefulSets, DaemonSets and Jobs make and replace their Pods, \
                              and kubelets start and stop them";
const COMPLETE_HINT: &str = "An owner, a ServiceAccount or a class that is not among them does not exist. Otherwise it \
    is taken to be in the cluster";

/// `is_current`: whether the scene on show is for these objects. An embed that has a scene folds them away.
pub fn objects(page: &Page, context: Option<&Context>, is_current: bool, problem: Option<&Problem>) -> Html {
    let has_scene = context.is_some();
    let context = if is_current { context } else { None };
    let paste = context.map(|context| &context.scene.paste);
    let onedit = page.derive(|params, text: String| examples::objects_changed(params, &text));
    let marks = marks("objects", problem, paste.map_or(&[], |paste| &paste.notes));
    let content = html! {
        <>
            <EditorPane page={page.clone()} name="objects" label="Objects" {marks} {onedit}
                placeholder="Paste the output of kubectl get … -o yaml, manifests, or kubectl describe namespace" />
            if !page.frame.readonly && !page.frame.embedded { { settings(page, context) } }
            <div role="status" class="paste-notes">
                if context.is_none() && problem.is_none() { { working("Working it out…") }<work-progress /> }
                { problem.map(|problem| if problem.message == STOPPED { stopped(page) } else { unreadable(problem) }) }
                { paste.map(|paste| paste_notes(page, paste)) }
            </div>
        </>
    };
    html! {
        <div class="objects-side">
            if page.frame.embedded {
                <details open={!has_scene}><summary>{ "The objects as YAML" }</summary>{ content }</details>
            } else {
                { content }
            }
        </div>
    }
}

/// With no scene on show, this is the only way to the command that took so long.
fn stopped(page: &Page) -> Html {
    let take_back = page.derive(|params, _| Action::Rewrite {
        changes: last_command_taken_back(params),
        message: "The last command is back in the command box.".into(),
    });
    let content = html! {
        <>
            <p>{ STOPPED }</p>
            <div class="actions">
                <button onclick={|_| ask_again()}>{ "Start again" }</button>
                if page.params.get("command").is_some() && !page.frame.readonly {
                    <button onclick={take_back}>{ "Take back the last command" }</button>
                }
            </div>
        </>
    };
    callout(Tone::Warn, content)
}

/// For an image that no object has yet, and a command is about to bring in.
fn broken_image_box(page: &Page) -> Html {
    let onchange = page.edit(|params, event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        let image = input.value().trim().to_owned();
        input.set_value("");
        if image.is_empty() || params.get_all("broken").any(|marked| marked == image) {
            return Params::default();
        }
        toggled(params, "broken", &image).with("step", "")
    });
    html! {
        <input class="broken-image" aria-label="Mark an image as broken" placeholder="Broken image…"
            title="Type an image, such as nginx:1.99, and press Enter. New Pods with it never become ready"
            spellcheck="false" autocapitalize="off" {onchange} />
    }
}

fn settings(page: &Page, context: Option<&Context>) -> Html {
    // The steps are counted anew, so the view goes to the last.
    let onflip = page.edit(|_, on: String| Params::of(&[("workloads", &on), ("step", "")]));
    // A link may say `missing=gone`, which is this switch for owners alone.
    let is_complete = page.params.flag("complete") || page.params.text("missing") == "gone";
    let oncomplete = page.edit(|_, on: String| Params::of(&[("complete", &on), ("missing", ""), ("step", "")]));
    let marked = |name| page.params.get_all(name).map(move |value| mark(page, name, value));
    html! {
        <div class="cluster-settings">
            { checkbox("Workload controllers", WORKLOADS_HINT, page.params.flag("workloads"), onflip) }
            if page.params.filled("objects").is_some() {
                { checkbox("These are all the objects", COMPLETE_HINT, is_complete, oncomplete) }
            }
            if page.params.flag("workloads") { { broken_image_box(page) } }
            if let (Some(context), Some(_)) = (context, page.params.filled("objects")) {
                <button class="quiet push" title="What an uninstall would take. Objects with helm.sh/resource-policy: keep are spared"
                    onclick={context.on_click(Run::Uninstall)}>{ "Delete everything pasted" }</button>
            }
            { for marked("broken").chain(marked("down")) }
        </div>
    }
}

/// The box that marks an image as `broken`, or a node as `down`.
pub fn mark(page: &Page, name: &'static str, value: &str) -> Html {
    let (label, hint) = match name {
        "broken" => (format!("Image {value} is broken"), "New Pods with this image never become ready"),
        _ => (format!("Node {value} is down"), "Its kubelet never reports that a deleted Pod has stopped"),
    };
    let is_marked = page.params.get_all(name).any(|marked| marked == value);
    let value = value.to_owned();
    checkbox(&label, hint, is_marked, page.edit(move |params, _| toggled(params, name, &value).with("step", "")))
}

fn paste_notes(page: &Page, paste: &Paste) -> Html {
    let remark = |Remark { id, message, bites }: &Remark| {
        let show = id.as_ref().map(
            |id| html! { <button class="line-link" onclick={page.set_on_click("select", id)}>{ "show" }</button> },
        );
        callout(if *bites { Tone::Warn } else { Tone::Info }, html! { <p>{ prose(message) }{ " " }{ show }</p> })
    };
    html! {
        <>
            { first_few(paste.remarks.iter().map(remark).collect(), MAX_LISTED, "more remark") }
            { advice_list(&paste.notes, None) }
        </>
    }
}
