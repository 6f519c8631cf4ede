//! Two clients edit one object: both read, B writes, then A writes. Every write goes through the API server.

mod survival;
#[cfg(test)]
mod tests;

use crate::explain;
use crate::patch::{self, Dialect, Difference, Guards, Place};
use crate::report::{PatchType, Problem};
use crate::schema::{Definition, Shape};
use crate::server::{self, Context};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Client {
    A,
    B,
}

impl Client {
    pub fn name(self) -> &'static str {
        ["A", "B"][self as usize]
    }
}

/// How both clients write.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// None for a full update.
    pub patch_type: Option<PatchType>,
    pub locks: bool,
    /// On a 409: read again, redo the edit, send again.
    pub retries: bool,
}

/// One request, and where everyone stands after it.
pub struct Exchange {
    pub client: Client,
    /// None for a read.
    pub body: Option<Value>,
    pub refusal: Option<Problem>,
    pub stored: Value,
    /// A's and B's.
    pub copies: [Option<Value>; 2],
}

pub struct Race {
    pub exchanges: Vec<Exchange>,
    /// What each client was told it had written, and the final object lacks.
    pub losses: Vec<Loss>,
    /// What the server's answers did not check.
    pub unchecked: Vec<String>,
}

pub struct Loss {
    pub client: Client,
    pub place: Place,
    /// What the client had put there. None if it had removed something.
    pub value: Option<Value>,
    /// The other client had read this, so its edit overwrote it knowingly.
    pub was_seen: bool,
}

/// An edit is a JSON Patch, or a partial object that is merged in by the kind's merge rules.
pub fn race(stored: &Value, edits: [&Value; 2], manner: Manner) -> Result<Race, Problem> {
    // Clients read the object as the server holds it, defaults and all.
    let stored = &server::update(stored, stored, None, &Context::default()).before;
    let mut run = Run {
        stored: stored.clone(),
        copies: [None, None],
        edits,
        manner,
        exchanges: Vec::new(),
        written: Vec::new(),
        unchecked: Vec::new(),
    };
    run.read(Client::A);
    run.read(Client::B);
    run.write(Client::B)?;
    let retried = run.write(Client::A)? == Some(409) && manner.retries;
    if retried {
        run.read(Client::A);
        run.write(Client::A)?;
    }
    let shape = Shape::of(stored, None);
    let mut losses = Vec::new();
    for (client, before, after) in &run.written {
        let differences = crate::patch::differences(before, after, shape);
        let lost = differences.iter().filter(|it| !survival::holds(it, &run.stored));
        losses.extend(lost.map(|Difference { place, new, .. }| Loss {
            client: *client,
            place: place.clone(),
            value: new.cloned(),
            was_seen: retried,
        }));
    }
    Ok(Race { exchanges: run.exchanges, losses, unchecked: run.unchecked })
}

struct Run<'a> {
    stored: Value,
    copies: [Option<Value>; 2],
    edits: [&'a Value; 2],
    manner: Manner,
    exchanges: Vec<Exchange>,
    /// For each accepted write, the object that the client had read and the one that it meant to leave.
    written: Vec<(Client, Value, Value)>,
    unchecked: Vec<String>,
}

impl Run<'_> {
    fn read(&mut self, client: Client) {
        self.copies[client as usize] = Some(self.stored.clone());
        self.record(client, None, None);
    }

    /// Returns the status of a refusal.
    fn write(&mut self, client: Client) -> Result<Option<u16>, Problem> {
        let in_edit = |problem: Problem| problem.in_input(["a", "b"][client as usize]);
        let original = self.copies[client as usize].take().unwrap_or_default();
        let edited = edit(&original, self.edits[client as usize]).map_err(in_edit)?;
        let body = self.body(&original, &edited).map_err(in_edit)?;
        let context = &Context::default();
        let answer = match self.manner.patch_type {
            Some(patch_type) => server::patch(&self.stored, &body, patch_type, None, context),
            None => server::update(&self.stored, &body, None, context),
        };
        let refusal = answer.result.as_ref().err().map(server::Refusal::problem);
        self.unchecked = answer.unchecked;
        if let Ok(stored) = answer.result {
            self.stored = stored.object;
            // As the server would store it, so that a respelled or dropped value does not look lost.
            let meant = server::update(&original, &edited, None, context).result.map_or(edited.clone(), |it| it.object);
            self.written.push((client, original, meant));
        }
        self.copies[client as usize] = Some(edited);
        let code = refusal.as_ref().and_then(|problem| problem.code);
        self.record(client, Some(body), refusal);
        Ok(code)
    }

    fn body(&self, original: &Value, edited: &Value) -> Result<Value, Problem> {
        let Some(patch_type) = self.manner.patch_type else {
            let mut object = edited.clone();
            if let Some(Value::Object(metadata)) = object.get_mut("metadata").filter(|_| !self.manner.locks) {
                metadata.shift_remove("resourceVersion");
            }
            return Ok(object);
        };
        let patch = patch::create(patch_type, original, edited, Shape::of(original, None), Guards::None)
            .map_err(|error| Problem::new(error.to_string()))?;
        let locked = self.manner.locks.then(|| patch::with_lock(patch_type, patch.clone(), original));
        Ok(locked.flatten().unwrap_or(patch))
    }

    fn record(&mut self, client: Client, body: Option<Value>, refusal: Option<Problem>) {
        self.exchanges.push(Exchange {
            client,
            body,
            refusal,
            stored: self.stored.clone(),
            copies: self.copies.clone(),
        });
    }
}

/// What a client's own code does to its copy.
fn edit(copy: &Value, edit: &Value) -> Result<Value, Problem> {
    let custom = metadata_rules();
    let shape =
        Some(Shape::of(copy, None)).filter(|shape| shape.is_known()).unwrap_or(Shape::of(copy, custom.as_ref()));
    let patch_type = if edit.is_array() { PatchType::Json } else { PatchType::Strategic };
    let outcome = patch::apply(patch_type, copy, edit, Dialect::Kubernetes, shape);
    outcome.result.map_err(|error| Problem::new(format!("The edit does not apply to the client's copy: {error}")))
}

/// A controller adds to the finalizers and owners of a custom resource just as to those of any other object.
fn metadata_rules() -> Option<Definition> {
    const SCHEMA: &str = r#"{"properties": {"metadata": {"properties": {
        "finalizers": {"x-kubernetes-patch-strategy": "merge"},
        "ownerReferences": {"x-kubernetes-patch-strategy": "merge", "x-kubernetes-patch-merge-key": "uid"}}}}}"#;
    Definition::read(&serde_json::from_str(SCHEMA).ok()?, "").ok()
}
