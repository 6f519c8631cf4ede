//! `kubectl get`

use super::Reply;
use super::select::Selected;
use super::table::{self, Row};
use crate::cluster::simulation::Simulation;
use crate::kubectl::cluster::{GetCommand, Layout};
use crate::report::Problem;
use crate::text;
use crate::value::{Value, entries_of, go_format, text_of};
use serde_json::json;

impl Simulation {
    pub(super) fn run_get(&self, command: &GetCommand, reply: &mut Reply) -> Result<(), Problem> {
        let mut found = Vec::new();
        for selected in self.select(&command.target)? {
            match selected.found().map(|key| self.store.get(key)) {
                Ok(Some(object)) => {
                    if object.is_ghost() {
                        reply.advise("Some of these are not in the paste. Only their names are known.");
                    }
                    found.push((selected, shown(object.value(), command)));
                }
                Err(problem) if !command.target.ignore_not_found => reply.fail(problem),
                _ => {}
            }
        }
        if found.is_empty() && (command.target.has_names() || command.target.ignore_not_found) {
            return Ok(());
        }
        match &command.layout {
            Layout::Table | Layout::Wide if found.is_empty() => reply.print(&self.nothing_found(command)?),
            Layout::Table | Layout::Wide => self.print_tables(&found, command, reply),
            Layout::Names => found.iter().for_each(|(selected, _)| reply.print(&selected.slashed())),
            Layout::Document(format) => reply.output = text::write_within_limit(&document(found, command), *format)?,
            Layout::Template(pieces) => {
                let root = document(found, command);
                for (text, path) in pieces {
                    let values = path.as_ref().map(|path| joined(&path.find(&root), " ", plain));
                    reply.output.extend([text.as_str(), &values.unwrap_or_default()]);
                    text::check_size(reply.output.len())?;
                }
            }
            Layout::Columns(columns) => {
                let cell = |values: Vec<&Value>| {
                    if values.is_empty() { "<none>".into() } else { joined(&values, ",", go_format) }
                };
                let headings = command.headers.then(|| columns.iter().map(|(heading, _)| heading.clone()).collect());
                let rows =
                    found.iter().map(|(_, object)| columns.iter().map(|(_, path)| cell(path.find(object))).collect());
                reply.output = table::aligned(headings.into_iter().chain(rows).collect());
            }
        }
        Ok(())
    }

    fn nothing_found(&self, command: &GetCommand) -> Result<String, Problem> {
        let target = &command.target;
        let mut namespaced = false;
        for named in &target.objects {
            namespaced |= self.kinds_named(&named.kind_word)?.iter().any(|kind| kind.namespaced);
        }
        Ok(match namespaced && !target.all_namespaces {
            true => {
                format!("No resources found in {} namespace.", target.namespace.as_ref().unwrap_or(&self.namespace))
            }
            false => "No resources found".into(),
        })
    }

    fn print_tables(&self, found: &[(Selected, Value)], command: &GetCommand, reply: &mut Reply) {
        let words = &command.target.objects;
        let several_kinds = words.iter().any(|named| named.kind_word == "all")
            || words.windows(2).any(|pair| pair[0].kind_word != pair[1].kind_word);
        let mut tables = Vec::new();
        for group in found.chunk_by(|(a, _), (b, _)| a.kind.qualified == b.kind.qualified) {
            let mut lines = Vec::new();
            for (selected, object) in group {
                let name = if several_kinds || command.show_kind { selected.slashed() } else { selected.name.clone() };
                let own = table::columns(&selected.kind, object, self.now);
                if own.is_none() || matches!(command.layout, Layout::Wide) {
                    reply.advise("A real cluster prints more columns than kubedry does here.");
                }
                let own = own.unwrap_or_else(|| vec![table::age(object, self.now)]);
                let (headings, cells): (Vec<_>, Vec<_>) = row(name, own, selected, object, command).into_iter().unzip();
                if lines.is_empty() && command.headers {
                    lines.push(headings.into_iter().map(String::from).collect());
                }
                lines.push(cells);
            }
            tables.push(table::aligned(lines));
        }
        reply.output = tables.join(if command.headers { "\n" } else { "" });
    }
}

fn row(name: String, own: Row, selected: &Selected, object: &Value, command: &GetCommand) -> Row {
    let namespace =
        (command.target.all_namespaces && selected.kind.namespaced).then(|| ("NAMESPACE", selected.namespace.clone()));
    let labels = command.show_labels.then(|| {
        let labels = entries_of(&object["metadata"]["labels"]).map(|(key, value)| format!("{key}={}", text_of(value)));
        ("LABELS", table::listed(labels.collect()))
    });
    namespace.into_iter().chain([("NAME", name)]).chain(own).chain(labels).collect()
}

/// kubectl prints keys in alphabetical order, and hides `managedFields`.
fn shown(mut object: Value, command: &GetCommand) -> Value {
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut)
        && !command.show_managed_fields
    {
        metadata.shift_remove("managedFields");
    }
    object.sort_all_objects();
    object
}

fn document(found: Vec<(Selected, Value)>, command: &GetCommand) -> Value {
    let mut items: Vec<_> = found.into_iter().map(|(_, object)| object).collect();
    if command.target.has_names()
        && command.target.objects.len() == 1
        && let Some(only) = items.pop()
    {
        return only;
    }
    json!({"apiVersion": "v1", "items": Value::Array(items), "kind": "List", "metadata": {"resourceVersion": ""}})
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn joined(values: &[&Value], separator: &str, write: fn(&Value) -> String) -> String {
    values.iter().map(|value| write(value)).collect::<Vec<_>>().join(separator)
}
