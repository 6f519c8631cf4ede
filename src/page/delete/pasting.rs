//! What an edit of the objects does to the commands.

use super::params::with_commands;
use crate::page::view::View;
use crate::share::Params;

/// The commands stay, and are played again. Only the opening example's goes, once other objects take the place of its
/// own: nobody typed it, and it would delete what was just pasted.
pub fn objects_changed(params: &Params, text: &str) -> Params {
    let is_left = |example: &Params| {
        let own = example.text("objects");
        let was_shown = || params.filled("objects").is_none_or(|shown| is_edit(own, shown));
        example.agrees_on(params, &["command", "cut"]) && was_shown() && !is_edit(own, text)
    };
    let examples = [View::Delete.example(), View::Delete.example_under(&Params::default())];
    let drops_command = !text.trim().is_empty() && examples.iter().any(is_left);
    let changes =
        if drops_command { with_commands(&[]).with("select", "").with("panel", "") } else { Params::default() };
    changes.with("objects", text)
}

/// Whether most lines of an example are still in `text`.
fn is_edit(example: &str, text: &str) -> bool {
    let kept = example.lines().filter(|line| text.lines().any(|other| other == *line));
    text.len() < 4 * example.len() && 5 * kept.count() > 3 * example.lines().count()
}
