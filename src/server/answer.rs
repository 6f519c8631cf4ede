//! What the API server answers, and what we know besides about how it got there.

use super::mutation::Mutation;
use super::owners::Applied;
use super::refusal::Forecast;
use super::status::Status;
use super::validation::Fault;
use super::validation::compare::differences;
use super::validation::gates::AskedGate;
use crate::patch::Trace;
use crate::report::Caveat;
use crate::value::{Path, Value};
use std::sync::Arc;

pub struct Answer {
    pub result: Result<Stored, Status>,
    /// The server's `Warning` headers.
    pub warnings: Vec<String>,
    /// The stored document as the server reads it: decoded and defaulted. The patch applies to this, so a comparison
    /// with it shows the patch's changes and no others.
    pub before: Arc<Value>,
    /// Of the patch algorithm.
    pub trace: Trace,
    /// After the algorithm, before decoding.
    pub merged: Option<Value>,
    /// The decoded and defaulted object that validation refused.
    pub rejected: Option<Value>,
    /// Why the result differs from `merged`.
    pub adjustments: Vec<Adjustment>,
    /// The faults that the stored document has by itself. They never refuse a request.
    pub own_faults: Vec<Fault>,
    /// What a server-side apply did, or would have done, to other managers and to its own earlier fields.
    pub applied: Option<Applied>,
    /// What is wrong with the `managedFields` that was sent or stored, if the server passed over it.
    pub unreadable_owners: Option<String>,
    /// Why an update cleared `managedFields`, in the words with which an apply would have been refused.
    pub lost_owners: Option<String>,
    /// What was not checked, and what was assumed.
    pub caveats: Vec<Caveat>,
    pub forecasts: Vec<Forecast>,
    pub asked_gates: Vec<AskedGate>,
    /// What the mutating policies did, in order. Only a person's request keeps this.
    pub mutations: Vec<Mutation>,
}

impl Answer {
    /// With nothing in it yet, not even a result.
    pub fn new(before: impl Into<Arc<Value>>) -> Self {
        Self {
            result: Ok(Stored::new(Value::Null, false)),
            warnings: Vec::new(),
            before: before.into(),
            trace: Trace::default(),
            merged: None,
            rejected: None,
            adjustments: Vec::new(),
            own_faults: Vec::new(),
            applied: None,
            unreadable_owners: None,
            lost_owners: None,
            caveats: Vec::new(),
            forecasts: Vec::new(),
            asked_gates: Vec::new(),
            mutations: Vec::new(),
        }
    }

    /// Puts every difference between the two down to one stage of the request.
    pub fn note_changes(&mut self, before: &Value, after: &Value, kind: AdjustmentKind) {
        self.adjustments.extend(differences(before, after).into_iter().map(|path| Adjustment { path, kind }));
    }
}

#[derive(Clone, Debug)]
pub struct Stored {
    pub object: Value,
    pub changed: bool,
    /// The request took the last finalizer off a terminating object.
    pub removed: bool,
}

impl Stored {
    pub fn new(object: Value, changed: bool) -> Self {
        Self { object, changed, removed: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub path: Path,
    pub kind: AdjustmentKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AdjustmentKind {
    UnknownField,
    /// The definition's storage version lacks the field.
    NotStored,
    /// A null, zero, false, `""`, `[]` or `{}` that the server does not tell from an absent field.
    EmptyDropped,
    /// The same value in the server's spelling: `0.5` is `500m`.
    Canonical,
    Defaulted,
    /// A change to `status`, sent to the main endpoint.
    StatusIgnored,
    /// A change outside `status`, sent to the status endpoint.
    OnlyStatusWritten,
    /// The server sets, keeps or clears this field itself.
    ServerOwned,
    /// A Secret's `stringData` went into `data`.
    StringData,
    /// The admission plugin of this name changed the field.
    Admitted(&'static str),
    /// The policy's mutation at this place in `Answer::mutations` changed the field.
    Mutated(usize),
}
