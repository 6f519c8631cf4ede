//! What a pattern sees of Two writers.

use super::values::{code_of, map};
use crate::page::work::Report;
use crate::page::writers::{Verdict, WritersReport};
use crate::share::Params;
use crate::value::Value;

pub fn raced(params: &Params) -> Option<Value> {
    let story = WritersReport::of(params).0.ok()?;
    let writes = || story.steps.iter().filter(|step| step.body.is_some()).map(|step| &step.status);
    let verdict = match story.verdict {
        Verdict::BothKept => "BothKept",
        Verdict::Misdirected => "Misdirected",
        Verdict::Refused => "Refused",
        Verdict::Lost => "Lost",
    };
    Some(map(vec![
        ("type", params.filled("type").unwrap_or("merge").into()),
        ("lock", params.flag("lock").into()),
        ("retry", params.flag("retry").into()),
        ("force", params.flag("force").into()),
        ("verdict", verdict.into()),
        ("codes", writes().map(code_of).collect()),
        ("error", writes().find_map(|status| status.refusal.clone()).into()),
    ]))
}
