//! `kubectl delete`

use super::select::Selected;
use super::{Effect, Reply, Request, from_server};
use crate::cluster::requests::{self, Outcome};
use crate::cluster::simulation::Simulation;
use crate::cluster::store::Key;
use crate::kubectl::cluster::DeleteCommand;
use crate::kubectl::flags::DryRun;
use crate::report::Problem;
use crate::server::verbs::delete::{self as server, DeleteOptions, Policy};
use crate::value::go_quote;

impl Simulation {
    pub(super) fn run_delete(&mut self, command: &DeleteCommand, reply: &mut Reply) -> Result<(), Problem> {
        let target = &command.target;
        let selected = self.select(target)?;
        command.warnings.iter().for_each(|warning| reply.print(warning));
        if selected.is_empty() {
            reply.print("No resources found");
        }
        if target.namespace.is_some() && selected.iter().any(|object| !object.kind.namespaced) {
            reply.print("Warning: deleting cluster-scoped resources, not scoped to the provided namespace");
        }
        for object in &selected {
            // An earlier name in the same command may have removed it.
            let object = self.select_one(&object.kind, &object.namespace, &object.name);
            match self.delete_selected(&object, command, reply) {
                Ok(()) => reply.print(&confirmation(&object, command)),
                Err(problem) if problem.code == Some(404) && target.ignore_not_found => {}
                Err(problem) => reply.fail(problem),
            }
        }
        advise(&selected, command, reply);
        Ok(())
    }

    fn delete_selected(
        &mut self,
        object: &Selected,
        command: &DeleteCommand,
        reply: &mut Reply,
    ) -> Result<(), Problem> {
        if command.dry_run != Some(DryRun::Client) {
            self.send_delete(object.found()?, &command.options, reply)?;
        }
        Ok(())
    }

    pub(super) fn send_delete(
        &mut self,
        key: Key,
        options: &DeleteOptions,
        reply: &mut Reply,
    ) -> Result<Outcome, Problem> {
        let outcome = requests::delete(&self.store, key, options, self.now).map_err(from_server)?;
        let doomed = self.store.get(key).map(|object| requests::doomed(&self.store, key, object));
        if let Some(warning) = doomed.and_then(|doomed| server::warning(&doomed, options)) {
            reply.warn(&[warning.into()]);
        }
        if !options.dry_run {
            let write = self.commit(key, outcome.clone());
            reply.effects.push(Effect { request: Request::Delete(options.clone()), write });
        }
        Ok(outcome)
    }
}

fn confirmation(object: &Selected, command: &DeleteCommand) -> String {
    let dry_run = dry_run_suffix(command.dry_run);
    if command.prints_names {
        return object.slashed();
    }
    let force = if command.options.grace == Some(0) { "force " } else { "" };
    let place = if object.kind.namespaced { format!(" from {} namespace", object.namespace) } else { String::new() };
    format!("{} {} {force}deleted{place}{dry_run}", object.kind.singular(), go_quote(&object.name))
}

pub fn dry_run_suffix(dry_run: Option<DryRun>) -> &'static str {
    match dry_run {
        None => "",
        Some(DryRun::Client) => " (dry run)",
        Some(DryRun::Server) => " (server dry run)",
    }
}

fn advise(selected: &[Selected], command: &DeleteCommand, reply: &mut Reply) {
    let is_policy = |name: &str| Policy::ALL.iter().any(|policy| policy.cascade() == name);
    if let Some(stray) = selected.iter().find(|object| object.key.is_none() && is_policy(&object.name)) {
        reply.advise(format!(
            "`--cascade` needs its `=`. kubectl took `{0}` for a name and deleted with Background. \
             Write `--cascade={0}`.",
            stray.name
        ));
    }
    let stays = reply.effects.iter().any(|effect| effect.write.after.is_some());
    if stays && command.options.grace == Some(0) {
        reply.advise("`--force` skips a Pod's grace period, but never a finalizer.");
    } else if stays && command.waits {
        reply.advise("\"Deleted\" means that the request was accepted. kubectl now waits until the object is removed.");
    }
}
