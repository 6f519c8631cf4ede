//! Rewrites one command of several, and leaves the others as they were typed.

use super::request::{Options, Request};
use crate::kubectl;
use crate::shell::quote;
use crate::text;

/// `script` with `patch` and `options` in the command that is answered. None unless it reads back as just that.
pub(super) fn in_place(script: &str, request: &Request, options: &Options, patch: &str) -> Option<String> {
    let old = request.command()?.patch.as_deref().ok()?;
    let wanted = text::read_value(patch).ok()?.documents;
    let on_one_line = wanted.first()?.to_string();
    let (before, new, after) = match script.split_once(&quote(old)) {
        Some((before, after)) => (before, quote(&on_one_line), after),
        None => script.split_once(old.trim_end()).map(|(before, after)| (before, patch.trim_end().into(), after))?,
    };
    // Of a flag that is given twice the last counts, so the new ones go at the end of the command's line.
    let (rest_of_line, later_lines) = after.split_at(after.find('\n').unwrap_or(after.len()));
    let flags = new_flags(&request.options, options);
    let rewritten = [before, &new, rest_of_line, &flags, later_lines].concat();

    let command = kubectl::read_patch_command(&rewritten)?.ok()?;
    let is_same_patch = text::read_value(command.patch.as_deref().ok()?).ok()?.documents == wanted;
    let read_back = Options { mode: options.mode, ..Options::of_command(&command) };
    (is_same_patch && read_back == *options).then_some(rewritten)
}

fn new_flags(old: &Options, new: &Options) -> String {
    let mut flags = String::new();
    if new.patch_type != old.patch_type {
        flags += &format!(" --type={}", new.patch_type.name());
    }
    if let Some(subresource) = new.subresource
        && new.subresource != old.subresource
    {
        flags += &format!(" --subresource={}", subresource.name());
    }
    flags
}
