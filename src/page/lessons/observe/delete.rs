//! What a pattern sees of the Delete view.

use super::values::map;
use crate::cluster::Simulation;
use crate::page::delete;
use crate::share::Params;
use crate::value::{Value, items_of, text_of};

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

pub fn deleted(params: &Params) -> Option<Value> {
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
