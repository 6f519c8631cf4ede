//! The list of plugins, and the loops that ask them in turn.

use super::not_loaded::{NotLoaded, Plugins};
use super::plugin::{Attributes, Plugin, Review};
use super::{claim_resize, default_storage_class, limit_ranger, namespace_lifecycle, object_limit, pod_security};
use super::{validating_policy, webhooks};
use crate::apiserver::object::Object;
use crate::apiserver::response::Remarks;
use crate::server::validation::on_demand::OnDemand;
use crate::server::{AdjustmentKind, Admission, Answer, Status};
use crate::value::Value;

/// In the API server's order. The last is kubedry's own.
const PLUGINS: Plugins = &[
    &namespace_lifecycle::NamespaceLifecycle,
    &limit_ranger::LimitRanger,
    &pod_security::PodSecurity,
    &default_storage_class::DefaultStorageClass,
    &claim_resize::PersistentVolumeClaimResize,
    &webhooks::MutatingAdmissionWebhook,
    &validating_policy::ValidatingAdmissionPolicy,
    &webhooks::ValidatingAdmissionWebhook,
    &object_limit::ObjectLimit,
];

/// What the page's first download has.
const FIRST_PLUGINS: Plugins = &[&namespace_lifecycle::NamespaceLifecycle, &NotLoaded(&LOADED_PLUGINS)];

thread_local! {
    pub static LOADED_PLUGINS: OnDemand<Plugins> = const { OnDemand::new(PLUGINS) };
}

/// For code that is loaded on demand itself, so that the plugins come with it.
pub fn load_plugins() {
    LOADED_PLUGINS.with(|slot| slot.install(Some(PLUGINS)));
}

/// The plugins that have a say in one write.
pub struct Chain<'a> {
    attributes: Attributes<'a>,
    plugins: Plugins,
    handlers: Vec<&'static dyn Plugin>,
}

impl<'a> Chain<'a> {
    pub fn of(attributes: Attributes<'a>) -> Self {
        let plugins = LOADED_PLUGINS.with(OnDemand::at_hand).unwrap_or(FIRST_PLUGINS);
        let handlers = plugins.iter().copied().filter(|plugin| plugin.handles(&attributes)).collect();
        Self { attributes, plugins, handlers }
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
        let mut answer = Answer::new(Value::Null);
        let result = self.validate(&object, Some(&old), &mut answer);
        remarks.warnings.append(&mut answer.warnings);
        remarks.caveats.append(&mut answer.caveats);
        result
    }

    fn screen(&self) -> Result<(), Status> {
        self.plugins.iter().try_for_each(|plugin| plugin.screen(&self.attributes))
    }
}

impl Admission for Chain<'_> {
    fn mutate(&self, object: &mut Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status> {
        self.screen()?;
        let mut review = Review { attributes: self.attributes, old, answer };
        for plugin in &self.handlers {
            let before = object.clone();
            plugin.mutate(object, &mut review)?;
            review.answer.note_changes(&before, object, AdjustmentKind::Admitted(plugin.name()));
        }
        Ok(())
    }

    fn may_mutate(&self) -> bool {
        !self.handlers.is_empty()
    }

    fn validate(&self, object: &Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status> {
        let mut review = Review { attributes: self.attributes, old, answer };
        self.handlers.iter().try_for_each(|plugin| plugin.validate(object, &mut review))
    }
}
