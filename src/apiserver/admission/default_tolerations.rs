//! A Pod stays for five minutes on a node that is not ready or cannot be reached, unless it says otherwise.

use super::plugin::{Attributes, Plugin, Review};
use crate::schema::kinds::POD;
use crate::server::Status;
use crate::value::edit::{get, include};
use crate::value::{Value, items_of, text_of};
use serde_json::json;

const TAINTS: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

pub struct DefaultTolerationSeconds;

impl Plugin for DefaultTolerationSeconds {
    fn name(&self) -> &'static str {
        "DefaultTolerationSeconds"
    }

    /// The Pod that a webhook is shown has been here already.
    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.identity.kind.is(POD)
            && attributes.writes_whole_object()
            && attributes.request.webhook_patch.is_none()
    }

    fn mutate(&self, pod: &mut Value, review: &mut Review) -> Result<(), Status> {
        for taint in TAINTS {
            // A stored Pod without the toleration comes from a cluster without this plugin.
            if !tolerates(pod, taint) && review.old.is_none_or(|old| tolerates(old, taint)) {
                let toleration =
                    json!({"effect": "NoExecute", "key": taint, "operator": "Exists", "tolerationSeconds": 300});
                include(pod, "spec.tolerations", toleration);
            }
        }
        Ok(())
    }
}

fn tolerates(pod: &Value, taint: &str) -> bool {
    items_of(get(pod, "spec.tolerations")).iter().any(|toleration| {
        let key = text_of(&toleration["key"]);
        (key.is_empty() || key == taint) && matches!(text_of(&toleration["effect"]), "" | "NoExecute")
    })
}
