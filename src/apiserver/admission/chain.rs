//! The list of plugins, and the loops that ask them in turn.

use super::not_loaded::{NotLoaded, Plugins};
use super::plugin::{Attributes, Plugin, Reinvocation, Review};
use super::{claim_resize, default_storage_class, limit_ranger, namespace_lifecycle, object_limit, pod_security};
use super::{default_ingress_class, default_tolerations, forecast, priority, resource_quota, runtime_class};
use super::{mutating_policy, service_account, unpasted_names, validating_policy, webhooks};
use crate::apiserver::object::Object;
use crate::apiserver::request::User;
use crate::apiserver::response::Remarks;
use crate::apiserver::store::{Store, Write};
use crate::server::validation::on_demand::OnDemand;
use crate::server::{AdjustmentKind, Admission, Answer, Forecast, Status};
use crate::value::Value;

/// In the API server's order. The last three are kubedry's own.
const PLUGINS: Plugins = &[
    &namespace_lifecycle::NamespaceLifecycle,
    &limit_ranger::LimitRanger,
    &service_account::ServiceAccount,
    &pod_security::PodSecurity,
    &priority::Priority,
    &default_tolerations::DefaultTolerationSeconds,
    &default_storage_class::DefaultStorageClass,
    &claim_resize::PersistentVolumeClaimResize,
    &runtime_class::RuntimeClass,
    &default_ingress_class::DefaultIngressClass,
    &mutating_policy::MutatingAdmissionPolicy,
    &webhooks::MutatingAdmissionWebhook,
    &validating_policy::ValidatingAdmissionPolicy,
    &webhooks::ValidatingAdmissionWebhook,
    &resource_quota::ResourceQuota,
    &object_limit::ObjectLimit,
    &unpasted_names::UnpastedNames,
    &forecast::PodForecast,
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

/// Runs `work` as on an API server that has these plugins turned off.
#[cfg(test)]
pub fn without_plugins<T>(names: &[&str], work: impl FnOnce() -> T) -> T {
    let others: Vec<_> = PLUGINS.iter().copied().filter(|plugin| !names.contains(&plugin.name())).collect();
    LOADED_PLUGINS.with(|slot| slot.install(Some(others.leak())));
    let result = work();
    load_plugins();
    result
}

fn plugins() -> Plugins {
    LOADED_PLUGINS.with(OnDemand::at_hand).unwrap_or(FIRST_PLUGINS)
}

/// Tells the plugins of a write that a request has made.
pub fn note_stored(store: &mut Store, write: &Write) {
    for plugin in plugins() {
        plugin.stored(store, write);
    }
}

/// The plugins that have a say in one write.
pub struct Chain<'a> {
    attributes: Attributes<'a>,
    plugins: Plugins,
    handlers: Vec<&'static dyn Plugin>,
}

impl<'a> Chain<'a> {
    pub fn of(attributes: Attributes<'a>) -> Self {
        let plugins = plugins();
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
        remarks.advice.extend(answer.forecasts.iter().map(Forecast::advice));
        result
    }

    fn mutate_in_turn(&self, object: &mut Value, review: &mut Review) -> Result<(), Status> {
        for plugin in &self.handlers {
            // Only a person is told who changed what, and copying every Pod for every plugin is slow.
            let before = (self.attributes.request.user == User::Person).then(|| object.clone());
            let noted = review.answer.adjustments.len();
            let result = plugin.mutate(object, review);
            if !self.attributes.server.is_making_up {
                result?;
            }
            // A plugin may have said more exactly who it was.
            if let Some(before) = before
                && review.answer.adjustments.len() == noted
            {
                review.answer.note_changes(&before, object, AdjustmentKind::Admitted(plugin.name()));
            }
        }
        Ok(())
    }

    fn screen(&self) -> Result<(), Status> {
        self.plugins.iter().try_for_each(|plugin| plugin.screen(&self.attributes))
    }
}

impl Admission for Chain<'_> {
    fn mutate(&self, object: &mut Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status> {
        self.screen()?;
        let mut review = Review { attributes: self.attributes, old, answer, reinvocation: Reinvocation::default() };
        self.mutate_in_turn(object, &mut review)?;
        if review.reinvocation.is_wanted {
            review.reinvocation.has_begun = true;
            self.mutate_in_turn(object, &mut review)?;
        }
        Ok(())
    }

    fn may_mutate(&self) -> bool {
        !self.handlers.is_empty()
    }

    fn validate(&self, object: &Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status> {
        if self.attributes.server.is_making_up {
            return Ok(());
        }
        let mut review = Review { attributes: self.attributes, old, answer, reinvocation: Reinvocation::default() };
        self.handlers.iter().try_for_each(|plugin| plugin.validate(object, &mut review))
    }
}
