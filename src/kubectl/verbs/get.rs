//! `kubectl get`

use crate::cluster::Identity;
use crate::kubectl::client::{Client, Layout, Unnamed, aligned, as_printed, list_of, slashed};
use crate::kubectl::operands::{self, Named};
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Subresource};
use crate::server::kinds::{self, Row};
use crate::value::{Value, entries_of, go_format, text_of};

pub fn run(client: &mut Client) -> Done {
    if client.operands.is_empty() && !client.has_files() {
        return Err(Stop::usage("Required resource not specified."));
    }
    if let Some(other) = client.subresource.filter(|subresource| *subresource != Subresource::Status) {
        return Err(Stop::not_modelled(&format!("`kubectl get --subresource={}`", other.name())));
    }
    let (layout, named) = (client.layout()?, operands::read(&client.operands).map_err(Stop::misused)?);
    let found = fetch_all(client)?;
    let has_names = client.has_files() || named.iter().any(|named| named.name.is_some());
    if found.is_empty() && (has_names || client.arguments.is_on("ignore-not-found")) {
        return Ok(());
    }
    match &layout {
        Layout::Plain | Layout::Wide if found.is_empty() => print_nothing_found(client, &named)?,
        Layout::Plain | Layout::Wide => print_tables(client, &found, &named, &layout),
        Layout::Names => found.iter().for_each(|(identity, _)| client.reply.print(&slashed(identity))),
        Layout::Columns(columns) => {
            let cell = |values: Vec<&Value>| kinds::listed(values.into_iter().map(go_format).collect());
            let headings = columns.iter().map(|(heading, _)| heading.clone()).collect();
            let headings = Some(headings).filter(|_| !client.arguments.is_on("no-headers"));
            let rows =
                found.iter().map(|(_, object)| columns.iter().map(|(_, path)| cell(path.find(object))).collect());
            client.reply.write(&aligned(headings.into_iter().chain(rows).collect()));
        }
        _ => {
            let mut items: Vec<_> = found.into_iter().map(|(_, object)| object).collect();
            let is_single = has_names && named.len() <= 1 && items.len() == 1;
            client.print_document(&layout, &if is_single { items.remove(0) } else { list_of(items) })?;
        }
    }
    Ok(())
}

fn fetch_all(client: &mut Client) -> Done<Vec<(Identity, Value)>> {
    let (selected, mut found) = (client.select(Unnamed::All)?, Vec::new());
    client.each(selected, &mut |client, identity| {
        if client.cluster.get(&identity).is_ok_and(|(_, object)| object.is_ghost()) {
            client.reply.advise(Advice::note(
                "only-names-known",
                "Some of these are not in the paste. Only their names are known.",
            ));
        }
        match client.fetch(&identity) {
            Ok(object) => found.push((identity, as_printed(object, client.arguments.is_on("show-managed-fields")))),
            Err(stop) if !client.arguments.is_on("ignore-not-found") => return Err(stop),
            Err(_) => {}
        }
        Ok(())
    });
    Ok(found)
}

fn print_nothing_found(client: &mut Client, named: &[Named]) -> Done {
    let mut namespaced = false;
    for Named { kind_word, .. } in named {
        namespaced |= client.kinds_named(kind_word)?.iter().any(|kind| kind.namespaced);
    }
    match namespaced && !client.arguments.is_on("all-namespaces") {
        true => client.print_nothing_found(),
        false => client.reply.print_to_stderr("No resources found"),
    }
    Ok(())
}

fn print_tables(client: &mut Client, found: &[(Identity, Value)], named: &[Named], layout: &Layout) {
    let groups = || found.chunk_by(|(a, _), (b, _)| a.kind.qualified == b.kind.qualified);
    let shows_kind = client.arguments.is_on("show-kind")
        || groups().nth(1).is_some()
        || named.windows(2).any(|pair| pair[0].kind_word != pair[1].kind_word)
        || named.first().is_some_and(|first| client.cluster.store().kinds.named(&first.kind_word).len() > 1);
    let (has_headings, now) = (!client.arguments.is_on("no-headers"), client.cluster.now());
    let mut tables = Vec::new();
    for group in groups() {
        let mut lines = Vec::new();
        for (identity, object) in group {
            let own = kinds::columns(identity.kind.group(), &identity.kind.name, object, now);
            if own.is_none() || matches!(layout, Layout::Wide) {
                client.reply.advise(Advice::note(
                    "fewer-columns",
                    "A real cluster prints more columns than kubedry does here.",
                ));
            }
            let name = if shows_kind { slashed(identity) } else { identity.name.clone() };
            let own = own.into_iter().flatten().chain([kinds::age(object, now)]).collect();
            let (headings, cells): (Vec<_>, Vec<_>) = row(client, name, own, identity, object).into_iter().unzip();
            if lines.is_empty() && has_headings {
                lines.push(headings.into_iter().map(String::from).collect());
            }
            lines.push(cells);
        }
        tables.push(aligned(lines));
    }
    client.reply.write(&tables.join(if has_headings { "\n" } else { "" }));
}

fn row(client: &Client, name: String, own: Row, identity: &Identity, object: &Value) -> Row {
    let shows_namespace = client.arguments.is_on("all-namespaces") && identity.kind.namespaced;
    let namespace = shows_namespace.then(|| ("NAMESPACE", identity.namespace.to_string()));
    let labels = client.arguments.is_on("show-labels").then(|| {
        let labels = entries_of(&object["metadata"]["labels"]).map(|(key, value)| format!("{key}={}", text_of(value)));
        ("LABELS", kinds::listed(labels.collect()))
    });
    namespace.into_iter().chain([("NAME", name)]).chain(own).chain(labels).collect()
}
