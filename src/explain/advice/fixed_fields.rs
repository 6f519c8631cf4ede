//! Changes that an existing object cannot take, and how to make the object again safely.

use super::case::Case;
use super::causes::{blamed_source, change_behind, is_same};
use super::finding::Finding;
use crate::explain::attempt::{Proposal, Subject, Verb};
use crate::explain::words::shown;
use crate::report::code;
use crate::schema::kinds::CLAIM;
use crate::server::kinds::Endpoint;
use crate::server::{Fault, FaultKind};
use crate::shell::quote;
use crate::value::{Path, Step, Value, text_of};

/// The faults that lie in the change and not in the new value: the refused object would not have them, were it new.
pub fn transitions<'f>(case: &Case, faults: &'f [Fault]) -> Vec<&'f Fault> {
    let is_update = case.before().is_object() && case.proposal.subresource.is_none();
    let Some(document) = &case.answer.rejected else { return Vec::new() };
    if !is_update {
        return Vec::new();
    }
    let subject = Subject { document, admission: None, ..*case.subject };
    let Some(as_new) = case.try_on(&subject, &Proposal::manifest(Verb::Create, document.clone())) else {
        return Vec::new();
    };
    if as_new.outcome().is_none() {
        return Vec::new();
    }
    faults
        .iter()
        .filter(|fault| matches!(fault.kind, FaultKind::Invalid | FaultKind::Forbidden))
        .filter(|fault| !as_new.faults().iter().any(|other| is_same(other, fault)))
        .collect()
}

pub fn explain(case: &Case, fault: &Fault) -> Option<Finding> {
    let change = change_behind(case, fault)?;
    let source = blamed_source(case, fault);
    if fault.field == "metadata.finalizers" {
        let message = "Once deletion has begun, finalizers can only be removed. Add one before the object is deleted.";
        return Some(Finding::error("finalizer-too-late", message.into(), &source).at(fault.path.clone()));
    }
    if fault.field.starts_with("metadata") || fault.field.starts_with("status") {
        return None;
    }
    let is_in = |name: &str| change.path().0.iter().any(|step| matches!(step, Step::Key(key) if key == name));
    let takes_it = |endpoint: &&Endpoint| {
        is_in(endpoint.field) && change.new.is_some() && (change.old.is_none() || !endpoint.only_adds)
    };
    if let Some(subresource) = case.rules().endpoints.iter().find(takes_it).map(|endpoint| endpoint.subresource) {
        let name = subresource.name();
        let message = format!("On a running {}, this can change only through the `{name}` subresource.", case.kind());
        let remedy = case.resent(&|proposal| proposal.subresource = Some(subresource));
        let finding = Finding::error("wrong-endpoint", message, &source).at(fault.path.clone());
        return Some(finding.remedy(&format!("Send it to the {name} subresource"), remedy));
    }
    if case.is_about(CLAIM) && fault.field == "spec.resources.requests.storage" {
        return Some(shrunk_claim(case, change.old?, &source).at(fault.path.clone()));
    }
    let field = code(&change.path().to_string());
    let cause = if case.proposal.verb == Verb::Replace && change.new.is_none() {
        format!("A replace sends the file as the whole object. The file lacks {field}, which cannot be removed.")
    } else {
        format!("An existing {} cannot take this change to {field}.", case.kind())
    };
    let message = format!("{cause} {}", how_to_recreate(case, change.path()));
    Some(Finding::error("immutable", message, &source).at(fault.path.clone()))
}

/// Most often the claim was grown, and a file still has the size that it started with.
fn shrunk_claim(case: &Case, size: &Value, source: &Path) -> Finding {
    let message = format!(
        "A claim cannot shrink, and this one asks for {} by now. If it was grown since this was written, write that \
         size here too. Only a claim that really has to be smaller needs a new one, and a copy of the data.",
        shown(size)
    );
    Finding::error("immutable", message, source).remedy("Keep the size", case.setting(source, size.clone()))
}

fn how_to_recreate(case: &Case, changed: &Path) -> String {
    let stored = case.before();
    let kind = case.kind();
    let name = text_of(&stored["metadata"]["name"]);
    let namespace = text_of(&stored["metadata"]["namespace"]);
    let scope = if namespace.is_empty() { String::new() } else { format!(" -n {}", quote(namespace)) };
    let orphan = format!("kubectl delete {} {}{scope} --cascade=orphan", kind.to_ascii_lowercase(), quote(name));
    let field = if let [_, Step::Key(field), ..] = &changed.0[..] { field } else { "" };
    (case.rules().recreation)(stored, field).replace("{orphan}", &code(&orphan))
}
