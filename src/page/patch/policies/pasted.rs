//! Finding the policies in the two texts, and the object that they are for.

use crate::explain::{Source, is_kubernetes_object, named_by_patch};
use crate::schema::Release;
use crate::schema::kinds::{DEFINITION, MUTATING_POLICY, MUTATING_POLICY_BINDING, is_kind};
use crate::server::Mutation;
use crate::share::Params;
use crate::text::{self, Object};
use crate::value::edit::{all_at, set, text_at};
use crate::value::{Path, Value, text_of};
use serde_json::json;

/// The fields are the same in every version, and this is the one that the releases serve.
pub const API_VERSION: &str = "admissionregistration.k8s.io/v1";
/// How much of an expression is looked for in the text, to find the line of a place in it.
const LANDMARK_LETTERS: usize = 12;

pub struct Policies {
    /// The bindings too.
    pub(super) pasted: Vec<Pasted>,
    /// No other patch is sent, only the document.
    pub is_the_patch: bool,
}

pub(super) struct Pasted {
    /// The text that it is in.
    pub input: &'static str,
    pub object: Object,
    /// It is a policy, and its binding is made up.
    pub is_unbound: bool,
}

/// In one of the view's texts.
pub type Line = (&'static str, usize);

fn is_policy_or_binding(object: &Value) -> bool {
    is_kind(object, MUTATING_POLICY) || is_kind(object, MUTATING_POLICY_BINDING)
}

/// All of its objects if one is a policy or a binding, and otherwise none.
fn in_patch_box(params: &Params) -> Vec<Object> {
    let objects = text::objects_in(params.text("patch"));
    if objects.iter().any(|object| is_policy_or_binding(&object.value)) { objects } else { Vec::new() }
}

/// The first that a policy's rules name, where parameters come last.
pub fn choose(objects: &[Object], params: &Params) -> Option<usize> {
    let typed = in_patch_box(params);
    let policies: Vec<_> = objects
        .iter()
        .chain(&typed)
        .map(|object| &object.value)
        .filter(|object| is_kind(object, MUTATING_POLICY))
        .collect();
    if policies.is_empty() || named_by_patch(objects, params.text("patch")).is_some() {
        return None;
    }
    let rank = |object: &Value| {
        let kind = Release::default_release().resolve(object, None);
        let mut resources =
            policies.iter().flat_map(|policy| all_at(policy, "spec.matchConstraints.resourceRules[].resources[]"));
        let is_named = resources.any(|resource| *resource == kind.plural);
        let is_params = policies.iter().any(|policy| policy["spec"]["paramKind"]["kind"] == object["kind"]);
        (is_policy_or_binding(object), !is_named, is_params, is_kind(object, DEFINITION), !kind.namespaced)
    };
    (0..objects.len()).min_by_key(|index| rank(&objects[*index].value))
}

pub fn install(params: &Params, source: &mut Source) -> Option<Policies> {
    let document = &source.object.value;
    let is_object = is_kubernetes_object(document) || document["kind"] == "AdmissionReview";
    if !is_object || is_policy_or_binding(document) {
        return None;
    }
    let typed = in_patch_box(params);
    let is_the_patch = !typed.is_empty() || params.filled("patch").is_none();
    let mut pasted = Vec::new();
    for (input, objects) in [("patch", &typed), ("document", &source.others)] {
        let own = objects.iter().filter(|object| is_policy_or_binding(&object.value));
        pasted.extend(own.map(|object| Pasted { input, object: object.clone(), is_unbound: false }));
    }
    if !pasted.iter().any(Pasted::is_policy) {
        return None;
    }
    source.others.extend(typed);
    for policy in pasted.iter_mut().filter(|pasted| pasted.is_policy()) {
        let binds = |other: &Object| {
            is_kind(&other.value, MUTATING_POLICY_BINDING) && other.value["spec"]["policyName"] == policy.name()
        };
        if !source.others.iter().any(binds) {
            policy.is_unbound = true;
            let value = binding_for(&policy.object.value, &source.others);
            source.others.push(Object { value, document: 0, path: Path::root() });
        }
    }
    for other in source.others.iter_mut().filter(|other| is_policy_or_binding(&other.value)) {
        set(&mut other.value, "apiVersion", API_VERSION);
    }
    Some(Policies { pasted, is_the_patch })
}

/// It narrows nothing, and gives the policy the first pasted object of its `paramKind`.
fn binding_for(policy: &Value, others: &[Object]) -> Value {
    let name = text_at(policy, "metadata.name");
    let kind = MUTATING_POLICY_BINDING.1;
    let mut binding =
        json!({"apiVersion": API_VERSION, "kind": kind, "metadata": {"name": name}, "spec": {"policyName": name}});
    let param_kind = &policy["spec"]["paramKind"]["kind"];
    if let Some(params) = others.iter().find(|other| param_kind.is_string() && other.value["kind"] == *param_kind) {
        let metadata = &params.value["metadata"];
        set(&mut binding, "spec.paramRef", json!({"name": metadata["name"], "namespace": metadata["namespace"]}));
    } else if !param_kind.is_null() {
        set(&mut binding, "spec.paramRef", json!({"selector": {}}));
    }
    binding
}

impl Pasted {
    pub fn is_policy(&self) -> bool {
        is_kind(&self.object.value, MUTATING_POLICY)
    }

    pub fn name(&self) -> &str {
        text_at(&self.object.value, "metadata.name")
    }

    pub fn line_of(&self, params: &Params, field: &Path) -> Line {
        let path = Path([&self.object.path.0[..], &field.0].concat());
        (self.input, text::line_of(params.text(self.input), self.object.document, &path).unwrap_or(1))
    }
}

impl Policies {
    fn behind(&self, mutation: &Mutation) -> Option<&Pasted> {
        self.pasted.iter().find(|pasted| pasted.is_policy() && pasted.name() == mutation.policy)
    }

    pub fn expression_of(&self, mutation: &Mutation) -> Option<&str> {
        mutation.field.get(&self.behind(mutation)?.object.value)?.as_str()
    }

    /// Of the part of an expression that fails, or else of the whole expression.
    pub fn line_of(&self, params: &Params, mutation: &Mutation) -> Option<Line> {
        let policy = self.behind(mutation)?;
        let Some(diagnosis) = mutation.failure().and_then(|failure| failure.diagnosis.as_ref()) else {
            return Some(policy.line_of(params, &mutation.field));
        };
        let mut field = mutation.field.clone();
        if let Some(name) = &diagnosis.variable {
            let index = all_at(&policy.object.value, "spec.variables[].name").iter().position(|own| *own == name)?;
            field = Path::of(&["spec", "variables"]).index(index).key("expression");
        }
        let (input, first) = policy.line_of(params, &field);
        let source = text_of(field.get(&policy.object.value)?);
        Some((input, line_within(params.text(input), first, source, diagnosis.offset).unwrap_or(first)))
    }
}

/// YAML may have folded the lines of `source`, which starts at the line `first`. So what stands at `offset` is looked
/// for, as many times as the source has it.
fn line_within(text: &str, first: usize, source: &str, offset: usize) -> Option<usize> {
    let (before, rest) = source.split_at_checked(offset)?;
    let letters = rest.chars().take_while(|letter| !letter.is_whitespace() && !"'\"\\".contains(*letter));
    let landmark: String = letters.take(LANDMARK_LETTERS).collect();
    let (start, _) = text::lines_at(text).nth(first - 1)?;
    let (found, _) = text[start..].match_indices(&landmark).nth(before.matches(&landmark).count())?;
    Some(text::line_and_column(text, start + found).0)
}
