//! The list of plugins, and the loops that ask them in turn.

use super::plugin::{Attributes, Plugin, Review};
use super::{claim_resize, default_storage_class, limit_ranger, namespace_lifecycle, object_limit, pod_security};
use crate::apiserver::object::Object;
use crate::apiserver::response::Remarks;
use crate::server::{AdjustmentKind, Admission, Answer, Status};
use crate::value::Value;

/// In the API server's order. The last is kubedry's own.
const PLUGINS: &[&dyn Plugin] = &[
    &namespace_lifecycle::NamespaceLifecycle,
    &limit_ranger::LimitRanger,
    &pod_security::PodSecurity,
    &default_storage_class::DefaultStorageClass,
    &claim_resize::PersistentVolumeClaimResize,
    &object_limit::ObjectLimit,
];

/// The plugins that have a say in one write.
pub struct Chain<'a> {
    attributes: Attributes<'a>,
    handlers: Vec<&'static dyn Plugin>,
}

impl<'a> Chain<'a> {
    pub fn of(attributes: Attributes<'a>) -> Self {
        let handlers = PLUGINS.iter().copied().filter(|plugin| plugin.handles(&attributes)).collect();
        Self { attributes, handlers }
    }

    /// For a DELETE, which has no next version, and for a controller's edit. Neither is mutated.
    pub(in crate::apiserver) fn admit_undecoded(
        &self,
        stored: &Object,
        next: Option<&Object>,
        remarks: &mut Remarks,
    ) -> Result<(), Status> {
        self.screen()?;
        if self.handlers.is_empty() {
            return Ok(());
        }
        let old = stored.without_managed_fields();
        let object = next.map(Object::without_managed_fields).unwrap_or_default();
        let mut review = self.review(Some(&old));
        let result = self.handlers.iter().try_for_each(|plugin| plugin.validate(&object, &mut review));
        remarks.warnings.append(&mut review.warnings);
        remarks.caveats.append(&mut review.caveats);
        result
    }

    fn screen(&self) -> Result<(), Status> {
        PLUGINS.iter().try_for_each(|plugin| plugin.screen(&self.attributes))
    }

    fn review<'r>(&'r self, old: Option<&'r Value>) -> Review<'r> {
        Review { attributes: self.attributes, old, warnings: Vec::new(), caveats: Vec::new() }
    }
}

impl Admission for Chain<'_> {
    fn mutate(&self, object: &mut Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status> {
        self.screen()?;
        let mut review = self.review(old);
        let result = self.handlers.iter().try_for_each(|plugin| {
            let before = object.clone();
            plugin.mutate(object, &mut review)?;
            answer.note_changes(&before, object, AdjustmentKind::Admitted(plugin.name()));
            Ok(())
        });
        add_remarks(answer, review);
        result
    }

    fn validate(&self, object: &Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status> {
        let mut review = self.review(old);
        let result = self.handlers.iter().try_for_each(|plugin| plugin.validate(object, &mut review));
        add_remarks(answer, review);
        result
    }
}

fn add_remarks(answer: &mut Answer, review: Review) {
    answer.warnings.extend(review.warnings);
    answer.caveats.extend(review.caveats);
}
