//! `kubectl get`

use super::command::Command;
use crate::apiserver::{Accepted, Body, Request, Table, TableRow};
use crate::explain::commands;
use crate::kubectl::client::{Client, CustomColumn, Layout, Target, Unnamed, aligned, list_of, objects_of, slashed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Subresource};
use crate::schema::kinds::Kind;
use crate::server::Reason;
use crate::server::kinds::listed;
use crate::value::{Value, entries_of, go_format, text_of};
use std::sync::Arc;

pub const COMMAND: Command = Command {
    name: "get",
    flags: help::GET,
    not_modelled: &["label-columns", "output-watch-events", "server-print", "sort-by", "watch-only"],
    field_manager: None,
    run,
};

const DEFAULT_CHUNK_SIZE: i64 = 500;

fn run(client: &mut Client) -> Done {
    if client.arguments.get("raw").is_some() {
        return client.run_raw("GET");
    }
    if client.operands.is_empty() && !client.has_files() {
        return Err(Stop::usage("Required resource not specified."));
    }
    if let Some(subresource) = client.options.subresource
        && subresource != Subresource::Status
    {
        return Err(Stop::not_modelled(&format!("`kubectl get --subresource={}`", subresource.name())));
    }
    let layout = client.layout()?;
    let targets = client.targets(Unnamed::All)?;
    let for_table = matches!(layout, Layout::Plain | Layout::Wide);
    let bodies = read_all(client, &targets, for_table)?;
    let has_lists = targets.iter().any(|target| matches!(target, Target::List(_)));
    let tells_of_nothing = has_lists && !client.arguments.is_on("ignore-not-found");
    if for_table {
        let tables = tables_by_kind(bodies);
        if tables.is_empty() && tells_of_nothing {
            print_nothing_found(client, &targets);
        }
        print_tables(client, &tables, &targets, &layout);
        return Ok(());
    }
    let found: Vec<_> = bodies.into_iter().flat_map(objects_of).collect();
    if found.is_empty() && !tells_of_nothing {
        return Ok(());
    }
    let mut objects = Vec::new();
    for item in &found {
        advise_on(client, item);
        if matches!(layout, Layout::Names) {
            client.reply.print(&slashed(&item.identity));
        } else {
            objects.push(client.as_printed(item.object.value()));
        }
    }
    match (&layout, &targets[..], &objects[..]) {
        (Layout::Names, ..) => {}
        (Layout::Columns(columns), ..) => print_columns(client, columns, &objects),
        (_, [Target::Object(_)], [only]) => client.print_document(&layout, only)?,
        _ => client.print_document(&layout, &list_of(objects))?,
    }
    Ok(())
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

fn advise_on(client: &mut Client, item: &Accepted) {
    client.check_version(item);
    if item.object.is_ghost() {
        client.reply.advise(commands::only_names_known());
    }
}

fn kind_of(target: &Target) -> &Kind {
    match target {
        Target::Object(identity) => &identity.kind,
        Target::List(kind) => kind,
    }
}

fn print_nothing_found(client: &mut Client, targets: &[Target]) {
    if targets.iter().any(|target| client.namespace_to_list(kind_of(target)).is_some()) {
        client.print_nothing_found();
    } else {
        client.reply.print_to_stderr("No resources found");
    }
}

fn print_columns(client: &mut Client, columns: &[CustomColumn], objects: &[Value]) {
    let mut lines = Vec::new();
    if !client.arguments.is_on("no-headers") {
        lines.push(columns.iter().map(|column| column.heading.clone()).collect());
    }
    for object in objects {
        let cell = |column: &CustomColumn| listed(column.path.find(object).into_iter().map(go_format).collect());
        lines.push(columns.iter().map(cell).collect());
    }
    client.reply.write(&aligned(lines));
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

fn print_tables(client: &mut Client, tables: &[Table], targets: &[Target], layout: &Layout) {
    let has_several_kinds = targets.windows(2).any(|pair| kind_of(&pair[0]).qualified != kind_of(&pair[1]).qualified);
    let shows_kind = has_several_kinds || client.arguments.is_on("show-kind");
    let has_headings = !client.arguments.is_on("no-headers");
    for (position, table) in tables.iter().enumerate() {
        if !table.is_complete || matches!(layout, Layout::Wide) {
            let message = "A real cluster prints more columns than kubedry does here.";
            client.reply.advise(Advice::note("fewer-columns", message));
        }
        let mut lines = Vec::new();
        if has_headings {
            lines.push(headings(client, table));
        }
        for row in &table.rows {
            advise_on(client, &row.item);
            lines.push(cells(client, row, shows_kind));
        }
        if position > 0 && has_headings {
            client.reply.print("");
        }
        client.reply.write(&aligned(lines));
    }
}

fn shows_namespace(client: &Client, row: &TableRow) -> bool {
    client.arguments.is_on("all-namespaces") && row.item.identity.kind.namespaced
}

fn headings(client: &Client, table: &Table) -> Vec<String> {
    let mut headings = Vec::new();
    if table.rows.first().is_some_and(|row| shows_namespace(client, row)) {
        headings.push("NAMESPACE".into());
    }
    headings.extend(table.columns.iter().map(|column| column.name.to_uppercase()));
    if client.arguments.is_on("show-labels") {
        headings.push("LABELS".into());
    }
    headings
}

/// The server's cells start with the name.
fn cells(client: &Client, row: &TableRow, shows_kind: bool) -> Vec<String> {
    let identity = &row.item.identity;
    let mut cells = Vec::new();
    if shows_namespace(client, row) {
        cells.push(identity.namespace.to_string());
    }
    cells.push(if shows_kind { slashed(identity) } else { identity.name.clone() });
    cells.extend(row.cells.iter().skip(1).cloned());
    if client.arguments.is_on("show-labels") {
        let mut labels: Vec<_> = entries_of(row.item.object.labels()).collect();
        labels.sort_unstable_by_key(|(key, _)| *key);
        cells.push(listed(labels.into_iter().map(|(key, value)| format!("{key}={}", text_of(value))).collect()));
    }
    cells
}
