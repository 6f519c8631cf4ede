//! Changes that an existing object cannot take, and how to make the object again safely.

use super::case::Case;
use super::causes::{blamed_source, change_behind, is_same};
use super::finding::Finding;
use crate::explain::attempt::{Proposal, Subject, Verb};
use crate::report::code;
use crate::server::kinds::Endpoint;
use crate::server::{Answer, Fault, FaultKind};
use crate::shell::quote;
use crate::value::{Path, Step, text_of};

/// The faults that lie in the change and not in the new value: the refused object would not have them, were it new.
pub fn transitions<'f>(case: &Case, faults: &'f [Fault]) -> Vec<&'f Fault> {
    let is_update = case.before().is_object() && case.proposal.subresource.is_none();
    let as_new = case.answer.rejected.as_ref().filter(|_| is_update).and_then(|document| {
        let subject = Subject { document, admission: None, ..*case.subject };
        case.try_on(&subject, &Proposal::manifest(Verb::Create, document.clone()))
    });
    let is_transition = |fault: &&Fault| {
        let is_refusal_of_change = matches!(fault.kind, FaultKind::Invalid | FaultKind::Forbidden);
        let is_absent = |new: &Answer| new.outcome().is_some() && !new.faults().iter().any(|it| is_same(it, fault));
        is_refusal_of_change && as_new.as_ref().is_some_and(is_absent)
    };
    faults.iter().filter(is_transition).collect()
}

pub fn explain(case: &Case, fault: &Fault) -> Option<Finding> {
    let change = change_behind(case, fault)?;
    let source = blamed_source(case, fault);
    if fault.field == "metadata.finalizers" {
        let message = "Once deletion has begun, finalizers can only be removed. Add one before the object is deleted.";
        return Some(Finding::error("finalizer-too-late", message.into(), &source).at(fault.path.clone()));
    } else if fault.field.starts_with("metadata") || fault.field.starts_with("status") {
        return None;
    }
    let is_in = |name: &str| change.path().0.iter().any(|step| matches!(step, Step::Key(key) if key == name));
    let takes_it = |it: &&Endpoint| is_in(it.field) && change.new.is_some() && (change.old.is_none() || !it.only_adds);
    if let Some(endpoint) = case.rules().endpoints.iter().find(takes_it).map(|it| it.subresource) {
        let name = endpoint.name();
        let message = format!("On a running {}, this can change only through the `{name}` subresource.", case.kind());
        let remedy = case.resent(&|it| it.subresource = Some(endpoint));
        let finding = Finding::error("wrong-endpoint", message, &source).at(fault.path.clone());
        return Some(finding.remedy(&format!("Send it to the {name} subresource"), remedy));
    }
    let field = code(&change.path().to_string());
    let cause = match case.proposal.verb == Verb::Replace && change.new.is_none() {
        true => {
            format!("A replace sends the file as the whole object. The file lacks {field}, which cannot be removed.")
        }
        false => {
            format!("An existing {} cannot take this change to {field}.", case.kind())
        }
    };
    Some(
        Finding::error("immutable", format!("{cause} {}", how_to_recreate(case, change.path())), &source)
            .at(fault.path.clone()),
    )
}

fn how_to_recreate(case: &Case, changed: &Path) -> String {
    let (stored, kind) = (case.before(), case.kind());
    let [name, namespace] = ["name", "namespace"].map(|field| text_of(&stored["metadata"][field]));
    let scope = if namespace.is_empty() { String::new() } else { format!(" -n {}", quote(namespace)) };
    let orphan = format!("kubectl delete {} {}{scope} --cascade=orphan", kind.to_lowercase(), quote(name));
    let field = if let [_, Step::Key(field), ..] = &changed.0[..] { field } else { "" };
    (case.rules().recreation)(stored, field).replace("{orphan}", &code(&orphan))
}
