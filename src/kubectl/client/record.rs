//! `--record`, which keeps the command in an annotation of the object.

use super::state::Client;
use crate::apiserver::{Identity, Request, Verb};
use crate::value::{Path, Value, edit};
use std::sync::Arc;

pub const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";

impl Client<'_> {
    /// The command is written with its flags last and in their long form.
    pub fn record(&self, object: &mut Value) {
        if !self.arguments.is_on("record") {
            return;
        }
        let mut flags: Vec<_> = self.arguments.given().map(|(name, value)| format!("--{name}={value}")).collect();
        flags.sort_unstable();
        let command = format!("kubectl {} {}", self.arguments.operands.join(" "), flags.join(" "));
        Path::of(&["metadata", "annotations", CHANGE_CAUSE]).put(object, command.into());
    }

    /// The same by a request of its own, for a verb that does not send the object's metadata.
    pub fn record_apart(&mut self, identity: &Arc<Identity>) {
        if !self.arguments.is_on("record") {
            return;
        }
        let mut patch = edit::empty_map();
        self.record(&mut patch);
        self.exchange(&Request { subresource: None, ..self.request(identity, Verb::merge(patch)) });
    }
}
