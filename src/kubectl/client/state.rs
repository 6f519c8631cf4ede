//! One run of kubectl.

use crate::explain::releases;
use crate::kubectl::connection::Connection;
use crate::kubectl::flags::{Arguments, DryRun};
use crate::kubectl::input::Input;
use crate::kubectl::reply::Reply;
use crate::kubectl::stop::{Done, Stop, error_of};
use crate::report::{Severity, Subresource};
use crate::schema::Gate;
use crate::server::{self, FieldValidation};
use crate::value::Value;

pub struct Client<'a> {
    pub connection: Connection<'a>,
    /// After the program's name.
    pub words: &'a [String],
    /// Such as `rollout undo`.
    pub command: &'static str,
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
            command: "",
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
        if self.has_failed() {
            self.advise_on_later_releases();
        }
        Reply { error: error_of(self.stops, may_write), ..self.reply }
    }

    /// For an output format or a resource that only a later release has.
    fn advise_on_later_releases(&mut self) {
        let discovery = self.connection.discovery();
        let release = discovery.release();
        let mut notes = Vec::new();
        if self.arguments.text("output") == Some("kyaml") && !release.is_on(Gate::KubectlKyaml) {
            notes.extend(releases::kyaml(release));
        }
        let resource = self.operands.first().and_then(|operand| operand.split(['/', ',']).next());
        if let Some(word) = resource.filter(|word| discovery.named(word).is_empty()) {
            notes.extend(releases::later_kind(release, &|kind| kind.answers_to(word)));
        }
        self.reply.advice.extend(notes);
    }

    pub fn namespace(&self) -> &str {
        self.arguments.text("namespace").unwrap_or(self.connection.default_namespace(self.arguments.text("context")))
    }

    /// The labels by which the command chooses its objects. For `expose`, `--selector` is the new Service's.
    pub fn label_selector(&self) -> Option<&str> {
        if self.command == "expose" { None } else { self.arguments.text("selector") }
    }

    pub fn has_files(&self) -> bool {
        self.arguments.get("filename").is_some()
    }

    pub fn is_client_dry_run(&self) -> bool {
        self.options.dry_run == Some(DryRun::Client)
    }

    /// Whether the command only prints what it would make of its objects.
    pub fn sends_no_write(&self) -> bool {
        self.is_client_dry_run() || self.arguments.is_on("local") || self.arguments.is_on("list")
    }

    /// A complaint that kubectl follows with a pointer to its help.
    pub fn misuse(&self, message: &str) -> Stop {
        Stop::usage(format!("{message}\nSee 'kubectl {} -h' for help and examples", self.command))
    }

    pub fn require_flags(&self, names: &[&str]) -> Done {
        let missing: Vec<_> = names.iter().copied().filter(|name| self.arguments.get(name).is_none()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        Err(Stop::refused(format!("required flag(s) \"{}\" not set", missing.join("\", \""))))
    }

    /// The object as kubectl's Go types hold it: with the fields that Go always writes, and without empty ones.
    pub fn typed(&self, object: Value) -> Done<Value> {
        server::typed(self.connection.discovery().release(), object).map_err(Stop::usage)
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
