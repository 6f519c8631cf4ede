//! `kubectl get --watch`

use super::printer::Printer;
use crate::apiserver::{Body, Request, Selectors, WatchEvent};
use crate::kubectl::client::{Client, Target, objects_of};
use crate::kubectl::stop::{Done, Stop};
use crate::report::Advice;
use crate::text;
use serde_json::json;

pub fn run(client: &mut Client, printer: &mut Printer, targets: &[Target]) -> Done {
    let request = match targets {
        [Target::List(kind)] => client.list_request(kind),
        [Target::Object(identity)] => {
            let fields = format!("metadata.name={}", identity.name);
            Request::list(&identity.kind, Some(&identity.namespace), Selectors { fields, ..Selectors::default() })
        }
        _ => return Err(Stop::usage("you may only specify a single resource type")),
    };
    if client.arguments.text("sort-by").is_some() {
        client.reply.print_to_stderr("warning: --watch or --watch-only requested, --sort-by will be ignored");
    }
    let request = if printer.layout.is_table() { request.for_table() } else { request };
    let mut events = client.connection.watch(&request, &mut client.reply)?;
    if let [Target::Object(identity)] = targets
        && events.iter().all(|event| objects_of(event.body.clone()).is_empty())
    {
        client.fetch(identity)?;
    }
    if client.arguments.is_on("watch-only") {
        events.remove(0);
    }
    for event in events {
        print(client, printer, event)?;
        text::check_size(client.reply.stdout.len())?;
    }
    let message = "A real watch goes on until you stop it. Here it ends when the controllers have nothing left to do.";
    client.reply.advise(Advice::note("watch-ends", message));
    Ok(())
}

fn print(client: &mut Client, printer: &mut Printer, event: WatchEvent) -> Done {
    let shows_change = client.arguments.is_on("output-watch-events");
    if let Body::Table(table) = &event.body {
        printer.print_rows(client, table, shows_change.then_some(event.change));
        return Ok(());
    }
    let items = objects_of(event.body);
    if !shows_change || !printer.layout.shows_objects() {
        return printer.print_each(client, &items);
    }
    for item in items {
        let document = json!({"object": client.as_printed(item.object.value()), "type": event.change});
        client.print_document(printer.layout, &document)?;
    }
    Ok(())
}
