//! What a pattern sees of the Patch and Create views.

use super::values::{code_of, map};
use crate::page::create::CreateReport;
use crate::page::lessons::file::read;
use crate::page::patch::{self, PatchReport};
use crate::page::work::Report;
use crate::share::Params;
use crate::value::Value;

pub fn patched(params: &Params) -> Option<Value> {
    let answer = PatchReport::of(&params.without(&["step", "show"])).answer.ok()?;
    let result = answer.text.as_deref().map(read).unwrap_or_default();
    Some(map(vec![
        ("type", patch::patch_type(params).name().into()),
        ("subresource", params.filled("subresource").into()),
        ("patch", read(params.text("patch"))),
        ("ok", answer.status.refusal.is_none().into()),
        ("code", code_of(&answer.status)),
        ("error", answer.status.refusal.into()),
        ("warnings", answer.warnings.into()),
        ("pod", result["spec"]["template"]["spec"].clone()),
        ("result", result),
    ]))
}

pub fn created(params: &Params) -> Option<Value> {
    let made = CreateReport::of(params).0.ok()?.made;
    Some(map(made.iter().filter_map(|made| Some((made.patch_type.name(), read(made.text.as_ref().ok()?)))).collect()))
}
