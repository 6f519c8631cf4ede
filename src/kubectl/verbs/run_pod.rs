//! `kubectl run`

use super::command::Command;
use super::delete;
use super::generator::{self, Generated};
use crate::apiserver::{Request, Verb};
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::server::verbs::delete::{DeleteOptions, Policy};
use crate::value::{Map, Value, edit, go_quote};
use regex_lite::Regex;
use serde_json::json;

pub const COMMAND: Command =
    Command { name: "run", flags: help::RUN, not_modelled: &[], field_manager: Some("kubectl-run"), run };

fn run(client: &mut Client) -> Done {
    client.require_flags(&["image"])?;
    if client.operands.is_empty() {
        return Err(client.misuse("NAME is required for run"));
    }
    let attaches = attaches(client);
    check(client, attaches)?;
    let name = client.operands[0].clone();
    let pod = pod(client, &name)?;
    let pod = Generated::overridden(client, pod)?.send(client)?;
    let service = if client.arguments.is_on("expose") { expose(client, &name)? } else { None };
    if !attaches {
        return pod.confirm(client, "created");
    }
    if client.arguments.is_on("rm") {
        for Generated { identity, .. } in [pod].into_iter().chain(service) {
            let options = DeleteOptions::with_policy(Some(Policy::Background));
            client.exchange(&Request::new(identity.clone(), Verb::Delete(options))).result?;
            client.reply.print(&delete::confirmation(&identity, "deleted"));
        }
    }
    Err(Stop::no_container("kubectl run --attach"))
}

fn attaches(client: &Client) -> bool {
    let flags = &client.arguments;
    flags.is_on("attach") || (flags.is_on("stdin") && !flags.is_off("attach"))
}

fn check(client: &Client, attaches: bool) -> Done {
    let flags = &client.arguments;
    let image = flags.text("image").ok_or_else(|| Stop::usage("--image is required"))?;
    if !is_image_reference(image) {
        return Err(Stop::usage(format!("Invalid image name {}: invalid reference format", go_quote(image))));
    }
    if flags.is_on("tty") && !flags.is_on("stdin") {
        return Err(client.misuse("-i/--stdin is required for containers with -t/--tty=true"));
    }
    if flags.is_on("expose") && flags.text("port").is_none() {
        return Err(client.misuse("--port must be set when exposing a service"));
    }
    if let Some(policy) = flags.text("restart")
        && !matches!(policy, "Always" | "OnFailure" | "Never")
    {
        return Err(client.misuse(&format!("invalid restart policy: {policy}")));
    }
    if flags.is_on("rm") && !attaches {
        return Err(client.misuse("--rm should only be used for attached containers"));
    }
    if attaches && client.options.dry_run.is_some() {
        return Err(client.misuse(
            "--dry-run=[server|client] can't be used with attached containers options (--attach, --stdin, or --tty)",
        ));
    }
    if let Some(policy) = flags.text("image-pull-policy")
        && !matches!(policy, "Always" | "IfNotPresent" | "Never")
    {
        return Err(client.misuse(&format!("invalid image pull policy: {policy}")));
    }
    Ok(())
}

/// `[host[:port]/]name[/name…][:tag][@digest]`
fn is_image_reference(image: &str) -> bool {
    const LABEL: &str = "[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?";
    const NAME: &str = "[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*";
    const TAG_AND_DIGEST: &str = r"(:\w[\w.-]{0,127})?(@[A-Za-z][\w+.-]*:[0-9a-fA-F]{32,})?";
    let pattern = format!(r"^({LABEL}(\.{LABEL})*(:\d+)?/)?{NAME}(/{NAME})*{TAG_AND_DIGEST}$");
    Regex::new(&pattern).is_ok_and(|reference| reference.is_match(image))
}

fn pod(client: &Client, name: &str) -> Done<Value> {
    let flags = &client.arguments;
    let mut annotations = Map::new();
    for pair in flags.all("annotations") {
        match pair.split_once('=') {
            Some((key, value)) if !key.is_empty() => annotations.insert(key.into(), value.into()),
            _ => return Err(Stop::usage(format!("invalid annotations format: {pair}"))),
        };
    }
    Ok(json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "labels": labels(client, name)?, "annotations": annotations},
        "spec": {
            "containers": [container(client, name)?],
            "restartPolicy": flags.text("restart").unwrap_or("Always"),
            "dnsPolicy": "ClusterFirst",
        },
    }))
}

fn labels(client: &Client, name: &str) -> Done<Value> {
    client.arguments.text("labels").map_or(Ok(json!({"run": name})), generator::labels)
}

fn container(client: &Client, name: &str) -> Done<Value> {
    let flags = &client.arguments;
    let mut variables = Vec::new();
    for pair in flags.all("env") {
        match pair.split_once('=') {
            Some((name, value)) if generator::check_variable_name(name).is_ok() => {
                variables.push(json!({"name": name, "value": value}));
            }
            _ => return Err(Stop::usage(format!("invalid env: {pair}"))),
        }
    }
    let words_field = if flags.is_on("command") { "command" } else { "args" };
    let mut container = json!({
        "name": name,
        "image": flags.get("image"),
        words_field: generator::container_words(client),
        "env": variables,
        "imagePullPolicy": flags.get("image-pull-policy"),
        "stdin": flags.is_on("stdin"),
        "stdinOnce": flags.is_on("stdin") && !flags.is_on("leave-stdin-open"),
        "tty": flags.is_on("tty"),
    });
    if let Some(port) = flags.text("port") {
        edit::set(&mut container, "ports", json!([{"containerPort": generator::integer(port)?}]));
    }
    if flags.is_on("privileged") {
        edit::set(&mut container, "securityContext.privileged", true);
    }
    Ok(container)
}

/// None if the Service is refused, after which kubectl goes on with the Pod.
fn expose(client: &mut Client, name: &str) -> Done<Option<Generated>> {
    let port = generator::integer(client.arguments.get("port").unwrap_or_default())?;
    let own_labels = client.arguments.text("labels").map(generator::labels).transpose()?;
    let service = json!({
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": name, "labels": own_labels},
        "spec": {"ports": [{"protocol": "TCP", "port": port, "targetPort": port}], "selector": labels(client, name)?},
    });
    match Generated::new(client, service)?.send(client) {
        Ok(service) => {
            service.confirm(client, "created")?;
            if client.arguments.get("output") == Some("yaml") {
                client.reply.print("---");
            }
            Ok(Some(service))
        }
        Err(status) => {
            client.fail(status.into());
            Ok(None)
        }
    }
}
