//! What typing, pasting and each control do to the parameters. None of them changes what it does not show.

use super::in_place::in_place;
use super::objects;
use super::request::{Options, Request};
use crate::kubectl::{self, PastedCommand};
use crate::page::action::Action;
use crate::report::{Fix, Mode, PatchType};
use crate::share::Params;
use std::borrow::Cow;

/// New text in the patch editor. A command sets the controls whether it is typed or pasted. A pasted one is also
/// taken apart, and is kept as `pasted` for what there is to say about it.
pub fn edited(params: &Params, text: &str, is_paste: bool) -> Action {
    let old = params.text("patch");
    let before = Request::of(params);
    let mut text = Cow::Borrowed(text);
    let mut message = None;
    if is_paste && let Some(inserted) = inserted_command(old, &text) {
        // The old text is still needed if it is a command too, or stands for the file that the new one reads.
        let lacks_file = matches!(kubectl::read_patch_command(inserted), Some(Ok(command)) if command.patch.is_err());
        if before.typed.is_some() || lacks_file {
            text = format!("{}\n{inserted}", old.trim_end()).into();
        } else {
            text = inserted.to_string().into();
            message = Some("The pasted command replaced the patch.".into());
        }
    }
    let is_new = (is_paste && insertions(old, &text).is_empty()) || text.trim().len() <= 1;
    let command = kubectl::read_patch_command(&text).and_then(Result::ok);
    let changes = controls_after(params, &before, &text, command.as_ref(), is_new);
    let changes = match &command {
        Some(PastedCommand { patch: Ok(patch), has_other_commands: false, has_document: false, .. }) if is_paste => {
            changes.with("patch", patch).with("pasted", &text)
        }
        _ => changes.with("patch", &text).with("pasted", ""),
    };
    Action::of(changes, message)
}

/// The options, the object and the step that go with a new `text`, which `is_new` if nothing of the old one is left.
fn controls_after(
    params: &Params,
    before: &Request,
    text: &str,
    command: Option<&PastedCommand>,
    is_new: bool,
) -> Params {
    let mut options = command.map_or_else(|| before.options.clone(), Options::of_command);
    if command.is_none() && is_new {
        options.variables.clear();
    }
    if command.is_none() && is_new && options.scope.is_local() {
        options.mode = None;
        options.scope = options.scope.on_server();
    }
    let patch = command.map_or(Some(text), |command| command.patch.as_deref().ok());
    let old_name = before.patch(params).ok().and_then(objects::named_by);
    let object = if command.is_some_and(|command| !command.objects.is_empty()) {
        String::new()
    } else if let Some(name) = patch.and_then(objects::named_by)
        && (is_new || Some(&name) != old_name.as_ref())
    {
        options.targets.clear();
        name
    } else {
        kept_object(params, before)
    };
    let is_settled = before.command().is_none() && options == before.options;
    let changes = if is_settled { Params::default() } else { options.changes() };
    let changes = changes.with("object", &object);
    if is_new || command.is_some() { changes.with("step", "") } else { changes }
}

/// Where `new` may have had one piece put into `old`: the text before the piece, and the piece.
fn insertions<'t>(old: &str, new: &'t str) -> Vec<(&'t str, &'t str)> {
    if old.trim().is_empty() || new.len() < old.len() {
        return Vec::new();
    }
    let length = new.len() - old.len();
    let latest = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let earliest = old.len() - old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    if earliest > latest {
        return Vec::new();
    }
    let at = |start: usize| Some((new.get(..start)?, new.get(start..start + length)?));
    [earliest, latest].into_iter().filter_map(at).collect()
}

/// A command that was pasted into the old text, wherever the caret was, unless a value starts there.
fn inserted_command<'t>(old: &str, new: &'t str) -> Option<&'t str> {
    let is_command = |(before, piece): &(&str, &str)| {
        let is_value = before.ends_with([' ', '"']) && before.len() < old.len();
        !is_value && kubectl::is_command(piece) && matches!(kubectl::read_patch_command(piece), Some(Ok(_)))
    };
    insertions(old, new).into_iter().find(is_command).map(|(_, piece)| piece)
}

/// The value of `object` that keeps the present choice, even if the patch stops naming it.
fn kept_object(params: &Params, request: &Request) -> String {
    match params.filled("object") {
        Some(object) => object.into(),
        None if request.options.targets.is_empty() => {
            request.patch(params).ok().and_then(objects::named_by).unwrap_or_default()
        }
        None => String::new(),
    }
}

/// A control was set: the parameter `name` to `value`. For `flag` and `target`, `value` is taken away.
/// `kubectl` is the control for [`Options::hands_over`].
pub fn chosen(params: &Params, name: &str, value: &str) -> Action {
    let request = Request::of(params);
    let mut options = request.options.clone();
    match name {
        "type" if value != PatchType::Apply.name() => {
            options.is_client_side = false;
            options.hands_over = false;
            options.force = false;
        }
        "client" => {
            options.subresource = None;
            options.force = false;
        }
        "kubectl" => options.hands_over = !value.is_empty(),
        "mode" if value == Mode::Server.name() => options.scope = options.scope.on_server(),
        "mode" => options.subresource = None,
        "flag" => options.scope.remove(value),
        "target" => options.targets.retain(|target| target != value),
        "object" => {
            options.targets.clear();
            if objects::namespace_in(value).is_some_and(|own| options.scope.get("namespace") != Some(own)) {
                options.scope.set("namespace", "");
            }
        }
        _ => {}
    }
    let mut changes = match name {
        "flag" | "target" | "kubectl" => options.changes().with("pasted", ""),
        "object" => options.changes().with("pasted", "").with(name, value),
        _ => options.changes().with("step", "").with(name, value),
    };
    // A command that stayed in the editor would overrule the control.
    let Some(Ok(command)) = &request.typed else { return Action::Update(changes) };
    changes = changes.with("patch", command.patch.as_deref().unwrap_or_default()).with("pasted", "");
    let others = if command.has_other_commands { " The other commands were dropped." } else { "" };
    Action::Rewrite {
        changes,
        message: format!("The command was taken apart into its patch and the controls.{others}"),
    }
}

pub fn fixed(params: &Params, fix: &Fix) -> Action {
    let request = Request::of(params);
    rewritten(params, &request, &request.options.fixed(fix), &fix.patch, "The patch was rewritten.".into())
}

/// Another type of patch, with a text of its own or with the present one.
pub fn proposed(params: &Params, patch_type: PatchType, patch: Option<&str>) -> Action {
    let request = Request::of(params);
    let options = Options { patch_type, is_client_side: false, force: false, ..request.options.clone() };
    let patch = patch.or(request.patch(params).ok()).unwrap_or_default();
    rewritten(params, &request, &options, patch, format!("The patch is now {}.", patch_type.phrase()))
}

fn rewritten(params: &Params, request: &Request, options: &Options, patch: &str, message: String) -> Action {
    let text = if request.has_other_commands() {
        in_place(params.text("patch"), request, options, patch)
    } else {
        Some(patch.into())
    };
    let Some(text) = text else {
        return Action::Report("This cannot be changed among the other commands. Paste that command by itself.".into());
    };
    let changes = options.changes().with("object", &kept_object(params, request));
    Action::Rewrite { changes: changes.with("patch", &text).with("pasted", "").with("step", ""), message }
}

/// For a command that was pasted as the document.
pub fn command_moved(params: &Params) -> Action {
    let (Action::Update(changes) | Action::Rewrite { changes, .. }) =
        edited(&params.without(&["patch", "pasted"]), params.text("document"), true)
    else {
        return Action::Dismiss;
    };
    Action::Rewrite { changes: changes.with("document", ""), message: "The command is now the patch.".into() }
}

/// The view that runs several commands, with those of the patch editor on the documents.
pub fn as_runbook(params: &Params) -> Params {
    let objects = match params.filled("schema") {
        Some(schema) => format!("{}\n---\n{schema}", params.text("document")),
        None => params.text("document").into(),
    };
    let commands = params.text("patch");
    let commands = commands.get(kubectl::command_start(commands).unwrap_or(0)..).unwrap_or(commands);
    Params::of(&[("view", "delete"), ("workloads", "1"), ("objects", &objects), ("command", commands)])
}
