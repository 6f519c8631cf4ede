//! The answer to a patch.

use super::controls::{self, FORMATS};
use super::panels::Panel;
use crate::kubectl;
use crate::page::patch::{self, Answer, Choices, Options, PatchReport, Steps};
use crate::report::{Fix, Mode};
use crate::share::Params;
use crate::ui::browser;
use crate::ui::handle::Page;
use crate::ui::hooks::Reports;
use crate::ui::parts::*;
use std::rc::Rc;
use yew::prelude::*;

const TABS: [(&str, &str, &str); 4] =
    [("", "Before / after", ""), ("owners", "Who owns what", ""), ("types", "All types", ""), ("text", "Text", "")];

pub struct ResultPane<'a> {
    pub page: &'a Page,
    pub reports: &'a Reports<PatchReport>,
    pub choices: &'a Choices,
    pub options: &'a Options,
}

impl ResultPane<'_> {
    pub fn draw(&self, wants_options: &UseStateHandle<bool>) -> Html {
        let Self { page, reports, choices, options } = *self;
        let answer = reports.good.as_ref().and_then(|report| report.answer.as_ref().ok());
        let stale = reports.is_stale().then_some("stale");
        // What is set is never folded away.
        let is_set = options.mode.is_some() || options.subresource.is_some();
        let is_open = **wants_options;
        let toggle = wants_options.setter();
        let lacks_patch = reports.good.as_ref().is_some_and(|report| report.lacks_patch);
        html! {
            <section class="pane result" aria-label="Result">
                <div class="pane-head">
                    <h2>{ "Result" }</h2>
                    <div class={classes!("verdict", stale)} role="status">
                        if let Some(answer) = answer {
                            { status_badge(&answer.status) }
                            <span>{ answer.facts.join(" · ") }</span>
                        } else if lacks_patch {
                            <span class="muted">{ "There is no patch yet." }</span>
                        }
                    </div>
                    if !is_set && !page.frame.embedded {
                        <button class="quiet" aria-expanded={is_open.to_string()} onclick={move |_| toggle.set(!is_open)}>
                            { "Options" }
                        </button>
                    }
                    { expand_button("Result") }
                </div>
                if is_set || is_open { { controls::rare(page, options, choices.mode) } }
                { progress(reports) }
                { self.elsewhere() }
                <div class={classes!("answer", stale)} inert={stale.is_some()}>
                    if let Some(answer) = answer {
                        { self.messages(answer) }
                        { self.toolbar(answer) }
                        { self.body(answer) }
                        { caveats(&answer.caveats) }
                    } else if lacks_patch && choices.mode == Some(Mode::Server) {
                        <h3 class="toolbar">{ "Who owns what" }</h3>
                        { on_demand(Panel::Owners(page.clone())) }
                    }
                </div>
            </section>
        }
    }

    /// A way on, for text that belongs in another box or another view.
    fn elsewhere(&self) -> Html {
        let page = self.page.clone();
        let in_document = self.reports.unreadable().is_some_and(|problem| problem.input.as_deref() == Some("document"));
        let (label, onclick) = if self.reports.latest.as_ref().is_some_and(|report| report.has_several_commands) {
            let open = move |_| page.open(patch::as_runbook(&page.params));
            ("Run all the commands in the Delete & run view", Callback::from(open))
        } else if in_document && matches!(kubectl::read_patch_command(page.params.text("document")), Some(Ok(_))) {
            ("Move the command to the Patch box", page.derive(|params, _: MouseEvent| patch::command_moved(params)))
        } else {
            return Html::default();
        };
        html! { if !self.page.frame.readonly { <div class="messages offer"><button {onclick}>{ label }</button></div> } }
    }

    fn messages(&self, answer: &Answer) -> Html {
        let onfix = self.page.derive(|params, fix: Fix| patch::fixed(params, &fix));
        html! {
            <div class="messages">
                { reasons(&answer.status, &answer.advice, (!self.page.frame.readonly).then_some(&onfix)) }
                { warnings(&answer.warnings) }
            </div>
        }
    }

    fn toolbar(&self, answer: &Answer) -> Html {
        let page = self.page;
        let tab = page.params.text("show");
        let steps = match &answer.steps {
            Some(steps) if tab.is_empty() => stepping(page, steps),
            _ => Html::default(),
        };
        if page.frame.embedded && page.params.get("show").is_none() {
            let is_walked = answer.steps.as_ref().is_some_and(|steps| steps.total > 1);
            return html! { if is_walked { <div class="toolbar">{ steps }</div> } };
        }
        html! {
            <div class="toolbar">
                { pick_one("Show", &TABS, tab, page.setter("show")) }
                { steps }
                <div class="actions push">
                    { pick_one("Format", &FORMATS, answer.format.name(), page.setter("output")) }
                    if !page.frame.embedded { { self.ways_to_take(answer) } }
                </div>
            </div>
        }
    }

    fn ways_to_take(&self, answer: &Answer) -> Html {
        let Some(text) = &answer.text else { return Html::default() };
        let text = AttrValue::from(text.clone());
        let file_name = format!("patched.{}", answer.format.name());
        let result = text.clone();
        let choices = self.choices.clone();
        let chain = self.page.derive(move |params, _| patch::chained(params, &choices, &result));
        html! {
            <>
                if !self.page.frame.readonly && !answer.is_removed {
                    <button onclick={chain}>{ "Use the result as the document" }</button>
                }
                <CopyButton text={text.clone()} />
                <button onclick={move |_| browser::download(&file_name, &text)}>{ "Download" }</button>
            </>
        }
    }

    fn body(&self, answer: &Answer) -> Html {
        let page = self.page;
        let is_step = answer.steps.as_ref().is_some_and(|steps| steps.current.is_some());
        let shown = match (page.params.text("show"), &answer.text, &answer.changes) {
            ("types", ..) => return on_demand(Panel::Types(page.clone())),
            ("owners", ..) => return on_demand(Panel::Owners(page.clone())),
            ("text", Some(text), _) => return html! { <Editor label="Patched text" text={text.clone()} /> },
            ("text", ..) | (.., None) => html! { <p class="empty">{ "A request that fails changes nothing." }</p> },
            (.., Some(changes)) => {
                let layout = match (is_step, &answer.text) {
                    (true, _) => Layout::Sides("Before this step", "After it"),
                    (_, Some(_)) => Layout::Sides("Before", "After"),
                    (_, None) => Layout::Sides("Stored", "Refused, so not stored"),
                };
                html! { <DiffView comparison={changes.clone()} {layout} /> }
            }
        };
        html! {
            <>
                if answer.moves_only_ownership {
                    <p class="empty">
                        { "No value changed. Only the ownership of fields moved. " }
                        <button onclick={page.set_on_click("show", "owners")}>{ "See who owns what" }</button>
                    </p>
                }
                if answer.has_mutations { { on_demand(Panel::Mutations(page.clone())) } }
                { shown }
                if self.options.is_client_side && !answer.tries_policy { { on_demand(Panel::ClientApply(page.clone())) } }
                if answer.is_command && !page.frame.embedded { { on_demand(Panel::Requests(page.clone())) } }
            </>
        }
    }
}

/// Steps from the whole to the first step, and from the last back to the whole.
fn stepping(page: &Page, steps: &Steps) -> Html {
    let step = |number: usize| if (1..=steps.last()).contains(&number) { number.to_string() } else { String::new() };
    let (previous, next) = steps.current.map_or((steps.last(), 1), |current| (current - 1, current + 1));
    html! {
        <div class="operations">
            { stepper(Some(step(previous)), Some(step(next)), &page.setter("step")) }
            <span role="status">
                { steps.title() }<code translate="no">{ &steps.label }</code>
                if steps.current.is_some() && steps.failed == steps.current { <strong>{ " fails" }</strong> }
            </span>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ExportProps {
    /// Those of a Patch view.
    pub params: Rc<Params>,
}

#[component]
pub fn ExportButton(ExportProps { params }: &ExportProps) -> Html {
    let is_open = use_state(|| false);
    let set = is_open.setter();
    let set = Callback::from(move |is_open| set.set(is_open));
    html! {
        <>
            <button class="quiet push" onclick={set.reform(|_| true)}>{ "Copy as…" }</button>
            if *is_open { { on_demand(Panel::Export(params.clone(), set.reform(|()| false))) } }
        </>
    }
}
