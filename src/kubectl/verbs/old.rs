//! The earlier entry, until its callers use `kubectl::run`.

use crate::cluster::{Cluster, Verb, Write};
use crate::report::{Advice, Problem, Subresource};
use crate::server::verbs::delete::DeleteOptions;

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub output: String,
    pub error: Option<Problem>,
    pub advice: Vec<Advice>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub request: Request,
    pub write: Write,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Delete(DeleteOptions),
    Patch(Option<Subresource>),
    Create,
    Finalize,
}

impl Reply {
    pub fn wrote(&self) -> bool {
        self.effects.iter().any(|effect| !effect.write.changes_nothing())
    }
}

impl Cluster {
    pub fn run(&mut self, line: &str) -> Reply {
        let reply = crate::kubectl::run(self, line, Default::default());
        let effects = reply.effects.into_iter().map(|effect| {
            let request = match effect.verb {
                Verb::Delete(options) => Request::Delete(options),
                Verb::Finalize(_) => Request::Finalize,
                _ if effect.write.before.is_none() => Request::Create,
                _ => Request::Patch(None),
            };
            Effect { request, write: effect.write }
        });
        let error = reply.error.map(|error| error.problem);
        Reply { output: reply.output, error, advice: reply.advice, effects: effects.collect() }
    }
}
