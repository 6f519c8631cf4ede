//! One pass of a request through the mutating policies. A failure does not end it: the later mutations still run.

use super::patching::{Patching, Trouble};
use super::{apply_configuration, json_patch};
use crate::apiserver::admission::dynamic::{Invocation, Problem, conditions_hold, with_expressions};
use crate::apiserver::admission::plugin::Attributes;
use crate::report::PatchType;
use crate::schema::kinds::NAMESPACE;
use crate::server::custom::{Failure, Scope};
use crate::server::{Cause, Mutation, MutationEffect, MutationFailure, Reason, Refusal, Status, StatusCause};
use crate::value::edit::text_at;
use crate::value::{Path, Value, go_quote, items_of, text_of};

const NO_NAMESPACE: &str = "it depends on a Namespace that is not among the objects";
const ABSENT_KEY: &str = "Test for a field with `has(…)`, or read it as `.?field.orValue(…)`.";
const ABSENT_NAME: &str = "An object with `generateName`, as most Pods are, gets its name only after the mutations.";

/// A policy with one of its bindings, and one value of `params`.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub invocation: &'a Invocation<'a>,
    params: Result<&'a Value, &'a Problem>,
}

/// Those that cannot run come first, as their errors do.
pub fn runs_of<'a>(invocations: &'a [Invocation<'a>]) -> Vec<Run<'a>> {
    let mut broken = Vec::new();
    let mut sound = Vec::new();
    for invocation in invocations {
        match &invocation.params {
            Ok(all_params) => sound.extend(all_params.iter().map(|params| Run { invocation, params: Ok(params) })),
            Err(problem) => broken.push(Run { invocation, params: Err(problem) }),
        }
    }
    [broken, sound].concat()
}

impl Run<'_> {
    fn params_name(&self) -> Option<&str> {
        self.params.ok()?["metadata"]["name"].as_str()
    }

    fn key(&self) -> String {
        format!("{}/{}", self.invocation.binding_name(), self.params_name().unwrap_or_default())
    }
}

pub struct Pass<'a> {
    attributes: Attributes<'a>,
    old: Option<&'a Value>,
    /// In the second pass, the keys of the only runs that mutate.
    reinvoked: Option<Vec<String>>,
    pub object: Value,
    pub mutations: Vec<Mutation>,
    pub doubts: Vec<String>,
    /// Even a patch that changes nothing counts.
    pub has_patched: bool,
    pub reinvocable: Vec<String>,
    /// The first gives the answer, and the others are among its causes.
    refusals: Vec<Status>,
    /// An error of the server itself, which ends the request at once.
    breakdown: Option<Status>,
}

impl<'a> Pass<'a> {
    pub fn new(
        attributes: Attributes<'a>,
        old: Option<&'a Value>,
        object: Value,
        reinvoked: Option<Vec<String>>,
    ) -> Self {
        Self {
            attributes,
            old,
            reinvoked,
            object,
            mutations: Vec::new(),
            doubts: Vec::new(),
            has_patched: false,
            reinvocable: Vec::new(),
            refusals: Vec::new(),
            breakdown: None,
        }
    }

    pub fn verdict(&self) -> Result<(), Status> {
        if let Some(status) = &self.breakdown {
            return Err(status.clone());
        }
        let Some(first) = self.refusals.first() else { return Ok(()) };
        let cause_of = |refusal: &Status| StatusCause { message: refusal.message.clone(), ..StatusCause::default() };
        Err(first.clone().with_causes(self.refusals.iter().map(cause_of).collect()))
    }

    pub fn run_all(&mut self, runs: &[Run]) {
        for run in runs {
            if self.breakdown.is_none() {
                self.run(run);
            }
        }
    }

    fn run(&mut self, run: &Run) {
        let spec = &run.invocation.policy["spec"];
        let params = match run.params {
            Ok(params) => params,
            Err(problem) => return self.note(run, Path::of(&["spec", "paramKind"]), None, Err(problem.into())),
        };
        if self.is_in_doubt(run) {
            self.doubts.push(run.invocation.undecided(NO_NAMESPACE));
        }
        let is_due = self.reinvoked.as_ref().is_none_or(|keys| keys.contains(&run.key()));
        // The conditions are asked in the second pass too, whether or not the policy runs again.
        match self.unmet_condition(spec, params) {
            None if is_due => {}
            Some((field, outcome)) if is_due || outcome.is_err() => return self.note(run, field, None, outcome),
            _ => return,
        }
        for (index, mutation) in items_of(&spec["mutations"]).iter().enumerate() {
            if self.breakdown.is_none() {
                self.mutate(run, params, index, mutation);
            }
        }
        if spec["reinvocationPolicy"] == "IfNeeded" {
            self.reinvocable.push(run.key());
        }
    }

    fn is_in_doubt(&self, run: &Run) -> bool {
        let store = self.attributes.store();
        let namespace = store.find_builtin(NAMESPACE, "", &self.attributes.identity.namespace);
        let is_unseen = !store.is_complete() && namespace.is_some_and(|(_, namespace)| namespace.is_ghost());
        !run.invocation.is_certain
            || (is_unseen && run.invocation.policy["spec"].to_string().contains("namespaceObject"))
    }

    /// The first of the `matchConditions` that keeps the policy from running, and how it does.
    fn unmet_condition(&self, spec: &Value, params: &Value) -> Option<(Path, Result<MutationEffect, Trouble>)> {
        let conditions = items_of(&spec["matchConditions"]);
        if conditions.is_empty() {
            return None;
        }
        let field = |index| Path::of(&["spec", "matchConditions"]).index(index).key("expression");
        let sources = || conditions.iter().map(|condition| text_of(&condition["expression"]));
        let mut unmet = None;
        let loaded = with_expressions(&self.attributes, &self.object, self.old, &mut |expressions| {
            expressions.with_condition_scope(params, &mut |scope| match conditions_hold(spec, scope) {
                Ok(true) => {}
                Ok(false) => {
                    let index = sources().position(|source| scope.evaluate(source) == Ok(Value::Bool(false)));
                    unmet = Some((field(index.unwrap_or(0)), Ok(MutationEffect::ConditionUnmet)));
                }
                Err(failure) => {
                    let index = sources().position(|source| scope.evaluate(source).is_err()).unwrap_or(0);
                    let source = text_of(&conditions[index]["expression"]);
                    unmet = Some((field(index), Err(diagnosed(failure, source, scope))));
                }
            });
        });
        loaded.map_or_else(|why| Some((field(0), Err(Trouble::Unknown(why.into())))), |()| unmet)
    }

    /// Each mutation sees the object as the last one left it, and works its variables out anew.
    fn mutate(&mut self, run: &Run, params: &Value, index: usize, mutation: &Value) {
        let (patch_type, member) = match text_of(&mutation["patchType"]) {
            "JSONPatch" => (PatchType::Json, "jsonPatch"),
            _ => (PatchType::Apply, "applyConfiguration"),
        };
        let field = Path::of(&["spec", "mutations"]).index(index).key(member).key("expression");
        let variables = items_of(&run.invocation.policy["spec"]["variables"]);
        let result = match self.evaluate(text_of(&mutation[member]["expression"]), params, variables) {
            Ok(result) => result,
            Err(trouble) => return self.note(run, field, None, Err(trouble)),
        };
        let attributes = self.attributes;
        let definition = attributes.store().definition(&attributes.identity.kind, text_at(&self.object, "apiVersion"));
        let mut patching = Patching::new(attributes.server.release(), &self.object, definition.as_deref(), &result);
        let outcome = match patch_type {
            PatchType::Json => json_patch::apply(&mut patching),
            _ => apply_configuration::apply(&mut patching),
        };
        let Patching { patch, unmeasured, .. } = patching;
        self.doubts.extend(unmeasured.map(|why| run.invocation.undecided(why)));
        self.note(run, field, Some((patch_type, patch)), outcome);
    }

    fn evaluate(&self, source: &str, params: &Value, variables: &[Value]) -> Result<Value, Trouble> {
        let mut result = Ok(Value::Null);
        let loaded = with_expressions(&self.attributes, &self.object, self.old, &mut |expressions| {
            expressions.with_scope(params, variables, &mut |scope| {
                result = scope.evaluate_in_full(source).map_err(|failure| diagnosed(failure, source, scope));
            });
        });
        loaded.map_err(|why| Trouble::Unknown(why.into()))?;
        result
    }

    fn note(
        &mut self,
        run: &Run,
        field: Path,
        patch: Option<(PatchType, Value)>,
        outcome: Result<MutationEffect, Trouble>,
    ) {
        let invocation = run.invocation;
        let mut breakdown = None;
        let effect = match outcome {
            Ok(effect) => effect,
            Err(Trouble::Unknown(why)) => MutationEffect::Unknown(why),
            Err(_) if self.is_in_doubt(run) => MutationEffect::Unknown(NO_NAMESPACE.into()),
            Err(Trouble::Failed(failure)) => {
                MutationEffect::Failed(MutationFailure { is_ignored: invocation.ignores_failures(), ..*failure })
            }
            Err(Trouble::Breakdown(failure)) => {
                breakdown = Some(failure.message.clone());
                MutationEffect::Failed(*failure)
            }
        };
        let mutation = Mutation {
            policy: invocation.policy_name().into(),
            binding: invocation.binding_name().into(),
            params: run.params_name().map(String::from),
            is_reinvocation: self.reinvoked.is_some(),
            field,
            before: self.object.clone(),
            patch,
            effect,
        };
        let cause = || Cause::Refused(Box::new(Refusal::new(mutation.label(), mutation.blame().unwrap_or_default())));
        match (&mutation.effect, breakdown) {
            (_, Some(why)) => self.breakdown = Some(Status::internal(&why, cause())),
            (MutationEffect::Applied(after), _) => self.object = after.clone(),
            (MutationEffect::Unknown(why), _) => self.doubts.push(invocation.undecided(why)),
            (MutationEffect::Failed(failure), _) if !failure.is_ignored => {
                self.refusals.push(self.denied(run, &failure.message).caused_by(cause()));
            }
            _ => {}
        }
        self.has_patched |= matches!(mutation.effect, MutationEffect::Applied(_) | MutationEffect::TestFailed);
        self.mutations.push(mutation);
    }

    /// The code is 403 even where the reason is `Invalid`.
    fn denied(&self, run: &Run, why: &str) -> Status {
        let policy = run.invocation.policy_name();
        let who = match run.params {
            Err(Problem::Misconfigured { names_binding: false, .. }) => go_quote(policy),
            _ => format!("'{policy}' with binding '{}'", run.invocation.binding_name()),
        };
        let reason = if run.params.is_ok() { Reason::Invalid } else { Reason::Forbidden };
        Status { message: format!("policy {who} denied request: {why}"), reason, ..self.attributes.forbid(why) }
    }
}

fn diagnosed(failure: Failure, source: &str, scope: &mut dyn Scope) -> Trouble {
    let message = match failure {
        Failure::Error(message) => message,
        Failure::NotRun(why) => return Trouble::Unknown(why),
    };
    let diagnosis = scope.diagnose(source);
    let hint = match &diagnosis {
        Some(found) if found.part == "object.metadata.name" || found.part == "request.name" => ABSENT_NAME,
        Some(found) if found.is_for_absent_key => ABSENT_KEY,
        _ => "",
    };
    Trouble::Failed(Box::new(MutationFailure { message, hint, diagnosis, is_ignored: false }))
}
