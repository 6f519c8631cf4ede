//! An Event, in both of its groups.

use super::rules::{DeleteStrategy, KindRules, Selectable};
use crate::server::validation::formats::names::path_segment;

pub const RULES: KindRules = KindRules {
    name: path_segment,
    delete: DeleteStrategy::Event,
    selectable: &[
        Selectable::text("involvedObject.kind"),
        Selectable::text("involvedObject.namespace"),
        Selectable::text("involvedObject.name"),
        Selectable::text("involvedObject.uid"),
        Selectable::text("involvedObject.apiVersion"),
        Selectable::text("involvedObject.resourceVersion"),
        Selectable::text("involvedObject.fieldPath"),
        Selectable::text("reason"),
        Selectable::text("reportingComponent"),
        Selectable::text("source").at("source.component"),
        Selectable::text("type"),
    ],
    creates_on_update: true,
    ..KindRules::PLAIN
};

pub const GROUPED_RULES: KindRules = KindRules {
    selectable: &[
        Selectable::text("regarding.kind"),
        Selectable::text("regarding.namespace"),
        Selectable::text("regarding.name"),
        Selectable::text("regarding.uid"),
        Selectable::text("regarding.apiVersion"),
        Selectable::text("regarding.resourceVersion"),
        Selectable::text("regarding.fieldPath"),
        Selectable::text("reason"),
        Selectable::text("reportingController"),
        Selectable::text("type"),
    ],
    ..RULES
};
