//! What `kubectl get` asks the server for.

use super::printer::{Printer, kind_of};
use super::sorting::Order;
use super::watch;
use crate::apiserver::{Body, Request, Table};
use crate::kubectl::client::{Client, Layout, Target, Unnamed, objects_of};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::schema::kinds::Kind;
use crate::server::Reason;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "get", flags: help::GET, not_modelled: &["server-print"], field_manager: None, run };

const DEFAULT_CHUNK_SIZE: i64 = 500;

fn run(client: &mut Client) -> Done {
    if client.arguments.get("raw").is_some() {
        return client.run_raw("GET");
    }
    if client.operands.is_empty() && !client.has_files() {
        return Err(Stop::usage("Required resource not specified."));
    }
    let layout = client.layout()?;
    if client.arguments.is_on("show-labels") && !layout.is_table() {
        let format = client.arguments.get("output").unwrap_or_default();
        return Err(Stop::usage(format!("--show-labels option cannot be used with {format} printer")));
    }
    let targets = client.targets(Unnamed::All)?;
    let has_lists = targets.iter().any(|target| matches!(target, Target::List(_)));
    if has_lists && client.options.subresource.is_some() {
        return Err(Stop::usage("subresource cannot be used when bulk resources are specified"));
    }
    let mut printer = Printer::new(client, &layout, &targets);
    if client.arguments.is_on("watch") || client.arguments.is_on("watch-only") {
        return watch::run(client, &mut printer, &targets);
    }
    if client.arguments.is_on("output-watch-events") {
        return Err(Stop::usage("--output-watch-events option can only be used with --watch or --watch-only"));
    }
    let order = client.arguments.text("sort-by").map(Order::read).transpose()?;
    let bodies = read_all(client, &targets, layout.is_table())?;
    let tells_of_nothing = has_lists && !client.arguments.is_on("ignore-not-found");
    if layout.is_table() {
        let mut tables = tables_by_kind(bodies);
        if let Some(order) = &order {
            tables = order.sort_tables(tables)?;
        }
        if tables.is_empty() && tells_of_nothing {
            print_nothing_found(client, &targets);
        }
        printer.print_tables(client, &tables);
        return Ok(());
    }
    let mut found: Vec<_> = bodies.into_iter().flat_map(objects_of).collect();
    if let Some(order) = &order {
        found = order.sort_objects(found)?;
    }
    if found.is_empty() && !tells_of_nothing {
        return Ok(());
    }
    // kubectl cannot tell beforehand how many objects standard input holds.
    let reads_stdin = client.arguments.list("filename").contains(&"-");
    let is_single = matches!(targets[..], [Target::Object(_)]) && !reads_stdin;
    if is_single || matches!(layout, Layout::Names | Layout::Columns(_)) {
        printer.print_each(client, &found)
    } else {
        printer.print_list(client, &found)
    }
}

/// Sends a request for each target, and goes on after a name that is not found.
fn read_all(client: &mut Client, targets: &[Target], for_table: bool) -> Done<Vec<Body>> {
    let mut bodies = Vec::new();
    for target in targets {
        match target {
            Target::List(kind) => bodies.push(list(client, kind, for_table)?),
            Target::Object(identity) => match client.get(&in_form(client.get_request(identity), for_table)) {
                Ok(body) => bodies.push(body),
                Err(status) if status.reason == Reason::NotFound && client.arguments.is_on("ignore-not-found") => {}
                Err(status) => {
                    client.explain_absence(identity, &status);
                    client.fail(status.into());
                }
            },
        }
    }
    Ok(bodies)
}

fn in_form(request: Request, for_table: bool) -> Request {
    if for_table { request.for_table() } else { request }
}

/// kubectl asks for a list in chunks. Here the first holds it all.
fn list(client: &mut Client, kind: &Arc<Kind>, for_table: bool) -> Done<Body> {
    let request = in_form(client.list_request(kind), for_table);
    let mut http = request.http();
    let chunk_size = client.arguments.integer("chunk-size").unwrap_or(DEFAULT_CHUNK_SIZE);
    if chunk_size > 0 {
        let separator = if http.path.contains('?') { '&' } else { '?' };
        http.path = format!("{}{separator}limit={chunk_size}", http.path);
    }
    let response = client.connection.send_as(http, &request, &mut client.reply);
    response.result.map_err(|status| client.list_refused(kind, &status))
}

fn print_nothing_found(client: &mut Client, targets: &[Target]) {
    if targets.iter().any(|target| client.namespace_to_list(kind_of(target)).is_some()) {
        client.print_nothing_found();
    } else {
        client.reply.print_to_stderr("No resources found");
    }
}

/// The tables that have rows. Those of one kind that follow each other become one.
fn tables_by_kind(bodies: Vec<Body>) -> Vec<Table> {
    let kind_in = |table: &Table| table.rows.first().map(|row| row.item.identity.kind.qualified.clone());
    let mut tables: Vec<Table> = Vec::new();
    for body in bodies {
        let Body::Table(table) = body else { continue };
        match tables.last_mut() {
            _ if table.rows.is_empty() => {}
            Some(last) if kind_in(last) == kind_in(&table) => last.rows.extend(table.rows),
            _ => tables.push(table),
        }
    }
    tables
}
