//! What the commands share that make an object from their flags.

use crate::apiserver::{Identity, Request, Verb};
use crate::explain::Proposal;
use crate::kubectl::client::{Client, Source};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::with_last_applied;
use crate::report::PatchType;
use crate::server::Status;
use crate::server::validation::formats::Quantity;
use crate::value::{Map, Value, edit, go_quote, text_of};
use std::sync::Arc;

/// An object that is ready to be sent.
pub struct Generated {
    pub identity: Arc<Identity>,
    pub object: Value,
}

impl Generated {
    /// Null and empty fields of `object` are dropped wherever Go omits them.
    pub fn new(client: &Client, object: Value) -> Done<Self> {
        let mut object = client.typed(object)?;
        let Some(identity) = client.connection.discovery().identify(&object, client.namespace()) else {
            return Err(Stop::not_modelled(&format!("A cluster that serves no {}", text_of(&object["kind"]))));
        };
        if let Some(namespace) = client.arguments.text("namespace")
            && identity.kind.namespaced
        {
            edit::set(&mut object, "metadata.namespace", namespace);
        }
        client.record(&mut object);
        if client.arguments.is_on("save-config") {
            object = with_last_applied(object);
        }
        Ok(Self { identity: Arc::new(identity), object })
    }

    /// The same, after the patch of `--overrides`.
    pub fn overridden(client: &mut Client, object: Value) -> Done<Self> {
        let Some(text) = client.arguments.text("overrides") else { return Self::new(client, object) };
        let patch_type = match client.arguments.text("override-type").unwrap_or("merge") {
            "json" => PatchType::Json,
            "merge" => PatchType::Merge,
            "strategic" => PatchType::Strategic,
            other => return Err(Stop::usage(format!("invalid override type: {other}"))),
        };
        let patch = serde_json::from_str(text).map_err(|_| Stop::usage("Invalid JSON Patch"))?;
        let mut object = client.typed(object)?;
        if let Some(proposal) = Proposal::of(&Request::new(client.identity_of(&object), Verb::Patch(patch_type, patch)))
        {
            let patched = client.patch_locally(&object, &proposal, Source::Kubectl);
            object = patched.map_err(|status| Stop::quoting("", &status, ""))?.object;
        }
        Self::new(client, object)
    }

    /// Creates the object, unless the run is dry, and gives it as it then is.
    pub fn send(self, client: &mut Client) -> Result<Self, Status> {
        if client.is_client_dry_run() {
            return Ok(self);
        }
        let created = client.send_own(&self.identity, Verb::Create(self.object))?;
        Ok(Self { object: created.object.value(), identity: created.identity })
    }

    pub fn confirm(&self, client: &mut Client, done: &str) -> Done {
        client.confirm_typed(&self.identity, &self.object, done)
    }
}

/// The one operand before `--`.
pub fn name(client: &Client) -> Done<String> {
    match &client.operands[..client.operands.len().saturating_sub(client.arguments.after_dashes)] {
        [name] if name.is_empty() => Err(Stop::usage("name must be specified")),
        [name] => Ok(name.clone()),
        names => Err(client.misuse(&format!("exactly one NAME is required, got {}", names.len()))),
    }
}

/// The words after the name, which a container is to run.
pub fn container_words<'c>(client: &'c Client) -> &'c [String] {
    client.operands.get(1..).unwrap_or_default()
}

/// Creates the object, and says so. `failure` opens kubectl's error, if it has words of its own.
pub fn create(client: &mut Client, object: Value, failure: Option<&str>) -> Done {
    let created = Generated::new(client, object)?.send(client).map_err(|status| match failure {
        Some(failure) => Stop::quoting(failure, &status, ""),
        None => Stop::server(&status),
    })?;
    created.confirm(client, "created")
}

/// `app=web,tier=front`
pub fn labels(text: &str) -> Done<Value> {
    let mut labels = Map::new();
    for pair in text.split(',') {
        match pair.split('=').collect::<Vec<_>>()[..] {
            ["", _] => return Err(Stop::usage("unexpected empty label key")),
            [key, value] => labels.insert(key.into(), value.into()),
            _ => return Err(Stop::usage(format!("unexpected label spec: {pair}"))),
        };
    }
    Ok(labels.into())
}

/// The `cpu=1,memory=1Gi` of a flag.
pub fn resource_list(client: &Client, flag: &str) -> Done<Map> {
    let mut amounts = Map::new();
    let Some(text) = client.arguments.text(flag) else { return Ok(amounts) };
    for pair in text.split(',') {
        let [resource, amount] = pair.split('=').collect::<Vec<_>>()[..] else {
            return Err(Stop::usage(format!("Invalid argument syntax {pair}, expected <resource>=<value>")));
        };
        amounts.insert(resource.into(), Quantity::parse(amount).map_err(Stop::usage)?.canonical().into());
    }
    Ok(amounts)
}

pub fn integer(text: &str) -> Done<i32> {
    text.parse().map_err(|_| Stop::usage(format!("strconv.Atoi: parsing {}: invalid syntax", go_quote(text))))
}

pub fn int_or_string(text: &str) -> Value {
    text.parse::<i32>().map_or_else(|_| text.into(), Value::from)
}

/// kubectl keeps to the rule for names that the API server has dropped.
pub fn check_variable_name(name: &str) -> Done {
    const RULE: &str = "a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or \
        '.', and must not start with a digit (e.g. 'my.env-name',  or 'MY_ENV.NAME',  or 'MyEnvName1', regex used for \
        validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')";
    let is_valid = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._".contains(letter));
    if is_valid { Ok(()) } else { Err(Stop::usage(format!("{} is not a valid key name: {RULE}", go_quote(name)))) }
}
