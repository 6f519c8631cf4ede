//! `kubectl wait`, answered from the cluster as it will be when its controllers are done.

use super::command::Command;
use crate::apiserver::Identity;
use crate::kubectl::client::{Client, Selected, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::schema::kinds::{DEFINITION, DEPLOYMENT, POD};
use crate::value::json_path::{JsonPath, plain_text};
use crate::value::{Value, go_quote, items_of, text_of};

pub const COMMAND: Command =
    Command { name: "wait", flags: help::WAIT, not_modelled: &["local"], field_manager: None, run };

enum Goal {
    Deleted,
    Created,
    Condition {
        name: String,
        status: String,
    },
    /// Without a wanted value, any will do.
    Field {
        path: JsonPath,
        wanted: Option<String>,
    },
}

fn run(client: &mut Client) -> Done {
    let goal = Goal::read(client.arguments.get("for").unwrap_or_default())?;
    if matches!(goal, Goal::Deleted) {
        return wait_for_deletion(client);
    }
    if !client.has_files() {
        // What a generated name stands for is chosen now, since the cluster forgets what happens while it is ahead.
        client.targets(Unnamed::Refused)?;
    }
    client.once_settled(&mut |client| {
        let selected = client.select(Unnamed::Refused)?;
        if selected.is_empty() && !client.has_failed() {
            let is_certain = client.connection.runs_workloads();
            return Err(if is_certain { Stop::refused("no matching resources found") } else { unknown_end() });
        }
        client.each(selected, &mut |client, selected| wait(client, &selected, &goal));
        Ok(())
    })
}

/// The objects are those that are there now.
fn wait_for_deletion(client: &mut Client) -> Done {
    let present = client.select(Unnamed::Refused)?;
    client.once_settled(&mut |client| {
        for identity in present.iter().map(Selected::identity) {
            if client.get(&client.get_request(identity)).is_ok() {
                client.fail(timed_out(identity));
            }
        }
        Ok(())
    })
}

fn wait(client: &mut Client, selected: &Selected, goal: &Goal) -> Done {
    let identity = selected.identity();
    let object = match client.object_of(selected) {
        Ok(object) => object,
        Err(_) if matches!(goal, Goal::Created) => return Err(unknown_end()),
        Err(status) => return Err(status.into()),
    };
    if goal.is_met(&object) {
        return client.confirm(identity, &object, "condition met");
    }
    if is_kept_by_controllers(client, identity, goal) {
        return Err(timed_out(identity));
    }
    Err(unknown_end())
}

fn is_kept_by_controllers(client: &Client, identity: &Identity, goal: &Goal) -> bool {
    let Goal::Condition { name, .. } = goal else { return false };
    match name.to_lowercase().as_str() {
        "ready" => identity.kind.is(POD) && client.connection.runs_workloads(),
        "available" => identity.kind.is(DEPLOYMENT) && client.connection.runs_workloads(),
        "established" | "namesaccepted" => identity.kind.is(DEFINITION),
        _ => false,
    }
}

fn timed_out(identity: &Identity) -> Stop {
    Stop::refused(format!("timed out waiting for the condition on {}/{}", identity.kind.plural, identity.name))
}

fn unknown_end() -> Stop {
    Stop::not_modelled("The end of this wait")
        .and("It is not over here, but a controller that kubedry does not run could end it.")
}

impl Goal {
    fn read(text: &str) -> Done<Self> {
        let (word, rest) = text.split_once('=').unwrap_or((text, ""));
        // A filter has equals signs of its own.
        let (subject, wanted) = match rest.rsplit_once('=').filter(|(_, wanted)| !wanted.contains(")]")) {
            Some((subject, wanted)) => (subject, Some(wanted)),
            None => (rest, None),
        };
        match word.to_lowercase().as_str() {
            "delete" => Ok(Self::Deleted),
            "create" => Ok(Self::Created),
            "condition" => Ok(Self::Condition { name: subject.into(), status: wanted.unwrap_or("true").into() }),
            "jsonpath" => {
                let path = JsonPath::relaxed(subject.trim_end_matches('=')).map_err(Stop::usage)?;
                Ok(Self::Field { path, wanted: wanted.map(|wanted| wanted.trim_matches(['"', '\'']).into()) })
            }
            _ => Err(Stop::usage(format!("unrecognized condition: {}", go_quote(text)))),
        }
    }

    fn is_met(&self, object: &Value) -> bool {
        match self {
            Self::Condition { name, status } => items_of(&object["status"]["conditions"]).iter().any(|condition| {
                text_of(&condition["type"]).eq_ignore_ascii_case(name)
                    && text_of(&condition["status"]).eq_ignore_ascii_case(status)
            }),
            Self::Field { path, wanted: Some(wanted) } => {
                matches!(path.find(object).as_deref(), Ok([found]) if plain_text(found) == *wanted)
            }
            Self::Field { path, wanted: None } => path.find(object).is_ok_and(|found| !found.is_empty()),
            Self::Created => true,
            Self::Deleted => false,
        }
    }
}
