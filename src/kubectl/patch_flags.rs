//! What the flags of `kubectl patch` and `kubectl apply` ask for, as far as that needs no cluster.

use super::flags::{Arguments, DryRun, dry_run};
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
    match PatchType::from_name(&word.to_ascii_lowercase()) {
        None | Some(PatchType::Apply) => {
            Err(Problem::new(format!("--type must be one of [json merge strategic], not {}", go_quote(word))))
        }
        Some(patch_type) => Ok(patch_type),
    }
}

pub fn subresource(arguments: &Arguments) -> Result<Option<Subresource>, Problem> {
    let Some(word) = arguments.text("subresource") else { return Ok(None) };
    let unknown = || Problem::new(format!("The `{}` subresource is not modelled.", excerpt(word)));
    Subresource::from_name(word).map(Some).ok_or_else(unknown)
}

/// Refuses the flags that `kubectl patch` does not take together.
pub fn check_patch(arguments: &Arguments) -> Result<(), Problem> {
    if !arguments.is_on("local") {
        return Ok(());
    }
    // The first operand is the verb.
    if arguments.operands.len() > 1 {
        return Err(Problem::new("cannot specify --local and server resources"));
    }
    if dry_run(arguments)? == Some(DryRun::Server) {
        return Err(Problem::new("cannot specify --local and --dry-run=server - did you mean --dry-run=client?"));
    }
    Ok(())
}

/// Refuses the flags that `kubectl apply` and `kubectl diff` do not take together.
pub fn check_apply(arguments: &Arguments) -> Result<(), Problem> {
    let server_side = arguments.is_on("server-side");
    let force = arguments.is_on("force");
    let dry_run = dry_run(arguments)?;
    let complaint = if !server_side && arguments.is_on("force-conflicts") {
        "--force-conflicts only works with --server-side"
    } else if server_side && dry_run == Some(DryRun::Client) {
        "--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)"
    } else if server_side && force {
        "--force cannot be used with --server-side"
    } else if force && dry_run == Some(DryRun::Server) {
        "--dry-run=server cannot be used with --force"
    } else if !server_side && arguments.text("subresource").is_some() {
        "--subresource can only be specified for --server-side"
    } else {
        return Ok(());
    };
    Err(Problem::new(complaint))
}
