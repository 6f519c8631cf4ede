//! What the flags of `kubectl patch` ask for.

use super::flags::Arguments;
use crate::report::{PatchType, Problem, Subresource};
use crate::text::excerpt;
use crate::value::go_quote;

pub const STDIN: &str = "/dev/stdin";

pub enum Source<'a> {
    Inline(&'a str),
    File(&'a str),
}

pub fn patch_source(arguments: &Arguments) -> Result<Source<'_>, Problem> {
    match (arguments.text("patch"), arguments.text("patch-file")) {
        (Some(patch), None) => Ok(Source::Inline(patch)),
        (None, Some(path)) => Ok(Source::File(path)),
        (Some(_), Some(_)) => Err(Problem::new("cannot specify --patch and --patch-file together")),
        (None, None) => Err(Problem::new("must specify --patch or --patch-file containing the contents of the patch")),
    }
}

pub fn patch_type(arguments: &Arguments) -> Result<PatchType, Problem> {
    let Some(word) = arguments.text("type") else { return Ok(PatchType::default()) };
    let known = PatchType::from_name(&word.to_lowercase()).filter(|known| *known != PatchType::Apply);
    known.ok_or_else(|| Problem::new(format!("--type must be one of [json merge strategic], not {}", go_quote(word))))
}

pub fn subresource(arguments: &Arguments) -> Result<Option<Subresource>, Problem> {
    let Some(word) = arguments.text("subresource") else { return Ok(None) };
    let unknown = || Problem::new(format!("The `{}` subresource is not modelled.", excerpt(word)));
    Subresource::from_name(word).map(Some).ok_or_else(unknown)
}
