//! The three texts that client-side apply compares, and the patch that comes of it.

use super::trial::with_trial;
use crate::page::work::Report;
use crate::patch::ClientApply;
use crate::report::{PatchType, Problem};
use crate::share::Params;
use crate::text;
use crate::value::Value;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct ClientApplyReport(pub Result<ThreeTexts, Problem>);

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct ThreeTexts {
    pub last_applied: Option<String>,
    pub live: String,
    pub file: String,
    pub patch_type: PatchType,
    /// None if it is empty, and so is not sent.
    pub patch: Option<String>,
}

impl Report for ClientApplyReport {
    fn of(params: &Params) -> Self {
        Self(with_trial(params, |trial| {
            let run = trial.run()?;
            let (mut live, file) = (Value::clone(&run.last().answer.before), &run.last().proposal.patch);
            let unworkable = |_| Problem::new("kubectl cannot work out a patch, so it sends none.");
            let ClientApply { last_applied, patch_type, patch } = ClientApply::new(&live, file).map_err(unworkable)?;
            if let Some(Value::Object(metadata)) = live.get_mut("metadata") {
                metadata.shift_remove("managedFields");
            }
            let write = |value: &Value| text::write_within_limit(value, trial.format());
            let is_empty = patch.as_object().is_some_and(|fields| fields.is_empty());
            Ok(ThreeTexts {
                last_applied: last_applied.as_ref().map(write).transpose()?,
                live: write(&live)?,
                file: write(file)?,
                patch_type,
                patch: (!is_empty).then(|| write(&patch)).transpose()?,
            })
        }))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}
