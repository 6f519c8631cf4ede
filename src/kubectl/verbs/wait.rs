//! `kubectl wait`, answered from the cluster as it will be when its controllers are done.

use crate::cluster::Identity;
use crate::kubectl::client::{Client, FieldPath, Unnamed};
use crate::kubectl::stop::{Done, Stop};
use crate::schema::kinds::DEFINITION;
use crate::text::excerpt;
use crate::value::{Value, go_quote, items_of, text_of};

enum Goal {
    Deleted,
    Created,
    /// Its type and status.
    Condition(String, String),
    Field(FieldPath, Option<String>),
}

/// The conditions that kubedry's controllers keep, when they run.
const KEPT: [(&str, &str); 2] = [("Pod", "Ready"), ("Deployment.apps", "Available")];

pub fn run(client: &mut Client) -> Done {
    let goal = Goal::read(client.arguments.get("for").unwrap_or_default())?;
    let present = client.select(Unnamed::Refused)?;
    client.once_settled(&mut |client| {
        let selected = if matches!(goal, Goal::Deleted) { present.clone() } else { client.select(Unnamed::Refused)? };
        if selected.is_empty() && !matches!(goal, Goal::Deleted) {
            return Err(if client.cluster.runs_workloads() {
                Stop::refused("no matching resources found")
            } else {
                unknown()
            });
        }
        client.each(selected, &mut |client, identity| wait(client, &identity, &goal));
        Ok(())
    })
}

fn wait(client: &mut Client, identity: &Identity, goal: &Goal) -> Done {
    let timed_out =
        || Stop::refused(format!("timed out waiting for the condition on {}/{}", identity.kind.plural, identity.name));
    let object = match (goal, client.cluster.get(identity)) {
        (Goal::Deleted, Err(_)) => return Ok(()),
        (Goal::Deleted, Ok(_)) => return Err(timed_out()),
        (Goal::Created, Err(_)) => return Err(unknown()),
        _ => client.fetch(identity)?,
    };
    if goal.is_met(&object) || is_served_at_once(identity, &object, goal) {
        return client.confirm(identity, &object, "condition met");
    }
    let is_kept = |name: &str| {
        KEPT.iter().any(|(kind, kept)| identity.kind.qualified == *kind && kept.eq_ignore_ascii_case(name))
    };
    let is_certain = client.cluster.runs_workloads() && matches!(goal, Goal::Condition(name, _) if is_kept(name));
    Err(if is_certain { timed_out() } else { unknown() })
}

/// kubedry serves a new definition's kind without writing the conditions that say so.
fn is_served_at_once(identity: &Identity, object: &Value, goal: &Goal) -> bool {
    let Goal::Condition(name, status) = goal else { return false };
    let is_new = identity.kind.is(DEFINITION) && items_of(&object["status"]["conditions"]).is_empty();
    is_new && matches!(&*name.to_lowercase(), "established" | "namesaccepted") && status.eq_ignore_ascii_case("true")
}

fn unknown() -> Stop {
    Stop::not_modelled("The end of this wait")
        .and("It is not over here, but a controller that kubedry does not run could end it.")
}

impl Goal {
    fn read(text: &str) -> Done<Self> {
        let (word, rest) = text.split_once('=').unwrap_or((text, ""));
        let (subject, wanted) = rest.rsplit_once('=').map_or((rest, None), |(subject, wanted)| (subject, Some(wanted)));
        match word.to_lowercase().as_str() {
            "delete" => Ok(Self::Deleted),
            "create" => Ok(Self::Created),
            "condition" => Ok(Self::Condition(subject.into(), wanted.unwrap_or("true").into())),
            "jsonpath" => {
                let path = FieldPath::read(subject)
                    .ok_or_else(|| Stop::not_modelled(&format!("The path `{}`", excerpt(rest))))?;
                Ok(Self::Field(path, wanted.map(|wanted| wanted.trim_matches(['"', '\'']).into())))
            }
            _ => Err(Stop::usage(format!("unrecognized condition: {}", go_quote(text)))),
        }
    }

    fn is_met(&self, object: &Value) -> bool {
        match self {
            Self::Condition(name, status) => items_of(&object["status"]["conditions"]).iter().any(|condition| {
                let has = |field: &str, wanted: &str| text_of(&condition[field]).eq_ignore_ascii_case(wanted);
                has("type", name) && has("status", status)
            }),
            Self::Field(path, Some(wanted)) => path.text(object) == *wanted,
            Self::Field(path, None) => !path.find(object).is_empty(),
            Self::Created => true,
            Self::Deleted => false,
        }
    }
}
