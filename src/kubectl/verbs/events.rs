//! `kubectl events`

use super::command::Command;
use crate::apiserver::display::fill;
use crate::apiserver::{Identity, Request, Selectors};
use crate::kubectl::client::{Client, Layout, aligned, objects_of, slashed};
use crate::kubectl::describe::{event_interval, event_time};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, sort_by, text_of};
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "events", flags: help::EVENTS, not_modelled: &[], field_manager: None, run };

fn run(client: &mut Client) -> Done {
    let types: Vec<String> = client.arguments.list("types").into_iter().map(str::to_lowercase).collect();
    if types.iter().any(|name| name != "normal" && name != "warning") {
        return Err(Stop::usage("valid --types are Normal or Warning"));
    }
    let fields = subject_selector(client)?;
    let mut found = Vec::new();
    for kind in client.kinds_named("events")? {
        let selectors = Selectors { fields: fields.clone(), ..Selectors::default() };
        let request = Request::list(&kind, client.namespace_to_list(&kind), selectors);
        found.extend(objects_of(client.exchange(&request).result?));
    }
    found.retain(|event| types.is_empty() || types.contains(&text_of(&event.object.body["type"]).to_lowercase()));
    sort_by(&mut found, |a, b| event_time(&a.object.body).cmp(event_time(&b.object.body)));
    let events: Vec<Value> = found.iter().map(|event| client.as_printed(event.object.value())).collect();
    match client.layout()? {
        _ if events.is_empty() => print_nothing_found(client),
        Layout::Plain => print_table(client, &events),
        Layout::Names => {
            for event in &found {
                client.reply.print(&slashed(&event.identity));
            }
        }
        layout => {
            let list = json!({"apiVersion": "v1", "items": events, "kind": "EventList", "metadata": {}});
            client.print_document(&layout, &list)?;
        }
    }
    Ok(())
}

/// The field selector for `--for`.
fn subject_selector(client: &mut Client) -> Done<String> {
    let Some(subject) = client.arguments.text("for") else { return Ok(String::new()) };
    let (word, name) = subject.split_once('/').ok_or_else(|| Stop::usage("--for must be in resource/name form"))?;
    let [kind] = &client.kinds_named(word)?[..] else {
        return Err(Stop::usage("you must specify only one resource"));
    };
    let identity = Arc::new(Identity::new(kind, client.namespace(), name));
    let identity = client.or_counterpart(identity);
    Ok(format!("involvedObject.kind={},involvedObject.name={}", kind.name, identity.name))
}

fn print_nothing_found(client: &mut Client) {
    let line = if client.arguments.is_on("all-namespaces") {
        "No events found.".into()
    } else {
        format!("No events found in {} namespace.", client.namespace())
    };
    client.reply.print_to_stderr(&line);
}

fn print_table(client: &mut Client, events: &[Value]) {
    let now = client.connection.now();
    let mut lines = Vec::new();
    if !client.arguments.is_on("no-headers") {
        lines.push(["NAMESPACE", "LAST SEEN", "TYPE", "REASON", "OBJECT", "MESSAGE"].map(String::from).to_vec());
    }
    for event in events {
        let field = |form: &str| fill(form, event, now);
        lines.push(vec![
            field("{metadata.namespace}"),
            event_interval(event, now),
            field("{type}"),
            field("{reason}"),
            field("{involvedObject.kind}/{involvedObject.name}"),
            field("{message}").trim().into(),
        ]);
    }
    if !client.arguments.is_on("all-namespaces") {
        for cells in &mut lines {
            cells.remove(0);
        }
    }
    client.reply.write(&aligned(lines));
}
