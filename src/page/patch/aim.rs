//! Which object a copied command goes to: the pasted command's or the document's, and never a part of each.

use super::trial::{Disagreement, Trial, with_trial};
use crate::kubectl::{Scope, has_variables, is_placeholder};
use crate::report::Problem;
use crate::share::Params;
use crate::value::Value;
use crate::value::edit::clear;

/// The person's choice, where the two disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Document,
    Command,
}

pub fn disagreement(params: &Params) -> Option<Disagreement> {
    with_trial(params, |trial| Ok(trial.disagreement())).ok()?
}

pub(super) struct Destination {
    /// It gives the kind, and the name and namespace unless the two below do.
    pub document: Value,
    pub typed_name: Option<String>,
    pub scope: Scope,
    /// It is another object than the one that the answer on show is for.
    pub is_elsewhere: bool,
}

impl Destination {
    pub fn of(trial: &Trial, aim: Option<Aim>) -> Result<Self, Problem> {
        let options = &trial.request.options;
        let mut destination = Self {
            document: trial.document().clone(),
            typed_name: None,
            scope: options.scope.clone(),
            is_elsewhere: false,
        };
        let Some(Disagreement { document, command }) = trial.disagreement() else {
            destination.typed_name = trial.target().map(name_in).filter(|name| has_variables(name)).map(String::from);
            if options.scope.get("namespace").is_some_and(|typed| is_placeholder(typed) && !has_variables(typed)) {
                destination.scope.set("namespace", "");
            }
            return Ok(destination);
        };
        match aim {
            None => {
                let message = format!("The command is for `{command}`, but the document is `{document}`. Choose one.");
                return Err(Problem::new(message));
            }
            Some(Aim::Document) => _ = destination.scope.set("namespace", ""),
            Some(Aim::Command) => {
                let target = options.targets.first();
                let kind_word = target.and_then(|target| target.split('/').next()).unwrap_or_default();
                if !trial.is_named(kind_word, None) {
                    let message =
                        format!("`{command}` is of another kind than the document. Paste it as the document.");
                    return Err(Problem::new(message));
                }
                clear(&mut destination.document, "metadata.namespace");
                destination.typed_name = target.map(|target| name_in(target).into());
                destination.is_elsewhere = true;
            }
        }
        Ok(destination)
    }
}

fn name_in(target: &str) -> &str {
    target.split_once('/').map_or("", |(_, name)| name)
}
