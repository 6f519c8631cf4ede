//! `kubectl apply view-last-applied` and `apply set-last-applied`

use super::command::Command;
use crate::apiserver::Verb;
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::patch::LAST_APPLIED;
use crate::report::{Advice, Format};
use crate::text;
use crate::value::{Value, go_escaped, go_json, text_of};
use serde_json::json;

pub const VIEW: Command = Command {
    name: "apply view-last-applied",
    flags: help::APPLY_VIEW_LAST_APPLIED,
    not_modelled: &[],
    field_manager: None,
    run: view,
};

pub const SET: Command = Command {
    name: "apply set-last-applied",
    flags: help::APPLY_SET_LAST_APPLIED,
    not_modelled: &[],
    field_manager: None,
    run: set,
};

fn annotation(object: &Value) -> &str {
    text_of(&object["metadata"]["annotations"][LAST_APPLIED])
}

fn view(client: &mut Client) -> Done {
    let output = client.arguments.get("output").unwrap_or("yaml");
    let Some(format) = Format::from_name(output) else {
        let rule = "the flag 'output' must be one of yaml|json";
        return Err(client.misuse(&format!("Unexpected -o output mode: {output}, {rule}")));
    };
    client.each_object(Unnamed::Refused, &mut |client, identity, object| {
        if annotation(&object).is_empty() {
            let message = format!("{} has no last-applied annotation, so kubectl prints nothing.", identity.label());
            client.reply.advise(Advice::note("nothing-applied", message));
            return Ok(());
        }
        let Ok(mut applied) = serde_json::from_str::<Value>(annotation(&object)) else {
            return Err(Stop::not_modelled("Printing a last-applied annotation that is not JSON"));
        };
        if format == Format::Json {
            client.reply.print(&go_escaped(&format!("{applied:#}")));
        } else {
            applied.sort_all_objects();
            client.reply.write(&text::write_within_limit(&applied, format)?);
        }
        Ok(())
    })?;
    Ok(())
}

/// kubectl looks at every object before it writes to any.
fn set(client: &mut Client) -> Done {
    client.require_files("apply set-last-applied")?;
    let mut changes = Vec::new();
    for manifest in client.manifests()? {
        let identity = manifest.identity;
        let stored = client.fetch(&identity)?;
        if annotation(&stored).is_empty() && !client.arguments.is_on("create-annotation") {
            return Err(Stop::refused(format!(
                "no last-applied-configuration annotation found on resource: {}, to create the annotation, run the \
                 command with --create-annotation",
                identity.name
            )));
        }
        let text = go_json(&manifest.value) + "\n";
        if text == annotation(&stored) {
            client.reply.print(&format!("set-last-applied {}: no changes required.", identity.name));
        } else {
            changes.push((identity, stored, text));
        }
    }
    for (identity, mut object, text) in changes {
        if !client.is_client_dry_run() {
            let patch = json!({"metadata": {"annotations": {LAST_APPLIED: text}}});
            object = client.send_own(&identity, Verb::merge(patch))?.object.value();
        }
        client.confirm(&identity, &object, "configured")?;
    }
    Ok(())
}
