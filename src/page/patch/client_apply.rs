//! The three texts that client-side apply compares, and the patch that comes of it.

use super::trial::{Trial, with_trial};
use crate::explain::hide_managed_fields;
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
        Self(with_trial(params, ThreeTexts::of))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

impl ThreeTexts {
    fn of(trial: &Trial) -> Result<Self, Problem> {
        let run = trial.send(&trial.patches()?)?;
        let mut live = Value::clone(&run.last().answer.before);
        let file = &run.last().proposal.patch;
        let ClientApply { last_applied, patch_type, patch } = ClientApply::against(trial.prepared.release, &live, file)
            .map_err(|_| Problem::new("kubectl cannot work out a patch, so it sends none."))?;
        hide_managed_fields(&mut live);
        let write = |value: &Value| text::write_within_limit(value, trial.format());
        let is_empty = patch.as_object().is_some_and(|fields| fields.is_empty());
        Ok(Self {
            last_applied: last_applied.as_ref().map(write).transpose()?,
            live: write(&live)?,
            file: write(file)?,
            patch_type,
            patch: if is_empty { None } else { Some(write(&patch)?) },
        })
    }
}
