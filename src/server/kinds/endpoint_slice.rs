//! An EndpointSlice.

use super::rules::{Generation, KindRules};
use crate::value::edit::fill;

pub const RULES: KindRules = KindRules {
    generation: Generation::Follows(&["addressType", "endpoints", "ports", "metadata.labels"]),
    derived: |_, controller| {
        (controller == "Service").then_some((&["endpoints"], "from the Pods that its Service selects"))
    },
    defaults: |slice| {
        fill(slice, "ports[].name", "");
        fill(slice, "ports[].protocol", "TCP");
    },
    check: |slice| {
        slice.get("addressType").immutable();
        slice.doubt_content(CONTENT);
    },
    unchecked: &[CONTENT],
    ..KindRules::MODELLED
};

const CONTENT: &str = "the rules for a slice's addresses and ports";
