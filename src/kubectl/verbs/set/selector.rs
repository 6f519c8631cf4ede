//! `kubectl set selector`

use crate::apiserver::Verb;
use crate::apiserver::selector::LabelSelector;
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::patch::{self, Guards};
use crate::report::PatchType;
use crate::schema::Shape;
use crate::schema::kinds::SERVICE;
use crate::value::{edit, items_of};

pub const COMMAND: Command = Command {
    name: "set selector",
    flags: help::SET_SELECTOR,
    not_modelled: &[],
    field_manager: Some("kubectl-set"),
    run,
};

fn run(client: &mut Client) -> Done {
    let text = client.operands.pop().ok_or_else(|| Stop::usage("one selector is required"))?;
    let selector = LabelSelector::written(&text).map_err(Stop::usage)?;
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        if !identity.kind.is(SERVICE) {
            return Err(Stop::refused("setting a selector is only supported for Services"));
        }
        if !items_of(&selector["matchExpressions"]).is_empty() {
            return Err(Stop::usage(format!("match expression {text} not supported on this object")));
        }
        let mut edited = object.clone();
        edit::set(&mut edited, "spec.selector", selector["matchLabels"].clone());
        client.record(&mut edited);
        if !client.sends_no_write() {
            // Only maps change, for which the two kinds of patch are alike.
            let patch = patch::create(PatchType::Merge, &object, &edited, Shape::default(), Guards::None);
            let mut patch = patch.map_err(|error| Stop::refused(error.to_string()))?;
            edit::set(&mut patch, "metadata.resourceVersion", client.arguments.text("resource-version"));
            edited = client.send_own(identity, Verb::Patch(PatchType::Strategic, patch))?.object.value();
        }
        client.confirm_typed(identity, &edited, "selector updated")
    })?;
    Ok(())
}
