//! One run of kubectl.

use crate::kubectl::connection::Connection;
use crate::kubectl::flags::{Arguments, DryRun};
use crate::kubectl::input::Input;
use crate::kubectl::reply::Reply;
use crate::kubectl::stop::{Done, Stop, error_of};
use crate::report::{Severity, Subresource};
use crate::server::FieldValidation;

pub struct Client<'a> {
    pub connection: Connection<'a>,
    /// After the program's name.
    pub words: &'a [String],
    pub arguments: Arguments,
    /// The operands after the verb's own words.
    pub operands: Vec<String>,
    pub options: RequestOptions,
    pub input: Input<'a>,
    pub reply: Reply,
    stops: Vec<Stop>,
}

/// What the flags put into each of the command's requests.
#[derive(Default)]
pub struct RequestOptions {
    pub field_manager: Option<String>,
    pub dry_run: Option<DryRun>,
    pub subresource: Option<Subresource>,
    pub force_conflicts: bool,
    pub validation: FieldValidation,
}

impl<'a> Client<'a> {
    pub fn new(connection: Connection<'a>, words: &'a [String], input: Input<'a>) -> Self {
        Self {
            connection,
            words,
            arguments: Arguments::default(),
            operands: Vec::new(),
            options: RequestOptions::default(),
            input,
            reply: Reply::default(),
            stops: Vec::new(),
        }
    }

    /// `may_write` tells whether the real command could change a cluster.
    pub fn finish(mut self, outcome: Done, may_write: bool) -> Reply {
        self.stops.extend(outcome.err());
        if self.stops.is_empty() {
            // kubectl got past a refused request, as in `apply --force`.
            for advice in &mut self.reply.advice {
                advice.severity = advice.severity.min(Severity::Warning);
            }
        }
        Reply { error: error_of(self.stops, may_write), ..self.reply }
    }

    pub fn namespace(&self) -> &str {
        self.arguments.text("namespace").unwrap_or(self.connection.default_namespace())
    }

    pub fn has_files(&self) -> bool {
        self.arguments.get("filename").is_some()
    }

    pub fn is_client_dry_run(&self) -> bool {
        self.options.dry_run == Some(DryRun::Client)
    }

    /// Notes an error after which kubectl goes on.
    pub fn fail(&mut self, stop: Stop) {
        self.stops.push(stop);
    }

    pub fn has_failed(&self) -> bool {
        !self.stops.is_empty()
    }

    /// Does the work for each item, and goes on after those that fail.
    pub fn each<T>(&mut self, items: Vec<T>, work: &mut dyn FnMut(&mut Self, T) -> Done) {
        for item in items {
            if let Err(stop) = work(self, item) {
                self.fail(stop);
            }
        }
    }

    /// Looks at the cluster as it will be when its controllers have done their work, and leaves it as it is.
    pub fn once_settled(&mut self, look: &mut dyn FnMut(&mut Self) -> Done) -> Done {
        let present = self.connection.skip_ahead();
        let outcome = look(self);
        self.connection.return_to(present);
        outcome
    }
}
