//! What the engines answer to a view's parameters, as one value for patterns to match.

use super::read;
use crate::cluster::Simulation;
use crate::page::create::CreateReport;
use crate::page::delete;
use crate::page::patch::{self, PatchReport};
use crate::page::status::Status;
use crate::page::view::View;
use crate::page::work::Report;
use crate::page::writers::{Verdict, WritersReport};
use crate::share::Params;
use crate::value::{Value, items_of, text_of};

/// Null if the inputs cannot be read.
pub fn observe(view: View, params: &Params) -> Value {
    let seen = match view {
        View::Patch => patched(params),
        View::Create => created(params),
        View::Writers => raced(params),
        View::Delete => deleted(params),
        View::Lessons => None,
    };
    seen.unwrap_or_default()
}

fn map(entries: Vec<(&str, Value)>) -> Value {
    Value::Object(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

fn code_of(status: &Status) -> Value {
    status.label.split(' ').next().and_then(|code| code.parse::<u16>().ok()).into()
}

fn patched(params: &Params) -> Option<Value> {
    let answer = PatchReport::of(&params.without(&["step", "show"])).answer.ok()?;
    let result = answer.text.as_deref().map(read).unwrap_or_default();
    Some(map(vec![
        ("type", patch::patch_type(params).name().into()),
        ("subresource", params.filled("subresource").into()),
        ("patch", read(params.text("patch"))),
        ("ok", answer.status.refusal.is_none().into()),
        ("code", code_of(&answer.status)),
        ("error", answer.status.refusal.into()),
        ("warnings", answer.warnings.into()),
        ("pod", result["spec"]["template"]["spec"].clone()),
        ("result", result),
    ]))
}

fn created(params: &Params) -> Option<Value> {
    let made = CreateReport::of(params).0.ok()?.made;
    Some(map(made.iter().filter_map(|made| Some((made.patch_type.name(), read(made.text.as_ref().ok()?)))).collect()))
}

fn raced(params: &Params) -> Option<Value> {
    let story = WritersReport::of(params).0.ok()?;
    let writes = || story.steps.iter().filter(|step| step.body.is_some()).map(|step| &step.status);
    let verdict = match story.verdict {
        Verdict::BothKept => "BothKept",
        Verdict::Refused => "Refused",
        Verdict::Lost => "Lost",
    };
    Some(map(vec![
        ("type", params.text("type").into()),
        ("verdict", verdict.into()),
        ("codes", writes().map(code_of).collect()),
        ("error", writes().find_map(|status| status.refusal.clone()).into()),
    ]))
}

/// A scenario as it is played, for the order of its removals.
struct Play {
    simulation: Simulation,
    present: Vec<String>,
    removed: Vec<String>,
    actors: Vec<&'static str>,
}

impl Play {
    fn objects(&self) -> Vec<Value> {
        let given = self.simulation.store().objects().filter(|(_, object)| !object.is_ghost());
        given.map(|(_, object)| object.value()).collect()
    }

    fn note_removals(&mut self) {
        let present: Vec<String> = self.objects().iter().map(|object| name_of(object).into()).collect();
        self.removed.extend(self.present.iter().filter(|name| !present.contains(name)).cloned());
        self.present = present;
    }

    fn advance(&mut self, steps: usize) {
        self.note_removals();
        for _ in 0..steps {
            let Some(actor) = self.simulation.step().map(|step| step.reason.actor().name()) else { break };
            if !self.actors.contains(&actor) {
                self.actors.push(actor);
            }
            self.note_removals();
        }
    }
}

fn name_of(object: &Value) -> &str {
    text_of(&object["metadata"]["name"])
}

fn deleted(params: &Params) -> Option<Value> {
    let simulation = delete::load(params).ok()?.simulation;
    let mut play = Play { simulation, present: Vec::new(), removed: Vec::new(), actors: Vec::new() };
    let (mut commands, mut output) = (Vec::new(), String::new());
    for command in delete::commands(params) {
        play.advance(command.cut.unwrap_or(usize::MAX));
        let reply = play.simulation.run(&command.line);
        output.extend([reply.output.as_str(), reply.error.as_ref().map_or("", |error| &error.message), "\n"]);
        // Looking, and a slip that changed nothing, do not count against a task.
        if reply.wrote() {
            commands.push(command.line);
        }
    }
    play.advance(usize::MAX);
    let objects = play.objects();
    Some(map(vec![
        ("commands", commands.into()),
        ("output", output.into()),
        ("left", objects.len().into()),
        ("objects", map(objects.iter().map(|object| (name_of(object), standing(object))).collect())),
        ("removed", play.removed.into()),
        ("actors", play.actors.into()),
    ]))
}

fn standing(object: &Value) -> Value {
    let (metadata, owners) = (&object["metadata"], items_of(&object["metadata"]["ownerReferences"]));
    map(vec![
        ("terminating", metadata.get("deletionTimestamp").is_some().into()),
        ("finalizers", items_of(&metadata["finalizers"]).into()),
        ("owners", owners.iter().map(|owner| owner["name"].clone()).collect()),
        ("blocks", owners.iter().any(|owner| owner["blockOwnerDeletion"] == true).into()),
        ("status", object["status"].clone()),
    ])
}
