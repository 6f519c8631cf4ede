//! A ValidatingAdmissionPolicy: CEL expressions that a request has to meet, wherever a binding says.

use super::dynamic::{GROUP, Invocation, PolicyKinds, Problem, any_policy_for, conditions_hold};
use super::dynamic::{invocations, with_expressions};
use super::plugin::{Attributes, Plugin, Review};
use crate::report::code;
use crate::server::custom::{Expressions, Failure, Scope};
use crate::server::{Cause, Reason, Refusal, Status, StatusCause};
use crate::text::excerpt;
use crate::value::{Value, items_of, text_of};

const KINDS: PolicyKinds =
    PolicyKinds { policy: (GROUP, "ValidatingAdmissionPolicy"), binding: (GROUP, "ValidatingAdmissionPolicyBinding") };
const MAX_MESSAGE_BYTES: usize = 5 * 1024;

pub struct ValidatingAdmissionPolicy;

/// What one run of a policy has against a request.
enum Objection {
    /// The binding's actions say what comes of it.
    Violation { message: String, expression: String, reason: Reason },
    /// It refuses the request whatever the binding's actions are.
    Misconfigured { message: String, names_binding: bool },
    /// Why kubedry cannot tell, as a clause.
    Unknown(String),
}

impl Plugin for ValidatingAdmissionPolicy {
    fn name(&self) -> &'static str {
        "ValidatingAdmissionPolicy"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        any_policy_for(&KINDS, attributes)
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let attributes = review.attributes;
        let invocations = invocations(&KINDS, &attributes, object, review.old);
        let Some(first) = invocations.first() else { return Ok(()) };
        let mut refusal = None;
        let outcome = with_expressions(&attributes, object, review.old, &mut |expressions| {
            for invocation in &invocations {
                for objection in objections(invocation, expressions) {
                    let status = act_on(objection, invocation, review);
                    refusal = refusal.take().or(status);
                }
            }
        });
        if let Err(why) = outcome {
            review.doubt(first.undecided(why));
        }
        refusal.map_or(Ok(()), Err)
    }
}

fn objections(invocation: &Invocation, expressions: &dyn Expressions) -> Vec<Objection> {
    let all_params = match &invocation.params {
        Ok(all_params) => all_params,
        Err(Problem::Unknown(why)) => return vec![Objection::Unknown(why.clone())],
        Err(_) if invocation.ignores_failures() => return Vec::new(),
        Err(Problem::Misconfigured { message, names_binding }) => {
            return vec![Objection::Misconfigured { message: message.clone(), names_binding: *names_binding }];
        }
    };
    let variables = items_of(&invocation.policy["spec"]["variables"]);
    let mut objections = Vec::new();
    for params in all_params {
        let mut holds = Ok(true);
        expressions
            .with_condition_scope(params, &mut |scope| holds = conditions_hold(&invocation.policy["spec"], scope));
        match holds {
            Ok(true) => {
                expressions.with_scope(params, variables, &mut |scope| objections.extend(run(invocation, scope)))
            }
            Ok(false) => {}
            Err(failure) => objections.extend(failed(invocation, "", failure)),
        }
    }
    objections
}

fn run(invocation: &Invocation, scope: &mut dyn Scope) -> Vec<Objection> {
    let spec = &invocation.policy["spec"];
    let mut objections = Vec::new();
    for validation in items_of(&spec["validations"]) {
        let expression = text_of(&validation["expression"]);
        match scope.evaluate_in_full(expression) {
            Ok(Value::Bool(true)) => {}
            Ok(_) => objections.push(Objection::Violation {
                message: message_of(validation, scope),
                expression: expression.into(),
                reason: reason_of(validation),
            }),
            Err(failure) => objections.extend(failed(invocation, expression, failure)),
        }
    }
    objections
}

fn failed(invocation: &Invocation, expression: &str, failure: Failure) -> Option<Objection> {
    match failure {
        Failure::NotRun(why) => Some(Objection::Unknown(why)),
        Failure::Error(_) if invocation.ignores_failures() => None,
        Failure::Error(message) => {
            Some(Objection::Violation { message, expression: expression.into(), reason: Reason::Invalid })
        }
    }
}

/// The server falls back on `message` unless `messageExpression` gives one line of text.
fn message_of(validation: &Value, scope: &mut dyn Scope) -> String {
    if let Some(source) = validation["messageExpression"].as_str()
        && let Ok(Value::String(message)) = scope.evaluate(source)
    {
        let message = message.trim();
        if !message.is_empty() && message.len() <= MAX_MESSAGE_BYTES && !message.contains('\n') {
            return message.into();
        }
    }
    match text_of(&validation["message"]).trim() {
        "" => format!("failed expression: {}", text_of(&validation["expression"]).trim()),
        message => message.into(),
    }
}

fn reason_of(validation: &Value) -> Reason {
    match text_of(&validation["reason"]) {
        "Forbidden" => Reason::Forbidden,
        "RequestEntityTooLarge" => Reason::RequestEntityTooLarge,
        _ => Reason::Invalid,
    }
}

/// Gives the refusal, if that is what comes of it.
fn act_on(objection: Objection, invocation: &Invocation, review: &mut Review) -> Option<Status> {
    let has_action =
        |action: &str| items_of(&invocation.binding["spec"]["validationActions"]).iter().any(|own| own == action);
    let policy = format!("ValidatingAdmissionPolicy '{}'", invocation.policy_name());
    let bound = format!("{policy} with binding '{}'", invocation.binding_name());
    match objection {
        Objection::Violation { .. } | Objection::Unknown(_) if !has_action("Deny") && !has_action("Warn") => None,
        Objection::Unknown(why) => {
            review.doubt(invocation.undecided(&why));
            None
        }
        _ if !invocation.is_certain => {
            let why = "it objects, and is bound by the labels of a Namespace that is not among the objects";
            review.doubt(invocation.undecided(why));
            None
        }
        Objection::Violation { message, .. } if has_action("Warn") => {
            review.answer.warnings.push(format!("Validation failed for {bound}: {message}"));
            None
        }
        Objection::Violation { message, expression, reason } => {
            let status = denied(&review.attributes, &format!("{bound} denied request: {message}"), reason);
            let broken = format!("it fails {}", code(&excerpt(expression.trim())));
            Some(by_policy(status, invocation, if expression.is_empty() { message } else { broken }))
        }
        Objection::Misconfigured { message, names_binding } => {
            let who = if names_binding { bound } else { policy };
            let status = denied(&review.attributes, &format!("{who} denied request: {message}"), Reason::Invalid);
            Some(by_policy(status, invocation, message))
        }
    }
}

fn by_policy(status: Status, invocation: &Invocation, rule: String) -> Status {
    let policy = format!("ValidatingAdmissionPolicy {}", invocation.policy_name());
    status.caused_by(Cause::Refused(Box::new(Refusal::new(policy, rule))))
}

fn denied(attributes: &Attributes, why: &str, reason: Reason) -> Status {
    let code = match reason {
        Reason::Forbidden => 403,
        Reason::RequestEntityTooLarge => 413,
        _ => 422,
    };
    let causes = vec![StatusCause { message: why.into(), ..StatusCause::default() }];
    Status { code, reason, ..attributes.forbid(why).with_causes(causes) }
}
