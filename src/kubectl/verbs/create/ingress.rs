//! `kubectl create ingress`

use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::value::{Map, Value};
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create ingress",
    flags: help::CREATE_INGRESS,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

/// `host/path=service:port[,tls[=secret]]`
struct Rule<'t> {
    host: &'t str,
    /// Without its first slash.
    path: &'t str,
    service: &'t str,
    port: &'t str,
    /// Empty for TLS with the controller's own certificate.
    tls_secret: Option<&'t str>,
}

fn run(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let flags = &client.arguments;
    let mut rules = Vec::new();
    for text in flags.all("rule") {
        rules.push(Rule::read(text).ok_or_else(|| {
            Stop::usage(format!(
                "rule {text} is invalid and should be in format host/path=svcname:svcport[,tls[=secret]]"
            ))
        })?);
    }
    let default_backend = match flags.text("default-backend").map(|text| text.split_once(':')) {
        Some(Some((service, port))) if !port.contains(':') => backend(service, port),
        Some(_) => return Err(Stop::usage("default-backend should be in format servicename:serviceport")),
        None if rules.is_empty() => {
            return Err(Stop::usage(
                "not enough information provided: every ingress has to either specify a default-backend (which \
                 catches all traffic) or a list of rules (which catch specific paths)",
            ));
        }
        None => Value::Null,
    };
    let mut annotations = Map::new();
    for text in flags.all("annotation") {
        let Some((key, value)) = text.split_once('=') else {
            return Err(Stop::usage(format!("annotation {text} is invalid and should be in format key=[value]")));
        };
        annotations.insert(key.into(), value.into());
    }
    let ingress = json!({
        "apiVersion": "networking.k8s.io/v1",
        "kind": "Ingress",
        "metadata": {"name": name, "annotations": annotations},
        "spec": {
            "ingressClassName": flags.text("class"),
            "defaultBackend": default_backend,
            "tls": tls(&rules),
            "rules": by_host(&rules),
        },
    });
    generator::create(client, ingress, Some("failed to create ingress: "))
}

impl<'t> Rule<'t> {
    fn read(text: &'t str) -> Option<Self> {
        let (route, tls_secret) = match text.split_once(',') {
            Some((route, tls)) => (route, Some(tls.split('=').nth(1).unwrap_or_default())),
            None => (text, None),
        };
        let (host, rest) = route.split_once('/')?;
        let (path, backend) = rest.split_once('=')?;
        let (service, port) = backend.split_once(':')?;
        let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        let is_valid = host.chars().all(|letter| is_in_word(letter) || "*.".contains(letter))
            && !service.is_empty()
            && service.chars().all(is_in_word)
            && port.starts_with(is_in_word);
        is_valid.then_some(Self { host, path, service, port, tls_secret })
    }

    fn http_path(&self) -> Value {
        let (path, path_type) = match self.path.strip_suffix('*') {
            Some(prefix) => (prefix, "Prefix"),
            None => (self.path, "Exact"),
        };
        json!({"path": format!("/{path}"), "pathType": path_type, "backend": backend(self.service, self.port)})
    }
}

fn backend(service: &str, port: &str) -> Value {
    let port = generator::int_or_string(port);
    let field = if port.is_number() { "number" } else { "name" };
    json!({"service": {"name": service, "port": {field: port}}})
}

fn by_host(rules: &[Rule]) -> Vec<Value> {
    let mut entries: Vec<Value> = Vec::new();
    for rule in rules {
        if entries.iter().all(|entry| entry["host"] != rule.host) {
            let paths: Vec<_> = rules.iter().filter(|other| other.host == rule.host).map(Rule::http_path).collect();
            entries.push(json!({"host": rule.host, "http": {"paths": paths}}));
        }
    }
    entries
}

/// One entry for each Secret. A host goes with the first that is named for it.
fn tls(rules: &[Rule]) -> Vec<Value> {
    let mut hosts_seen = Vec::new();
    let mut secrets: Vec<(&str, Vec<&str>)> = Vec::new();
    for Rule { host, tls_secret, .. } in rules {
        let Some(secret) = *tls_secret else { continue };
        if hosts_seen.contains(host) {
            continue;
        }
        hosts_seen.push(*host);
        match secrets.iter_mut().find(|(name, _)| *name == secret) {
            Some((_, hosts)) => hosts.push(*host),
            None if !host.is_empty() => secrets.push((secret, vec![*host])),
            None if !secret.is_empty() => secrets.push((secret, Vec::new())),
            None => {}
        }
    }
    secrets.iter().map(|(secret, hosts)| json!({"hosts": hosts, "secretName": secret})).collect()
}
