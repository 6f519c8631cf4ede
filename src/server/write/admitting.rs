//! Whether an object gets in: the mutating chain, validation, and the validating chain.

use super::decoding::{count, first_new};
use super::request::Write;
use crate::report::{Caveat, PatchType, Subresource};
use crate::server::answer::{AdjustmentKind, Answer};
use crate::server::cause::Cause;
use crate::server::context::Context;
use crate::server::decode::{Decoder, Mismatch};
use crate::server::status::Status;
use crate::server::target::Target;
use crate::server::validation::Fault;
use crate::server::validation::node::Findings;
use crate::value::{Value, go_quote};

impl Write<'_> {
    /// The stored object, unless this is a create.
    fn stored(&self) -> Option<&Value> {
        (!self.old.is_null()).then_some(self.old)
    }

    /// What a plugin adds is decoded, and gets its defaults too.
    pub fn mutate(&self, object: &mut Value, answer: &mut Answer) -> Result<(), Status> {
        let Some(admission) = self.context.admission else { return Ok(()) };
        let before = admission.may_mutate().then(|| object.clone());
        admission.mutate(object, self.stored(), answer)?;
        if before.is_none_or(|before| before == *object) {
            return Ok(());
        }
        let decoding = self.target.decode(object, Decoder::Json);
        answer.adjustments.extend(decoding.adjustments);
        if let Some(Mismatch { path, expected, message }) = first_new(decoding.mismatches, object, &answer.own_faults) {
            return Err(Status::internal(&message, Cause::WrongType { path, expected }));
        }
        self.adjust(object, AdjustmentKind::Defaulted, answer, &|object| self.target.apply_defaults(object));
        Ok(())
    }

    pub fn validate(&self, object: &Value) -> Findings {
        let validator = self.target.validator();
        let mut findings = validator.validate(object, self.stored(), self.subresource);
        if let Some(old) = self.stored()
            && !findings.faults.is_empty()
        {
            // That a Pod cannot be resized at all is no fault of the stored one.
            let endpoint = if self.subresource == Some(Subresource::Resize) { None } else { self.subresource };
            drop_own_faults(&mut findings.faults, &validator.validate(old, Some(old), endpoint).faults);
        }
        findings
    }

    /// Accepts or refuses an object by what validation found in it, and then by the validating chain.
    pub fn judge(&self, mut object: Value, findings: Findings, answer: &mut Answer) -> Result<Value, Status> {
        match self.verdict(&object, findings, answer) {
            Ok(()) => {
                self.pass_through_storage(&mut object, answer);
                Ok(object)
            }
            Err(status) => {
                answer.rejected = Some(object);
                Err(status)
            }
        }
    }

    fn verdict(&self, object: &Value, findings: Findings, answer: &mut Answer) -> Result<(), Status> {
        answer.asked_gates.extend(findings.asked_gates);
        answer.warnings.extend(findings.early_warnings);
        if !findings.faults.is_empty() {
            // Another doubt could not change the verdict, but one about a blamed field could.
            let is_blamed = |field: &str| findings.faults.iter().any(|fault| fault.path.to_string() == field);
            let doubts =
                findings.doubts.iter().filter(|doubt| matches!(doubt, Caveat::Doubt { field, .. } if is_blamed(field)));
            answer.caveats.extend(doubts.cloned());
            return Err(self.target.invalid(object, findings.faults));
        }
        // These are out before the chain runs, so they come with its refusal too.
        answer.warnings.extend(findings.warnings);
        if let Some(admission) = self.context.admission {
            admission.validate(object, self.stored(), answer)?;
        }
        answer.caveats.extend(findings.doubts);
        Ok(())
    }
}

/// What the server makes of a policy's patched object, before the next mutation sees it. A custom resource is not
/// decoded until the chain has ended. The error is Go's.
pub fn read_mutated(object: &mut Value, patch_type: PatchType, context: &Context) -> Result<(), String> {
    let target = Target::of(object, context);
    if !target.is_custom() {
        let decoding =
            target.decode(object, if patch_type == PatchType::Json { Decoder::Json } else { Decoder::Applied });
        if let Some(mismatch) = decoding.mismatches.into_iter().next() {
            return Err(mismatch.message);
        }
        let unknown = decoding.adjustments.iter().filter(|adjustment| adjustment.kind == AdjustmentKind::UnknownField);
        let unknown: Vec<_> =
            unknown.map(|field| format!("unknown field {}", go_quote(&field.path.to_string()))).collect();
        if !unknown.is_empty() {
            return Err(format!("strict decoding error: {}", unknown.join(", ")));
        }
    }
    target.apply_defaults(object);
    (target.rules.convert)(object);
    Ok(())
}

/// A real server holds no invalid object, so a fault that the stored document has anyway is not the request's.
fn drop_own_faults(faults: &mut Vec<Fault>, own: &[Fault]) {
    let own_anywhere = count(own, Fault::key_without_indexes);
    let have_only_moved = count(faults, Fault::key_without_indexes)
        .iter()
        .all(|(key, times)| own_anywhere.get(key).is_some_and(|own_times| times <= own_times));
    let own_in_place = count(own, Fault::key);
    faults.retain(|fault| {
        let is_own = have_only_moved || own_in_place.contains_key(&fault.key());
        // A CEL rule can refuse even a write that changes nothing.
        fault.rule.is_some() || !is_own
    });
}
