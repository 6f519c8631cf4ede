//! `kubectl config`, on a kubeconfig whose contexts all lead to this cluster.

use super::command::Command;
use super::discovery::SERVER;
use crate::cluster::Kubeconfig;
use crate::kubectl::client::{Client, Layout, aligned};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Caveat, Format};
use crate::text::excerpt;
use crate::value::{edit, go_quote};
use serde_json::json;

pub const CURRENT_CONTEXT: Command = Command {
    name: "config current-context",
    flags: help::CONFIG_CURRENT_CONTEXT,
    not_modelled: &[],
    field_manager: None,
    run: current_context,
};

pub const GET_CONTEXTS: Command = Command {
    name: "config get-contexts",
    flags: help::CONFIG_GET_CONTEXTS,
    not_modelled: &[],
    field_manager: None,
    run: get_contexts,
};

pub const SET_CONTEXT: Command = Command {
    name: "config set-context",
    flags: help::CONFIG_SET_CONTEXT,
    not_modelled: &[],
    field_manager: None,
    run: set_context,
};

pub const USE_CONTEXT: Command = Command {
    name: "config use-context",
    flags: help::CONFIG_USE_CONTEXT,
    not_modelled: &[],
    field_manager: None,
    run: use_context,
};

pub const VIEW: Command =
    Command { name: "config view", flags: help::CONFIG_VIEW, not_modelled: &[], field_manager: None, run: view };

fn current_context(client: &mut Client) -> Done {
    client.reply.print(&client.connection.kubeconfig().current);
    Ok(())
}

fn get_contexts(client: &mut Client) -> Done {
    let kubeconfig = client.connection.kubeconfig().clone();
    let names_only = client.arguments.get("output") == Some("name");
    let mut lines = Vec::new();
    if !names_only && !client.arguments.is_on("no-headers") {
        lines.push(["CURRENT", "NAME", "CLUSTER", "AUTHINFO", "NAMESPACE"].map(String::from).to_vec());
    }
    for context in &kubeconfig.contexts {
        if client.operands.is_empty() || client.operands.contains(&context.name) {
            let mark = if context.name == kubeconfig.current { "*" } else { "" };
            let cells = [mark, &context.name, Kubeconfig::NAME, Kubeconfig::NAME, &context.namespace].map(String::from);
            lines.push(if names_only { vec![context.name.clone()] } else { cells.to_vec() });
        }
    }
    client.reply.write(&aligned(lines));
    match client.operands.iter().find(|name| kubeconfig.context(name).is_none()) {
        Some(name) => Err(Stop::refused(format!("context {name} not found"))),
        None => Ok(()),
    }
}

fn set_context(client: &mut Client) -> Done {
    let name = match (&client.operands[..], client.arguments.is_on("current")) {
        ([], true) => client.connection.kubeconfig().current.clone(),
        ([name], false) => name.clone(),
        ([], false) => return Err(Stop::usage("you must specify a non-empty context name or --current")),
        ([_], true) => return Err(Stop::usage("you cannot specify both a context name and --current")),
        _ => return Err(Stop::usage(format!("Unexpected args: [{}]", client.operands.join(" ")))),
    };
    let kubeconfig = client.connection.open_kubeconfig(&mut client.reply);
    let done = if kubeconfig.context(&name).is_some() { "modified" } else { "created" };
    kubeconfig.set_context(&name, client.arguments.get("namespace"));
    client.reply.print(&format!("Context {} {done}.", go_quote(&name)));
    Ok(())
}

fn use_context(client: &mut Client) -> Done {
    let [name] = &client.operands[..] else {
        return Err(Stop::usage(format!("Unexpected args: [{}]", client.operands.join(" "))));
    };
    let kubeconfig = client.connection.open_kubeconfig(&mut client.reply);
    if kubeconfig.context(name).is_none() {
        let assumed = format!("The context `{}` is taken to exist, and to lead to these objects.", excerpt(name));
        client.reply.add_caveat(Caveat::Assumed(assumed));
        kubeconfig.set_context(name, None);
    }
    kubeconfig.current.clone_from(name);
    client.reply.print(&format!("Switched to context {}.", go_quote(name)));
    Ok(())
}

fn view(client: &mut Client) -> Done {
    let kubeconfig = client.connection.kubeconfig();
    let mut contexts = Vec::new();
    for context in &kubeconfig.contexts {
        if context.name == kubeconfig.current || !client.arguments.is_on("minify") {
            let mut entry =
                json!({"name": context.name, "context": {"cluster": Kubeconfig::NAME, "user": Kubeconfig::NAME}});
            edit::set(&mut entry, "context.namespace", kubeconfig.namespace_of(&context.name));
            contexts.push(entry);
        }
    }
    let config = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": Kubeconfig::NAME, "cluster": {"server": SERVER}}],
        "users": [{"name": Kubeconfig::NAME, "user": {}}],
        "contexts": contexts,
        "current-context": kubeconfig.current,
    });
    let layout = client.layout()?;
    let layout = if layout.shows_objects() { layout } else { Layout::Document(Format::Yaml) };
    client.print_document(&layout, &client.as_printed(config))
}
