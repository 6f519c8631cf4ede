//! The parts of an answer that explanations ask for.

use crate::server::{Answer, Cause, Fault};
use crate::value::Value;

impl Answer {
    /// What the server would store.
    pub fn object(&self) -> Option<&Value> {
        self.result.as_ref().ok().map(|stored| &stored.object)
    }

    /// The result, or the object that validation refused.
    pub fn outcome(&self) -> Option<&Value> {
        self.object().or(self.rejected.as_ref())
    }

    /// What the patch algorithm made, before the server had its say.
    pub fn patched(&self) -> Option<&Value> {
        self.merged.as_ref().or(self.object())
    }

    pub fn removed(&self) -> bool {
        self.result.as_ref().is_ok_and(|stored| stored.removed)
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.result.as_ref().err().map(|status| &status.cause)
    }

    pub fn faults(&self) -> &[Fault] {
        match self.cause() {
            Some(Cause::Invalid(faults)) => faults,
            _ => &[],
        }
    }
}
