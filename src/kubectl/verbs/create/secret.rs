//! `kubectl create secret`

use super::data::{self, Entry};
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::report::Caveat;
use crate::server::validation::formats::names;
use crate::value::{Map, edit, go_escaped, go_quote};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

pub const GENERIC: Command = Command {
    name: "create secret generic",
    flags: help::CREATE_SECRET_GENERIC,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: generic,
};

pub const DOCKER_REGISTRY: Command = Command {
    name: "create secret docker-registry",
    flags: help::CREATE_SECRET_DOCKER_REGISTRY,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: docker_registry,
};

pub const TLS: Command = Command {
    name: "create secret tls",
    flags: help::CREATE_SECRET_TLS,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: tls,
};

const DOCKER_CONFIG: &str = ".dockerconfigjson";

fn generic(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let data = encoded(data::entries(client)?)?;
    let secret_type = client.arguments.get("type").unwrap_or_default().to_string();
    create(client, &name, &secret_type, &data)
}

fn docker_registry(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let mut sources = Vec::new();
    for source in client.arguments.list("from-file") {
        sources.push(if source.contains('=') { source.into() } else { format!("{DOCKER_CONFIG}={source}") });
    }
    let data = if sources.is_empty() {
        encoded(vec![(DOCKER_CONFIG, &docker_config(client)?)])?
    } else {
        let files = sources.iter().map(|source| data::of_file(client, source)).collect::<Done<Vec<_>>>()?;
        encoded(files.concat())?
    };
    create(client, &name, "kubernetes.io/dockerconfigjson", &data)
}

fn docker_config(client: &Client) -> Done<String> {
    let flags = &client.arguments;
    let (Some(user), Some(password)) = (flags.text("docker-username"), flags.text("docker-password")) else {
        return Err(Stop::usage(
            "either --from-file or the combination of --docker-username, --docker-password and --docker-server is \
             required",
        ));
    };
    let server = flags.text("docker-server").unwrap_or("https://index.docker.io/v1/");
    let mut login = json!({"username": user, "password": password});
    edit::set(&mut login, "email", flags.text("docker-email"));
    edit::set(&mut login, "auth", BASE64_STANDARD.encode(format!("{user}:{password}")));
    Ok(go_escaped(&json!({"auths": {server: login}}).to_string()))
}

fn tls(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let (Some(certificate), Some(key)) = (client.arguments.text("cert"), client.arguments.text("key")) else {
        return Err(Stop::usage("key and cert must be specified"));
    };
    let certificate = client.input.file(certificate)?;
    let key = client.input.file(key)?;
    for (text, what) in [(certificate, "certificate"), (key, "key")] {
        if !text.contains("-----BEGIN ") {
            return Err(Stop::usage(format!("tls: failed to find any PEM data in {what} input")));
        }
    }
    client.reply.add_caveat(Caveat::Unchecked("kubectl's check that the key and the certificate are a pair".into()));
    create(client, &name, "kubernetes.io/tls", &encoded(vec![("tls.crt", certificate), ("tls.key", key)])?)
}

fn encoded(entries: Vec<Entry>) -> Done<Map> {
    let mut data = Map::new();
    for (key, text) in entries {
        let faults = names::config_key(key).join(";");
        if !faults.is_empty() {
            return Err(Stop::usage(format!("{} is not valid key name for a Secret {faults}", go_quote(key))));
        }
        if data.insert(key.into(), BASE64_STANDARD.encode(text).into()).is_some() {
            return Err(Stop::usage(format!("cannot add key {key}, another key by that name already exists")));
        }
    }
    Ok(data)
}

fn create(client: &mut Client, name: &str, secret_type: &str, data: &Map) -> Done {
    let mut secret =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "data": data, "type": secret_type});
    data::append_hash(client, &mut secret);
    generator::create(client, secret, Some("failed to create secret "))
}
