//! What one expression of a MutatingAdmissionPolicy did to a request.

use crate::report::{PatchType, code};
use crate::value::{Path, Value};

#[derive(Clone, Debug)]
pub struct Mutation {
    pub policy: String,
    pub binding: String,
    /// The name of the object that was its `params`.
    pub params: Option<String>,
    pub is_reinvocation: bool,
    /// In the policy: the mutation's expression, or whatever kept the mutations from running.
    pub field: Path,
    pub before: Value,
    /// What the expression gave: a JSON Patch, or a configuration to apply.
    pub patch: Option<(PatchType, Value)>,
    pub effect: MutationEffect,
}

#[derive(Clone, Debug)]
pub enum MutationEffect {
    /// With the object that it leaves, decoded and defaulted.
    Applied(Value),
    ConditionUnmet,
    /// A `test` failed, so the patch is passed over. That is no error.
    TestFailed,
    Failed(MutationFailure),
    /// Why kubedry cannot tell, as a clause.
    Unknown(String),
}

#[derive(Clone, Debug, Default)]
pub struct MutationFailure {
    /// In the server's words.
    pub message: String,
    /// A sentence or two on what to write instead. Often empty.
    pub hint: &'static str,
    /// Set if the expression itself fails.
    pub diagnosis: Option<Diagnosis>,
    /// `failurePolicy: Ignore` lets the request go on.
    pub is_ignored: bool,
}

/// Where an expression fails.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// Set if it is in the expression of this variable.
    pub variable: Option<String>,
    /// In that expression, in bytes.
    pub offset: usize,
    /// The innermost part that fails: `container.resources.limits`.
    pub part: String,
    pub is_for_absent_key: bool,
    /// What that part was given, each with its name or its expression.
    pub values: Vec<(String, Value)>,
}

impl Mutation {
    /// In a sentence: `MutatingAdmissionPolicy sidecar`.
    pub fn label(&self) -> String {
        format!("MutatingAdmissionPolicy {}", self.policy)
    }

    pub fn failure(&self) -> Option<&MutationFailure> {
        match &self.effect {
            MutationEffect::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// Where it fails, as a clause and then the hint. It quotes no value of the object, which may be a Secret.
    pub fn blame(&self) -> Option<String> {
        let failure = self.failure()?;
        let field = code(&self.field.to_string());
        let blame = match &failure.diagnosis {
            Some(Diagnosis { variable: Some(name), part, .. }) => {
                format!("{field} fails at {} in the variable {}.", code(part), code(name))
            }
            Some(Diagnosis { part, .. }) => format!("{field} fails at {}.", code(part)),
            None => format!("{field} fails."),
        };
        Some(format!("{blame} {}", failure.hint).trim_end().into())
    }

    pub fn ignored_failure(&self) -> Option<String> {
        if !self.failure()?.is_ignored {
            return None;
        }
        Some(format!("`failurePolicy: Ignore` hides a failure of {}: {}", self.label(), self.blame()?))
    }
}
