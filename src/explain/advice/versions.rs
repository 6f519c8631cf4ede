//! The API versions of a custom resource.

use super::case::Case;
use super::finding::Finding;
use crate::explain::attempt::Home;
use crate::report::{code, listing};
use crate::schema::kinds::DEFINITION;
use crate::schema::version_of;
use crate::server::{AdjustmentKind, Cause, Fault};
use crate::shell::quote;
use crate::value::edit::{get, text_at};
use crate::value::{Path, Value, items_of, text_of};

pub const STORED_VERSIONS: &str = "status.storedVersions";

pub fn refused(case: &Case) -> Vec<Finding> {
    let finding = match (case.answer.cause(), case.subject.definition) {
        (Some(Cause::NotServed), Some(definition)) => {
            let version = code(&definition.api_version);
            let message = format!("The definition has `served: false` for {version}. Use a version that it serves.");
            Finding::error("not-served", message, &Path::root())
        }
        (Some(Cause::OwnerVersion(version)), _) => {
            let message = format!(
                "A manager in `managedFields` wrote in {}, and the server cannot read the object in that version. \
                 Any write but an apply gets through, and clears `managedFields`.",
                code(version)
            );
            Finding::error("owner-version", message, &Path::root())
        }
        _ => return case.answer.faults().iter().filter_map(|fault| stored_version_dropped(case, fault)).collect(),
    };
    vec![finding]
}

fn stored_version_dropped(case: &Case, fault: &Fault) -> Option<Finding> {
    if !case.is_about(DEFINITION) || !fault.field.starts_with(STORED_VERSIONS) {
        return None;
    }
    let version = code(fault.value.as_ref()?.as_str()?);
    let message = format!(
        "Objects may still be stored as {version}, and without that version they cannot be read. Migrate first: make \
         another version the storage version, and write every object again, as {} does. Only then take {version} out \
         of `{STORED_VERSIONS}`, and last out of `spec.versions`.",
        migration(case.before())
    );
    let source = case.source_of(&Path::of(&["spec", "versions"]));
    Some(Finding::error("migrate-first", message, &source).at(fault.path.clone()))
}

fn migration(crd: &Value) -> String {
    code(&format!("kubectl get {} -A -o json | kubectl replace -f -", quote(text_at(crd, "metadata.name"))))
}

pub fn stored_version_forgotten(case: &Case) -> Vec<Finding> {
    if !case.is_about(DEFINITION) {
        return Vec::new();
    }
    let Some(after) = case.answer.object() else { return Vec::new() };
    let kept = items_of(get(after, STORED_VERSIONS));
    let forgotten = items_of(get(case.before(), STORED_VERSIONS)).iter().filter(|version| !kept.contains(version));
    let is_in_use = |version: &&str| case.subject.home.is_none_or(|home| may_hold_objects(home, version));
    let in_use: Vec<_> = forgotten.map(text_of).filter(is_in_use).map(code).collect();
    if in_use.is_empty() {
        return Vec::new();
    }
    let message = format!(
        "This migrates nothing. Objects may still be stored as {}, and are lost to every request once that leaves \
         `spec.versions`: they can be neither read, listed nor deleted. Write them all again first, as {} does.",
        listing(&in_use),
        migration(after)
    );
    let path = Path::of(&["status", "storedVersions"]);
    vec![Finding::warning("not-migrated", message, &case.source_of(&path)).at(path)]
}

/// A paste that shows none of a kind's objects does not show that there are none.
fn may_hold_objects(home: Home, version: &str) -> bool {
    let store = home.server.store();
    let Some(key) = store.place(home.identity) else { return true };
    let mut objects = store.contents(key).peekable();
    if objects.peek().is_none() {
        return !home.server.store().is_complete();
    }
    objects.any(|(_, object)| object.stored_as.as_deref().is_none_or(|stored_as| version_of(stored_as) == version))
}

pub fn lost_in_conversion(case: &Case) -> Vec<Finding> {
    let mut findings = case.judge_adjustments(AdjustmentKind::NotStored, not_stored);
    if let Some(why) = &case.answer.lost_owners {
        let message = format!(
            "This clears `managedFields`, because the server cannot read the object in an owner's version: {why}"
        );
        findings.push(Finding::warning("owner-version", message, &Path::root()));
    }
    findings
}

fn not_stored(case: &Case, path: &Path) -> Option<Finding> {
    path.get(case.merged()?)?;
    let message = format!(
        "{} is dropped without a warning. Objects are stored as {}, whose schema lacks it, and no webhook converts them.",
        code(&path.to_string()),
        code(&case.subject.definition?.other_storage()?.api_version)
    );
    Some(Finding::warning("not-stored", message, &case.source_of(path)).at(path.clone()))
}
