//! One run of kubectl.

use crate::cluster::Cluster;
use crate::kubectl::flags::{Arguments, DryRun};
use crate::kubectl::input::Input;
use crate::kubectl::reply::Reply;
use crate::kubectl::stop::{Done, Stop};
use crate::report::Subresource;
use crate::schema::kinds::Kind;
use crate::server::FieldValidation;

pub struct Client<'a> {
    pub cluster: &'a mut Cluster,
    /// After the program's name.
    pub words: &'a [String],
    pub arguments: Arguments,
    /// The operands after the verb's own words.
    pub operands: Vec<String>,
    /// The field manager of its writes.
    pub manager: String,
    pub dry_run: Option<DryRun>,
    pub subresource: Option<Subresource>,
    /// `--force-conflicts`
    pub force: bool,
    pub validation: FieldValidation,
    pub input: Input<'a>,
    pub reply: &'a mut Reply,
    stops: &'a mut Vec<Stop>,
}

impl<'a> Client<'a> {
    pub fn new(
        cluster: &'a mut Cluster,
        words: &'a [String],
        input: Input<'a>,
        reply: &'a mut Reply,
        stops: &'a mut Vec<Stop>,
    ) -> Self {
        let (arguments, operands, manager, dry_run, subresource, force, validation) = Default::default();
        Self {
            cluster,
            words,
            arguments,
            operands,
            manager,
            dry_run,
            subresource,
            force,
            validation,
            input,
            reply,
            stops,
        }
    }

    pub fn namespace(&self) -> &str {
        self.arguments.text("namespace").unwrap_or(self.cluster.default_namespace())
    }

    pub fn sends_nothing(&self) -> bool {
        self.dry_run == Some(DryRun::Client)
    }

    /// Whether the kind is a custom one that is known only from its objects.
    pub fn lacks_definition(&self, kind: &Kind) -> bool {
        self.cluster.store().definition_of(kind).is_some_and(|(_, definition)| definition.is_ghost())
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
        let present = self.cluster.clone();
        self.cluster.settle();
        let outcome = look(self);
        *self.cluster = present;
        outcome
    }
}
