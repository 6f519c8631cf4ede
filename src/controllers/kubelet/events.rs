//! The Events with which a kubelet reports on a Pod's containers.

use super::status::containers_of;
use crate::apiserver::{Event, Object};
use crate::controllers::cache::Nodes;
use crate::value::{Value, go_quote, items_of, text_of};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Each with the node that has it.
pub type PulledImages = Arc<BTreeSet<(String, String)>>;

/// A container that runs already, with the image that it should have, is left alone.
pub fn of_start(pod: &Object, nodes: &Nodes, pulled: &mut PulledImages) -> Vec<Event> {
    let mut events = Vec::new();
    for list in ["initContainers", "containers"] {
        for (container, status) in containers_of(pod, list) {
            let name = text_of(&container["name"]);
            let has_run = status["state"].is_object() && status["state"]["waiting"].is_null();
            if has_run && status["image"] == container["image"] {
                continue;
            }
            let mut own = Vec::new();
            if status["state"]["running"].is_object() {
                own.push(Event::normal("Killing", format!("Container {name} definition changed, will be restarted")));
            }
            own.extend(of_pull(container, pod.node_name(), nodes, pulled));
            let can_pull = nodes.can_pull(text_of(&container["image"]));
            if can_pull {
                own.push(Event::normal("Created", format!("Created container: {name}")));
                own.push(Event::normal("Started", format!("Started container {name}")));
            }
            let field_path = field_path(list, name);
            events.extend(own.into_iter().map(|event| Event { field_path: field_path.clone(), ..event }));
            if !can_pull && list == "initContainers" {
                return events;
            }
        }
    }
    events
}

fn of_pull(container: &Value, node: &str, nodes: &Nodes, pulled: &mut PulledImages) -> Vec<Event> {
    let image = text_of(&container["image"]);
    let quoted = go_quote(image);
    let pulling = Event::normal("Pulling", format!("Pulling image {quoted}"));
    if !nodes.can_pull(image) {
        return vec![
            pulling,
            Event::warning("Failed", format!("Failed to pull image {quoted}: the image is marked as broken")),
            Event::warning("Failed", "Error: ErrImagePull"),
            Event::normal("BackOff", format!("Back-off pulling image {quoted}")),
            Event::warning("Failed", "Error: ImagePullBackOff"),
        ];
    }
    let copy = (node.to_string(), image.to_string());
    let is_present = pulled.contains(&copy);
    if !is_present {
        Arc::make_mut(pulled).insert(copy);
    }
    let policy = &container["imagePullPolicy"];
    if policy == "Never" || (is_present && policy != "Always") {
        return vec![Event::normal("Pulled", format!("Container image {quoted} already present on machine"))];
    }
    vec![pulling, Event::normal("Pulled", format!("Successfully pulled image {quoted}"))]
}

pub fn of_stop(pod: &Object) -> Vec<Event> {
    let statuses = items_of(&pod.body["status"]["containerStatuses"]).iter();
    let names = statuses.filter(|status| status["state"]["running"].is_object()).map(|status| text_of(&status["name"]));
    let killing = |name: &str| Event {
        field_path: field_path("containers", name),
        ..Event::normal("Killing", format!("Stopping container {name}"))
    };
    names.map(killing).collect()
}

fn field_path(list: &str, container: &str) -> Option<Arc<str>> {
    Some(format!("spec.{list}{{{container}}}").into())
}
