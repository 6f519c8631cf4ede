//! From the stored policies and bindings to those that run on one request, each with its parameters.

use super::matching::{Match, any_rule_matches, is_exempt, selectors_match};
use crate::apiserver::admission::plugin::Attributes;
use crate::apiserver::object::{Identity, Object};
use crate::apiserver::store::Store;
use crate::report::code;
use crate::server::validation::selector::matches;
use crate::text::excerpt;
use crate::value::edit::text_at;
use crate::value::{Value, items_of, text_of};

/// A kind of policy, and the kind that binds it.
pub struct PolicyKinds {
    pub policy: (&'static str, &'static str),
    pub binding: (&'static str, &'static str),
}

pub struct Invocation<'a> {
    pub policy: &'a Value,
    pub binding: &'a Value,
    /// One run for each. A policy that takes none runs once, with null.
    pub params: Result<Vec<Value>, Problem>,
    /// False if the labels of a Namespace that was not pasted decide whether it runs.
    pub is_certain: bool,
}

/// Why a policy has no parameters to run with.
pub enum Problem {
    /// In the server's words. The fault is the binding's, or else the policy's.
    Misconfigured { message: String, names_binding: bool },
    /// They may be in the cluster, and are not among the objects. A clause.
    Unknown(String),
}

impl Problem {
    fn of_binding(why: &str) -> Self {
        Self::Misconfigured { message: format!("failed to configure binding: {why}"), names_binding: true }
    }
}

impl Invocation<'_> {
    pub fn policy_name(&self) -> &str {
        text_at(self.policy, "metadata.name")
    }

    pub fn binding_name(&self) -> &str {
        text_at(self.binding, "metadata.name")
    }

    pub fn ignores_failures(&self) -> bool {
        self.policy["spec"]["failurePolicy"] == "Ignore"
    }

    /// The doubt that comes of `why`, a clause.
    pub fn undecided(&self, why: &str) -> String {
        let name = code(&excerpt(self.policy_name()));
        format!("the {} {name}, which kubedry cannot decide: {why}", text_of(&self.policy["kind"]))
    }
}

/// Goes by the rules alone, which need no object.
pub fn any_policy_for(kinds: &PolicyKinds, attributes: &Attributes) -> bool {
    let mut policies = bound_policies(kinds, attributes.store());
    !is_exempt(attributes) && policies.any(|(policy, _)| rules_match(&policy["spec"]["matchConstraints"], attributes))
}

/// In the order of the policies' names.
pub fn invocations<'a>(
    kinds: &PolicyKinds,
    attributes: &Attributes<'a>,
    object: &Value,
    old: Option<&Value>,
) -> Vec<Invocation<'a>> {
    let matches = |resources: &Value| {
        if rules_match(resources, attributes) { selectors_match(resources, attributes, object, old) } else { Match::No }
    };
    let mut invocations = Vec::new();
    for (policy, binding) in bound_policies(kinds, attributes.store()) {
        let matched = matches(&policy["spec"]["matchConstraints"]).min(matches(&binding["spec"]["matchResources"]));
        if matched != Match::No {
            let params = params_of(&policy["spec"]["paramKind"], &binding["spec"]["paramRef"], attributes);
            invocations.push(Invocation { policy, binding, params, is_certain: matched == Match::Yes });
        }
    }
    invocations.sort_by(|a, b| (a.policy_name(), a.binding_name()).cmp(&(b.policy_name(), b.binding_name())));
    invocations
}

fn bound_policies<'a>(kinds: &PolicyKinds, store: &'a Store) -> impl Iterator<Item = (&'a Value, &'a Value)> + use<'a> {
    let policy_kind = kinds.policy;
    store.all_of(kinds.binding).filter_map(move |(_, binding)| {
        let (_, policy) = store.find_builtin(policy_kind, "", text_at(&binding.body, "spec.policyName"))?;
        Some((&*policy.body, &*binding.body))
    })
}

/// Without rules, everything matches that is not excluded.
fn rules_match(resources: &Value, attributes: &Attributes) -> bool {
    let has_rules = !items_of(&resources["resourceRules"]).is_empty();
    (!has_rules || any_rule_matches(resources, "resourceRules", attributes))
        && !any_rule_matches(resources, "excludeResourceRules", attributes)
}

fn params_of(param_kind: &Value, reference: &Value, attributes: &Attributes) -> Result<Vec<Value>, Problem> {
    if param_kind.is_null() {
        return Ok(vec![Value::Null]);
    }
    let server = attributes.server;
    let store = server.store();
    let Some(kind) = store.kinds.of(param_kind).filter(|kind| store.serves(kind)) else {
        return Err(unknown_kind(param_kind, attributes));
    };
    if reference.is_null() {
        return Ok(vec![Value::Null]);
    }
    let namespace = match (text_of(&reference["namespace"]), kind.namespaced) {
        ("", true) if !attributes.identity.kind.namespaced => {
            let why = "cannot use namespaced paramRef in policy binding that matches cluster-scoped resources";
            return Err(Problem::of_binding(why));
        }
        ("", _) => &*attributes.identity.namespace,
        (named, true) => named,
        (_, false) => {
            return Err(Problem::of_binding(
                "paramRef.namespace must not be provided for a cluster-scoped `paramKind`",
            ));
        }
    };
    let wanted = Identity::new(kind, namespace, text_of(&reference["name"]));
    let params: Vec<_> = selected(store, &wanted, &reference["selector"]).map(Object::without_managed_fields).collect();
    if params.is_empty() && !server.store().is_known_absent(&wanted) {
        let label = excerpt(wanted.id.trim_end_matches('/'));
        return Err(Problem::Unknown(format!("its parameters, {label}, are not among the objects")));
    }
    if params.is_empty() && reference["parameterNotFoundAction"] == "Deny" {
        return Err(Problem::of_binding("no params found for policy binding with `Deny` parameterNotFoundAction"));
    }
    Ok(params)
}

/// By name, or else by the selector.
fn selected<'a>(store: &'a Store, wanted: &'a Identity, selector: &'a Value) -> impl Iterator<Item = &'a Object> {
    let keys = match store.place(wanted) {
        Some(key) => vec![key],
        None if wanted.name.is_empty() => store.keys_of(&wanted.kind).to_vec(),
        None => Vec::new(),
    };
    keys.into_iter().filter_map(move |key| {
        let object = store.get(key)?;
        let is_in_namespace = store.identity(key).namespace == wanted.namespace;
        let is_selected = selector.is_null() || matches(selector, object.labels());
        (is_in_namespace && is_selected && !object.is_ghost()).then_some(&**object)
    })
}

fn unknown_kind(param_kind: &Value, attributes: &Attributes) -> Problem {
    let api_version = text_of(&param_kind["apiVersion"]);
    let name = text_of(&param_kind["kind"]);
    if !attributes.server.store().is_complete() {
        return Problem::Unknown(format!(
            "its parameters, of the kind {}, are not among the objects",
            code(&excerpt(name))
        ));
    }
    let slash = if api_version.contains('/') { "" } else { "/" };
    let why = format!("failed to find resource referenced by paramKind: '{slash}{api_version}, Kind={name}'");
    Problem::Misconfigured { message: format!("failed to configure policy: {why}"), names_binding: false }
}
