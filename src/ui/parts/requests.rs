//! The HTTP requests that a command sent, folded until they are asked for.

use crate::kubectl::SentRequest;
use crate::page::status::status_line;
use crate::report::{count, digits};
use yew::prelude::*;

pub fn requests(shown: &[SentRequest], left_out: usize) -> Html {
    if shown.is_empty() {
        return Html::default();
    }
    html! {
        <details class="requests">
            <summary>{ format!("Requests ({})", digits(shown.len() + left_out)) }</summary>
            <ol translate="no">{ for shown.iter().map(request) }</ol>
            if left_out > 0 {
                <p class="muted">{ format!("It goes on with {}.", count(left_out, "more request")) }</p>
            }
        </details>
    }
}

fn request(request: &SentRequest) -> Html {
    let tone = if request.status < 400 { "good" } else { "bad" };
    let (path, query) = request.path.split_at(request.path.find('?').unwrap_or(request.path.len()));
    html! {
        <li>
            <p class="request-line">
                <code><b>{ &request.method }</b>{ " " }{ path }<span class="muted">{ query }</span></code>
                { " " }
                <span class={classes!("badge", tone)}>{ status_line(request.status) }</span>
            </p>
            if let Some(content_type) = &request.content_type {
                <p class="muted"><code>{ format!("Content-Type: {content_type}") }</code></p>
            }
            if let Some(body) = &request.body {
                <pre tabindex="0">{ body }</pre>
            }
        </li>
    }
}
