//! `kubectl scale`, through the `scale` subresource.

use crate::cluster::{Identity, Verb};
use crate::kubectl::client::{Client, Typed, Unnamed};
use crate::kubectl::stop::{Done, Stop};
use crate::report::{PatchType, Subresource};
use crate::server;
use crate::value::{Value, text_of};
use serde_json::json;

pub fn run(client: &mut Client) -> Done {
    let replicas = match client.arguments.integer("replicas") {
        None => return Err(Stop::usage(r#"required flag(s) "replicas" not set"#)),
        Some(..0) => {
            return Err(Stop::usage(
                "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0",
            ));
        }
        Some(replicas) => replicas,
    };
    let selected = client.select(Unnamed::Refused)?;
    if selected.iter().all(|identity| client.cluster.get(identity).is_err()) {
        let Some(first) = selected.first() else { return Err(Stop::refused("no objects passed to scale")) };
        let _ = client.fetch(first);
        let refusal = client.cluster.get(first).err();
        return refusal.map_or(Ok(()), |refusal| Err(Stop::quoting("no objects passed to scale ", &refusal, "")));
    }
    for identity in selected {
        match client.fetch(&identity) {
            Ok(object) => scale(client, &identity, &object, replicas)?,
            Err(stop) => client.fail(stop),
        }
    }
    Ok(())
}

fn scale(client: &mut Client, identity: &Identity, object: &Value, replicas: i64) -> Done {
    if !client.sends_nothing() {
        let definition = client.cluster.store().definition(&identity.kind, text_of(&object["apiVersion"]));
        let current = server::scale_of(object, definition.as_deref());
        if current.is_none() && client.lacks_definition(&identity.kind) {
            return Err(Stop::not_modelled("Scaling a custom resource without its CRD"));
        }
        let current = current.map(|scale| scale["spec"]["replicas"].as_i64().unwrap_or(0));
        if let (Some(expected @ 0..), Some(current)) = (client.arguments.integer("current-replicas"), current)
            && expected != current
        {
            return Err(Stop::refused(format!("Expected replicas to be {expected}, was {current}")));
        }
        client.subresource = Some(Subresource::Scale);
        let patch = Verb::Patch(PatchType::Merge, json!({"spec": {"replicas": replicas}}));
        client.send(identity, patch, Typed::Nothing).map_err(|refusal| Stop::server(&refusal))?;
        client.record_apart(identity);
    }
    client.confirm(identity, object, "scaled")
}
