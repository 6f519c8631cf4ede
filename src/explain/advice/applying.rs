//! What sending a whole file did to the fields that it has, had or never had.

use super::case::{Case, MAX_JUDGED, MAX_PER_RULE};
use super::conflicts::describe_manager;
use super::finding::Finding;
use super::losses::lost;
use super::remedies::overlay;
use crate::explain::attempt::Verb;
use crate::explain::words::{brief, describe_place, is_or_are, shown};
use crate::patch::{ChangeKind, Difference, Effect, LAST_APPLIED, Turn, differences};
use crate::report::{code, distinct, listing};
use crate::schema::kinds::SECRET;
use crate::server;
use crate::value::{Path, Step, Value, entries_of, items_of, text_of};

impl Case<'_> {
    pub fn manager(&self) -> &str {
        self.proposal.field_manager.as_deref().unwrap_or("kubectl")
    }

    /// Who holds the value at `path` in the stored object, or something inside it.
    pub fn owners_of(&self, path: &Path) -> Option<String> {
        let fields = server::field_owners(self.subject.release, self.before(), self.subject.definition).ok()?;
        let held =
            fields.iter().filter(|field| field.path.starts_with(path) || field.whole && path.starts_with(&field.path));
        let managers = distinct(held.flat_map(|field| &field.managers).map(describe_manager));
        (!managers.is_empty()).then(|| listing(&managers))
    }

    /// The file of the previous client-side apply, or null.
    fn last_applied(&self) -> Value {
        serde_json::from_str(text_of(&self.before()["metadata"]["annotations"][LAST_APPLIED])).unwrap_or_default()
    }

    fn is_in(&self, file: &Value, stored: &Path) -> bool {
        self.counterpart(stored, self.before(), file).get(file).is_some()
    }
}

/// What the request removed or reset because the file lacks it.
pub fn removed(case: &Case) -> Vec<Finding> {
    if !case.before().is_object() {
        return Vec::new();
    }
    let Some(file) = case.manifest() else { return Vec::new() };
    let gone = dropped_by_file(case, file);
    let mut findings = taken_whole(case);
    findings.extend(removal(case, file, &gone));
    findings
}

fn dropped_by_file<'c>(case: &'c Case, file: &Value) -> Vec<&'c Difference<'c>> {
    let last = if case.proposal.verb == Verb::ClientApply { case.last_applied() } else { Value::Null };
    let is_dropped = |path: &Path| match case.proposal.verb {
        Verb::Patch => case.pruned().iter().take(MAX_JUDGED).any(|pruned| path.starts_with(pruned)),
        Verb::ClientApply => case.is_in(&last, path) && !case.is_in(file, path),
        _ => !is_bookkeeping(path) && !case.is_in(file, path),
    };
    // An entry whose key has changed, such as a port's number, is dropped and sent anew.
    let is_sent = |change: &Difference| {
        let outcome = case.answer.outcome().unwrap_or(file);
        change.new.is_some() && case.counterpart(&change.new_path, outcome, file).get(file) == change.new
    };
    case.changes()
        .iter()
        .filter(|change| matches!(change.kind, ChangeKind::Removed | ChangeKind::Changed))
        .take(10 * MAX_JUDGED)
        .filter(|change| is_dropped(&change.old_path) && !is_last_applied_annotation(change) && !is_sent(change))
        .collect()
}

fn is_last_applied_annotation(change: &Difference) -> bool {
    let old_map = change.old.and_then(Value::as_object);
    change.place.field() == LAST_APPLIED || old_map.is_some_and(|map| map.keys().eq([LAST_APPLIED]))
}

fn removal(case: &Case, file: &Value, gone: &[&Difference]) -> Option<Finding> {
    let first = gone.first()?;
    let names = distinct(gone.iter().map(|change| describe_removed(change)));
    let verb = if case.answer.result.is_ok() { is_or_are(&names) } else { "would be" };
    let loss = format!("{} {verb} gone", listing(&names));
    let source = case.counterpart(&first.old_path, case.before(), file);
    let finding = match case.proposal.verb {
        Verb::Replace => {
            let message = format!("A replace sends the file as the whole object: {loss}.");
            Finding::warning("replace-removed", message, &source)
        }
        Verb::Patch if removes_more_than_it_sends(file, gone) => partial_apply(case, &loss, &source),
        _ => {
            let message = format!("The previous apply had more than this file has, so {loss}.");
            Finding::warning("apply-removed", message, &source)
        }
    };
    let remedy = case.edited(&Path::root(), &|file| gone.iter().try_for_each(|change| put_back(case, file, change)));
    Some(finding.at(first.old_path.clone()).of_extent(gone.len()).remedy("Put it back in the file", remedy))
}

fn describe_removed(change: &Difference) -> String {
    let place = describe_place(&change.place);
    match change.new {
        Some(default) if !default.is_null() && default != "" => {
            format!("{place} (now its default, {})", brief(default))
        }
        _ => place,
    }
}

fn put_back(case: &Case, file: &mut Value, change: &Difference) -> Option<()> {
    let path = case.counterpart(&change.old_path, case.before(), file);
    let old = change.old?.clone();
    if !matches!(path.0.last()?, Step::Index(_)) {
        return path.put(file, old);
    }
    let list = path.parent()?;
    let mut items = list.get(file).map_or(&[][..], items_of).to_vec();
    items.push(old);
    list.put(file, items.into())
}

fn removes_more_than_it_sends(file: &Value, gone: &[&Difference]) -> bool {
    let content = entries_of(file).filter(|(key, _)| !matches!(key.as_str(), "apiVersion" | "kind" | "metadata"));
    let sent: usize = content.map(|(_, value)| count_leaves(value)).sum();
    let removed: usize = gone.iter().filter_map(|change| change.old).map(count_leaves).sum();
    removed > sent.max(1)
}

fn partial_apply(case: &Case, loss: &str, source: &Path) -> Finding {
    let manager = case.manager();
    let is_handed_over = manager == "kubectl" && case.before()["metadata"]["annotations"][LAST_APPLIED].is_string();
    let how = if is_handed_over { "has taken over all that client-side apply set" } else { "applied more before" };
    let message = format!(
        "The file looks like only a part, but an apply is all that its manager wants. {} {how}, so {loss}. Send a part \
         under a manager of its own.",
        code(manager)
    );
    let as_another_manager = |force| {
        case.resent(&|proposal| {
            proposal.field_manager = Some(format!("{manager}-part"));
            proposal.force = force;
        })
    };
    Finding::warning("partial-apply", message, source)
        .remedy("Use another manager", as_another_manager(case.proposal.force))
        .remedy("Use another manager, and force", as_another_manager(true))
}

fn count_leaves(value: &Value) -> usize {
    let children = entries_of(value).map(|(_, member)| member).chain(items_of(value));
    children.map(count_leaves).sum::<usize>().max(1)
}

/// What the server and the controllers write, and no file is expected to have.
fn is_bookkeeping(path: &Path) -> bool {
    match &path.0[..] {
        [Step::Key(top), ..] if top == "status" => true,
        [Step::Key(top), Step::Key(field), ..] if top == "metadata" => field != "labels" && field != "finalizers",
        _ => false,
    }
}

/// Lists that an apply does not merge, and of which the file has less than the object had.
fn taken_whole(case: &Case) -> Vec<Finding> {
    let events = case.answer.trace.events.iter().filter(|event| event.effect == Effect::ListReplaced);
    let by_client: Vec<_> = events.take(MAX_JUDGED).filter_map(|event| event.place.resolve(case.before())).collect();
    let replaced = case.answer.applied.as_ref().map_or(&by_client, |applied| &applied.replaced);
    replaced.iter().take(MAX_JUDGED).filter_map(|path| atomic_loss(case, path)).take(MAX_PER_RULE).collect()
}

fn atomic_loss(case: &Case, path: &Path) -> Option<Finding> {
    let old = path.get(case.before())?;
    let file = case.manifest()?;
    let outcome = case.answer.outcome()?;
    let stored = case.counterpart(path, case.before(), outcome).get(outcome)?;
    let lost = lost(old, stored, &case.member(path));
    if lost.is_empty() {
        return None;
    }
    let message = format!(
        "{} is atomic, so an apply takes it whole, whoever added to it: {} {} gone.",
        code(path.field()?),
        listing(&lost),
        is_or_are(&lost)
    );
    let source = case.counterpart(path, case.before(), file);
    let mut both = old.clone();
    overlay(&mut both, source.get(file)?);
    let remedy = if both == *old { None } else { case.setting(&source, both) };
    let finding =
        Finding::warning("atomic-replaced", message, &source).at(path.clone()).of_extent(lost.len()).if_proven();
    Some(finding.remedy("Keep what was there", remedy))
}

/// What stays although the file lacks it.
pub fn kept(case: &Case) -> Vec<Finding> {
    let Some(file) = case.manifest() else { return Vec::new() };
    let Some(result) = case.answer.object() else { return Vec::new() };
    let note = |message: String, path: &Path| {
        Finding::note("apply-kept", message, &case.counterpart(path, case.before(), file)).at(path.clone())
    };
    let mut findings = Vec::new();
    if let Some(applied) = &case.answer.applied {
        for field in applied.kept.iter().filter(|field| field.path.field() != Some(LAST_APPLIED)).take(MAX_PER_RULE) {
            let owners: Vec<_> = field.managers.iter().map(describe_manager).collect();
            let name = code(&field.path.to_string());
            let message = format!(
                "The file no longer has {name}, but it stays, since it is still owned by {}.",
                listing(&owners)
            );
            findings.push(note(message, &field.path));
        }
        let is_back = |path: &&Path| path.field() == Some("serviceAccountName") && path.get(result).is_some();
        findings.extend(applied.pruned.iter().find(is_back).and_then(|path| comes_back(case, path)));
    } else if case.proposal.verb == Verb::ClientApply {
        let last = case.last_applied();
        let since_last = differences(&last, file, case.subject.shape);
        for dropped in since_last.iter().filter(|change| change.new.is_none()).take(MAX_JUDGED) {
            findings.extend(comes_back(case, &dropped.old_path));
        }
        let is_tracked = case.before()["metadata"]["managedFields"].is_array();
        let beyond_file = differences(result, file, case.subject.shape);
        let extras = beyond_file.iter().filter(|change| change.new.is_none() && is_added_by_hand(case, change));
        for extra in extras.take(MAX_PER_RULE) {
            let Some(path) = extra.place.resolve(case.before()) else { continue };
            if case.is_in(&last, &path) {
                continue;
            }
            let owners = match case.owners_of(&path) {
                Some(owners) => format!(" It was set by {owners}."),
                // Where owners are tracked, what has none is the server's own, such as a Job's labels.
                None if is_tracked => continue,
                None => String::new(),
            };
            let message = format!(
                "{} is not in the file, but it stays: apply removes only what the previous file had.{owners}",
                describe_place(&extra.place)
            );
            findings.push(note(message, &path));
        }
    }
    findings
}

/// A key of a free-form map or an entry of a list, as opposed to a field that may be a default.
fn is_added_by_hand(case: &Case, extra: &Difference) -> bool {
    let path = &extra.old_path;
    let is_string_data = case.is_about(SECRET) && case.proposal.patch.get("stringData").is_some();
    if is_bookkeeping(path) || is_string_data || path.to_string().contains("kubernetes.io/") {
        return false;
    }
    let is_entry = matches!(extra.place.0.last(), Some(Turn::Entry { .. }));
    is_entry || path.parent().is_some_and(|map| case.holds_scalars(&map))
}

/// Fields that the file dropped, and that the server keeps under another name.
fn comes_back(case: &Case, dropped: &Path) -> Option<Finding> {
    let result = case.answer.object()?;
    let field = dropped.field()?;
    if field == "serviceAccountName" && dropped.get(result).is_some() {
        let message = "The file no longer has `serviceAccountName`, but the server refills it from `serviceAccount`, \
                       its old name. Name the account `default` instead.";
        let finding = Finding::warning("comes-back", message.into(), dropped);
        return Some(finding.remedy("Name the default account", case.setting(dropped, "default".into())));
    }
    if dropped.starts_with(&Path::of(&["stringData"])) && result["data"].get(field).is_some() {
        let message = format!(
            "The file no longer has {}, but it stays under `data`: `stringData` is never stored, so there is nothing \
             to remove it from. Set it to null under `data`.",
            code(field)
        );
        return Some(Finding::warning("comes-back", message, dropped));
    }
    None
}

pub fn replicas_set_back(case: &Case) -> Vec<Finding> {
    Vec::from_iter(undone_scaling(case))
}

fn undone_scaling(case: &Case) -> Option<Finding> {
    let path = Path::of(&["spec", "replicas"]);
    let sent = path.get(case.manifest()?)?;
    let scaled = path.get(case.before())?;
    let stored = path.get(case.answer.object()?)?;
    if stored != sent || sent == scaled {
        return None;
    }
    let fact =
        format!("`replicas` had been scaled to {}, and the file sets it back to {}.", shown(scaled), shown(sent));
    if let Some(applied) = &case.answer.applied {
        let mut conflicts = applied.conflicts.iter();
        if !conflicts.any(|conflict| conflict.live.as_ref() == Some(&path) && conflict.manager.subresource.is_some()) {
            return None;
        }
        let message = format!("{fact} If an autoscaler chooses it, leave it out.");
        return Some(Finding::note("replicas-reset", message, &path).at(path));
    }
    if case.proposal.verb != Verb::ClientApply || path.get(&case.last_applied()) != Some(sent) {
        return None;
    }
    let message = format!(
        "{fact} If an autoscaler chooses it, take it out of the file and, with `kubectl apply edit-last-applied`, \
         out of the annotation: out of the file alone, it falls to 1."
    );
    let remedy = case.setting(&path, scaled.clone());
    Some(Finding::warning("replicas-reset", message, &path).at(path).remedy("Keep the count", remedy))
}
