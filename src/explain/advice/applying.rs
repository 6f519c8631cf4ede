//! What sending a whole file did to the fields that it has, had or never had.

use super::case::{Case, MAX_JUDGED, MAX_PER_RULE};
use super::conflicts::describe_manager;
use super::finding::Finding;
use super::losses::lost;
use super::remedies::overlay;
use crate::explain::attempt::Verb;
use crate::explain::words::{brief, describe_place, is_or_are, shown};
use crate::patch::{ChangeKind, Difference, LAST_APPLIED, Turn, differences};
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
        let fields = server::field_owners(self.before(), self.subject.definition).ok()?;
        let held = fields.iter().filter(|it| it.path.starts_with(path) || it.whole && path.starts_with(&it.path));
        let managers = distinct(held.flat_map(|it| &it.managers).map(describe_manager));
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
    let Some(file) = case.manifest().filter(|_| case.before().is_object()) else { return Vec::new() };
    let last = if case.proposal.verb == Verb::ClientApply { case.last_applied() } else { Value::Null };
    let pruned = case.answer.applied.as_ref().map_or(&[][..], |applied| &applied.pruned);
    let is_dropped = |it: &&Difference| match case.proposal.verb {
        Verb::Patch => pruned.iter().take(MAX_JUDGED).any(|path| it.old_path.starts_with(path)),
        Verb::ClientApply => case.is_in(&last, &it.old_path) && !case.is_in(file, &it.old_path),
        _ => !is_bookkeeping(&it.old_path) && !case.is_in(file, &it.old_path),
    };
    let gone = case.changes().iter().filter(|it| matches!(it.kind, ChangeKind::Removed | ChangeKind::Changed));
    let is_kubectls = |it: &&Difference| {
        it.place.field() == LAST_APPLIED
            || it.old.and_then(Value::as_object).is_some_and(|map| map.keys().eq([LAST_APPLIED]))
    };
    let gone: Vec<_> = gone.take(10 * MAX_JUDGED).filter(|it| is_dropped(it) && !is_kubectls(it)).collect();
    let mut findings = taken_whole(case);
    let Some(first) = gone.first() else { return findings };
    let name = |it: &&Difference| match it.new.filter(|new| !new.is_null() && *new != "") {
        Some(default) => format!("{} (now its default, {})", describe_place(&it.place), brief(default)),
        None => describe_place(&it.place),
    };
    let names = distinct(gone.iter().map(name));
    let what =
        format!("{} {} gone", listing(&names), if case.answer.result.is_ok() { is_or_are(&names) } else { "would be" });
    let put_back = |sent: &mut Value| {
        gone.iter().try_for_each(|it| {
            let path = case.counterpart(&it.old_path, case.before(), sent);
            if !matches!(path.0.last()?, Step::Index(_)) {
                return path.put(sent, it.old?.clone());
            }
            let mut list = path.parent()?.get(sent).map_or(&[][..], items_of).to_vec();
            list.push(it.old?.clone());
            path.parent()?.put(sent, list.into())
        })
    };
    let source = case.counterpart(&first.old_path, case.before(), file);
    let is_handed_over =
        case.manager() == "kubectl" && case.before()["metadata"]["annotations"][LAST_APPLIED].is_string();
    let is_content = |(key, _): &(&String, &Value)| !matches!(key.as_str(), "apiVersion" | "kind" | "metadata");
    let sent: usize = entries_of(file).filter(is_content).map(|(_, it)| count_leaves(it)).sum();
    let is_partial = gone.iter().filter_map(|it| it.old).map(count_leaves).sum::<usize>() > sent.max(1);
    let finding = match case.proposal.verb {
        Verb::Replace => Finding::warning(
            "replace-removed",
            format!("A replace sends the file as the whole object: {what}."),
            &source,
        ),
        Verb::Patch if is_partial => {
            let how =
                if is_handed_over { "has taken over all that client-side apply set" } else { "applied more before" };
            let message = format!(
                "The file looks like only a part, but an apply is all that its manager wants. {} {how}, so {what}. Send a part \
                 under a manager of its own.",
                code(case.manager())
            );
            let as_another = |force| {
                case.resent(&|it| (it.field_manager, it.force) = (Some(format!("{}-part", case.manager())), force))
            };
            Finding::warning("partial-apply", message, &source)
                .remedy("Use another manager", as_another(case.proposal.force))
                .remedy("Use another manager, and force", as_another(true))
        }
        _ => {
            let message = format!("The previous apply had more than this file has, so {what}.");
            Finding::warning("apply-removed", message, &source)
        }
    };
    findings.push(
        finding.at(first.old_path.clone()).remedy("Put it back in the file", case.edited(&Path::root(), &put_back)),
    );
    findings
}

fn count_leaves(value: &Value) -> usize {
    entries_of(value).map(|(_, member)| member).chain(items_of(value)).map(count_leaves).sum::<usize>().max(1)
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
    let judge = |path: &Path| {
        let (old, file) = (path.get(case.before())?, case.manifest()?);
        let source = case.counterpart(path, case.before(), file);
        let outcome = case.answer.outcome()?;
        let stored = case.counterpart(path, case.before(), outcome).get(outcome)?;
        let lost = Some(lost(old, stored, &case.member(path))).filter(|lost| !lost.is_empty())?;
        let message = format!(
            "{} is atomic, so an apply takes it whole, whoever added to it: {} {} gone.",
            code(path.field()?),
            listing(&lost),
            is_or_are(&lost)
        );
        let mut both = old.clone();
        overlay(&mut both, source.get(file)?);
        let finding = Finding::warning("atomic-replaced", message, &source).at(path.clone()).if_proven();
        Some(finding.remedy("Keep what was there", (both != *old).then(|| case.setting(&source, both)).flatten()))
    };
    let by_client = case.answer.trace.events.iter().filter(|it| it.effect == crate::patch::Effect::ListReplaced);
    let by_client: Vec<_> = by_client.take(MAX_JUDGED).filter_map(|it| it.place.resolve(case.before())).collect();
    let replaced = case.answer.applied.as_ref().map_or(&by_client, |applied| &applied.replaced);
    replaced.iter().take(MAX_JUDGED).filter_map(judge).take(MAX_PER_RULE).collect()
}

/// What stays although the file lacks it.
pub fn kept(case: &Case) -> Vec<Finding> {
    let (Some(file), Some(result)) = (case.manifest(), case.answer.object()) else { return Vec::new() };
    let finding = |message: String, path: &Path| {
        Finding::note("apply-kept", message, &case.counterpart(path, case.before(), file)).at(path.clone())
    };
    let mut findings = Vec::new();
    if let Some(applied) = &case.answer.applied {
        let by_owner =
            applied.kept.iter().filter(|it| it.path.field() != Some(LAST_APPLIED)).take(MAX_PER_RULE).map(|field| {
                let owners: Vec<_> = field.managers.iter().map(describe_manager).collect();
                let name = code(&field.path.to_string());
                finding(
                    format!(
                        "The file no longer has {name}, but it stays, since it is still owned by {}.",
                        listing(&owners)
                    ),
                    &field.path,
                )
            });
        findings.extend(by_owner);
        let is_back = |path: &&Path| path.field() == Some("serviceAccountName") && path.get(result).is_some();
        findings.extend(applied.pruned.iter().find(is_back).and_then(|path| comes_back(case, path)));
    } else if case.proposal.verb == Verb::ClientApply {
        let last = case.last_applied();
        let dropped = differences(&last, file, case.subject.shape);
        let dropped = dropped.iter().filter(|it| it.new.is_none()).take(MAX_JUDGED);
        findings.extend(dropped.filter_map(|it| comes_back(case, &it.old_path)));
        let extra = differences(result, file, case.subject.shape);
        let extra = extra.iter().filter(|it| it.new.is_none() && is_added_by_hand(case, it)).take(MAX_PER_RULE);
        findings.extend(extra.filter_map(|it| {
            let path = it.place.resolve(case.before()).filter(|path| !case.is_in(&last, path))?;
            // Where owners are tracked, what has none is the server's own, such as a Job's labels.
            let is_tracked = case.before()["metadata"]["managedFields"].is_array();
            let owners = case.owners_of(&path).map(|owners| format!(" It was set by {owners}."));
            let owners = owners.or((!is_tracked).then(String::new))?;
            let message = format!(
                "{} is not in the file, but it stays: apply removes only what the previous file had.{owners}",
                describe_place(&it.place)
            );
            Some(finding(message, &path))
        }));
    }
    findings
}

/// A key of a free-form map or an entry of a list, as opposed to a field that may be a default.
fn is_added_by_hand(case: &Case, extra: &Difference) -> bool {
    let is_entry = matches!(extra.place.0.last(), Some(Turn::Entry { .. }));
    let is_in_secret = case.is_about(SECRET) && case.proposal.patch.get("stringData").is_some();
    let is_ours =
        !is_bookkeeping(&extra.old_path) && !is_in_secret && !extra.old_path.to_string().contains("kubernetes.io/");
    is_ours && (is_entry || extra.old_path.parent().is_some_and(|map| case.holds_scalars(&map)))
}

/// Fields that the file dropped, and that the server keeps under another name.
fn comes_back(case: &Case, dropped: &Path) -> Option<Finding> {
    let result = case.answer.object()?;
    let (message, remedy) = match (dropped.0.first()?, dropped.field()?) {
        (_, "serviceAccountName") if dropped.get(result).is_some() => (
            "The file no longer has `serviceAccountName`, but the server refills it from `serviceAccount`, its old \
             name. Name the account `default` instead."
                .into(),
            case.setting(dropped, "default".into()),
        ),
        (Step::Key(top), key) if top == "stringData" && result["data"].get(key).is_some() => {
            let (key, why) = (code(key), "`stringData` is never stored, so there is nothing to remove it from");
            (
                format!("The file no longer has {key}, but it stays under `data`: {why}. Set it to null under `data`."),
                None,
            )
        }
        _ => return None,
    };
    Some(Finding::warning("comes-back", message, dropped).remedy("Name the default account", remedy))
}

pub fn replicas_set_back(case: &Case) -> Vec<Finding> {
    let path = Path::of(&["spec", "replicas"]);
    let judge = || {
        let (sent, scaled) = (path.get(case.manifest()?)?, path.get(case.before())?);
        let fact =
            format!("`replicas` had been scaled to {}, and the file sets it back to {}.", shown(scaled), shown(sent));
        path.get(case.answer.object()?).filter(|stored| *stored == sent && sent != scaled)?;
        if let Some(applied) = &case.answer.applied {
            applied.conflicts.iter().find(|it| it.live.as_ref() == Some(&path) && it.manager.subresource.is_some())?;
            return Some(Finding::note(
                "replicas-reset",
                format!("{fact} If an autoscaler chooses it, leave it out."),
                &path,
            ));
        }
        path.get(&case.last_applied()).filter(|last| *last == sent && case.proposal.verb == Verb::ClientApply)?;
        let message = format!(
            "{fact} If an autoscaler chooses it, take it out of the file and, with `kubectl apply edit-last-applied`, \
             out of the annotation: out of the file alone, it falls to 1."
        );
        Some(
            Finding::warning("replicas-reset", message, &path)
                .remedy("Keep the count", case.setting(&path, scaled.clone())),
        )
    };
    Vec::from_iter(judge().map(|finding| finding.at(path.clone())))
}
