//! Finds the field that the operand names, and prints it with its own fields.

use super::field::Field;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::report::Caveat;
use crate::schema::kinds::Kind;
use crate::schema::version_of;
use crate::text;
use crate::value::go_quote;
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "explain", flags: help::EXPLAIN, not_modelled: &[], field_manager: None, run };

fn run(client: &mut Client) -> Done {
    let operand = match &client.operands[..] {
        [operand] => operand.clone(),
        [] => {
            return Err(Stop::usage(
                "You must specify the type of resource to explain. Use \"kubectl api-resources\" for a complete list \
                 of supported resources.",
            ));
        }
        _ => return Err(Stop::usage("We accept only this format: explain RESOURCE")),
    };
    let (kind, path) = kind_and_path(client, operand.trim_end_matches('.'))?;
    let api_version = client.arguments.text("api-version").unwrap_or(&kind.api_version).to_string();
    let discovery = client.connection.discovery();
    if !discovery.serves_version(&kind, &api_version) {
        return Err(Stop::refused(format!("couldn't find resource for \"{api_version}, Resource={}\"", kind.plural)));
    }
    let release = discovery.release();
    let definition = discovery.definition(&kind, &api_version);
    let shape = release.shape_of(&json!({"apiVersion": api_version, "kind": kind.name}), definition.as_deref());
    if !shape.is_known() {
        return Err(Stop::not_modelled("Explaining a custom resource without its CRD"));
    }
    if !kind.group().is_empty() {
        client.reply.print(&format!("GROUP:      {}", kind.group()));
    }
    client.reply.print(&format!("KIND:       {}\nVERSION:    {}\n", kind.name, version_of(&api_version)));
    let mut field = Field::root(shape, release);
    for name in path {
        let child = field.children().into_iter().find(|child| child.name == name);
        field = child.ok_or_else(|| Stop::refused(format!("field {} does not exist", go_quote(name))))?;
    }
    if definition.is_none() {
        let assumed = "kubedry leaves out the descriptions, allowed values and `-required-` marks of built-in fields.";
        client.reply.add_caveat(Caveat::Assumed(assumed.into()));
    }
    print_heading(client, &field);
    print_children(client, &field, &mut Vec::new())
}

/// The kind may come with its group, as in `deployments.apps.spec`.
fn kind_and_path<'o>(client: &Client, operand: &'o str) -> Done<(Arc<Kind>, Vec<&'o str>)> {
    let (word, rest) = operand.split_once('.').unwrap_or((operand, ""));
    for kind in client.connection.discovery().kinds().filter(|kind| kind.answers_to(word)) {
        if let Some(path) = rest.strip_prefix(kind.group())
            && (path.is_empty() || path.starts_with('.'))
        {
            return Ok((kind.clone(), path.split('.').skip(1).collect()));
        }
    }
    let kind = client.connection.discovery().kinds().find(|kind| kind.answers_to(word));
    let kind = kind.ok_or_else(|| Stop::bare(format!("the server doesn't have a resource type {}", go_quote(word))))?;
    Ok((kind.clone(), rest.split_terminator('.').collect()))
}

fn print_heading(client: &mut Client, field: &Field) {
    if !field.name.is_empty() {
        client.reply.print(&format!("FIELD: {} <{}>", field.name, field.type_name()));
        for (heading, lines) in [("ENUM", field.allowed_values()), ("MERGING", field.merge_rules())] {
            if !lines.is_empty() {
                client.reply.print(&format!("{heading}:\n    {}", lines.join("\n    ")));
            }
        }
        client.reply.print("");
    }
    if !field.description().is_empty() {
        client.reply.print("DESCRIPTION:");
        print_description(client, field);
        client.reply.print("");
    }
}

fn print_description(client: &mut Client, field: &Field) {
    for line in field.description().lines() {
        client.reply.print(&format!("    {line}"));
    }
}

/// `above` holds the struct of each level that is being printed, since one may hold itself.
fn print_children(client: &mut Client, field: &Field, above: &mut Vec<Option<&'static str>>) -> Done {
    let children = field.children();
    let own = field.struct_name();
    if children.is_empty() || (own.is_some() && above.contains(&own)) {
        return Ok(());
    }
    if above.is_empty() {
        client.reply.print("FIELDS:");
    }
    above.push(own);
    let indent = "  ".repeat(above.len());
    for child in children {
        let mark = if child.is_required { " -required-" } else { "" };
        client.reply.print(&format!("{indent}{}\t<{}>{mark}", child.name, child.type_name()));
        let allowed = child.allowed_values();
        if !allowed.is_empty() {
            client.reply.print(&format!("{indent}enum: {}", allowed.join(", ")));
        }
        let rules = child.merge_rules();
        if !rules.is_empty() {
            client.reply.print(&format!("{indent}{}", rules.join("; ")));
        }
        text::check_size(client.reply.stdout.len())?;
        if client.arguments.is_on("recursive") {
            print_children(client, &child, above)?;
        } else {
            print_description(client, &child);
            client.reply.print("");
        }
    }
    above.pop();
    Ok(())
}
