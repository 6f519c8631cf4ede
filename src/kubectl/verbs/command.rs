//! What kubectl knows of one of its commands, and how the flags that they share are read.

use crate::explain::commands::KUSTOMIZE;
use crate::kubectl::client::Client;
use crate::kubectl::flags::{self, Arguments};
use crate::kubectl::patch_flags;
use crate::kubectl::stop::{Done, Stop};
use crate::report::Caveat;
use crate::server::FieldValidation;
use crate::text::excerpt;

pub struct Command {
    /// Its words after `kubectl`: `rollout undo`.
    pub name: &'static str,
    /// Its table in `help`.
    pub flags: &'static str,
    /// The flags that it does not model, beyond those that no command does.
    pub not_modelled: &'static [&'static str],
    /// The default of `--field-manager`.
    pub field_manager: Option<&'static str>,
    pub run: fn(&mut Client) -> Done,
}

/// The flags that no command models.
const NOT_MODELLED: &[&str] = &["kustomize"];
/// The switches that are on unless they are turned off.
const ON_BY_DEFAULT: &[&str] = &["openapi-patch", "overwrite", "server-print"];
const READ_OUTPUT_THEMSELVES: &[&str] = &["api-resources", "delete", "explain", "get"];
const CHOOSE_CLUSTER: &[&str] = &["cluster", "context", "kubeconfig", "server"];

impl Command {
    /// Reads the client's words as this command's.
    pub fn prepare(&self, client: &mut Client) -> Done {
        let arguments = flags::read(client.words, self.flags).map_err(|problem| {
            Stop::usage(format!("{}\nSee 'kubectl {} --help' for usage.", problem.message, self.name))
        })?;
        self.check_modelled(&arguments)?;
        for (flag, value) in arguments.given().filter(|(flag, _)| CHOOSE_CLUSTER.contains(flag)) {
            let assumed = format!("`--{flag} {}` is taken to lead to these objects.", excerpt(value));
            client.reply.add_caveat(Caveat::Assumed(assumed));
        }
        if arguments.is_on("list") && arguments.text("output").is_some() {
            return Err(Stop::usage("--list and --output may not be specified together"));
        }
        let options = &mut client.options;
        options.field_manager = arguments.text("field-manager").or(self.field_manager).map(String::from);
        options.dry_run = flags::dry_run(&arguments).map_err(Stop::misused)?;
        options.force_conflicts = arguments.is_on("force-conflicts");
        options.subresource = patch_flags::subresource(&arguments).map_err(Stop::unmodelled)?;
        if flags::is_listed(self.flags, "validate") {
            options.validation = validation(arguments.get("validate").unwrap_or("strict"))?;
        }
        client.operands = arguments.operands.iter().skip(self.name.split(' ').count()).cloned().collect();
        client.command = self.name;
        client.arguments = arguments;
        if !READ_OUTPUT_THEMSELVES.contains(&self.name) && !client.layout()?.suits_any_verb() {
            return Err(Stop::usage(format!("`kubectl {}` prints no table, so it takes no such `-o`.", self.name)));
        }
        Ok(())
    }

    pub fn models(&self, flag: &str) -> bool {
        !self.not_modelled.contains(&flag) && !NOT_MODELLED.contains(&flag)
    }

    fn check_modelled(&self, arguments: &Arguments) -> Done {
        for (flag, value) in arguments.given() {
            let default = if ON_BY_DEFAULT.contains(&flag) { "true" } else { "false" };
            if !self.models(flag) && value != default {
                let stop = Stop::not_modelled(&format!("`kubectl {} --{flag}`", self.name));
                return Err(if flag == "kustomize" { stop.and(KUSTOMIZE) } else { stop });
            }
        }
        Ok(())
    }
}

fn validation(word: &str) -> Done<FieldValidation> {
    match (word, flags::boolean(word)) {
        ("strict", _) | (_, Some(true)) => Ok(FieldValidation::Strict),
        ("ignore", _) | (_, Some(false)) => Ok(FieldValidation::Ignore),
        ("warn", _) => Ok(FieldValidation::Warn),
        _ => Err(Stop::usage(format!(
            r#"invalid - validate option "{word}"; must be one of: strict (or true), warn, ignore (or false)"#
        ))),
    }
}
