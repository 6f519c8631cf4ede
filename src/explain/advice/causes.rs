//! The cause behind one fault of validation, for whole families of faults.

use super::case::{Case, MAX_JUDGED};
use super::finding::Finding;
use super::remedies::overlay;
use crate::explain::attempt::Verb;
use crate::explain::words::{brief, nearest, plain, shown};
use crate::patch::{ChangeKind, Difference, Effect, Op, Turn};
use crate::report::{PatchType, code};
use crate::server::validation::formats::Quantity;
use crate::server::{Fault, FaultKind};
use crate::value::{Path, Step, Value, entries_of, items_of};

/// How many old fields are tried as the one that excludes a new field.
const MAX_SUSPECTS: usize = 2;

/// Whether two faults are one, though a remedy may have moved its entry or changed its value.
pub fn is_same(a: &Fault, b: &Fault) -> bool {
    let blurred = |fault: &Fault| fault.field.replace(|letter: char| letter.is_ascii_digit(), "");
    a.kind == b.kind && a.detail == b.detail && blurred(a) == blurred(b)
}

/// The causes that show in the request itself.
pub fn evident(case: &Case, fault: &Fault) -> Vec<Finding> {
    let rules =
        [broken_rule, misspelled_choice, last_applied, crossed_bounds, repeated_key, doubled_entry, required, dangling];
    rules.iter().filter_map(|rule| rule(case, fault)).collect()
}

/// Where kubedry knows no more than the server, it adds the line and nothing else.
pub fn server_message(case: &Case, fault: &Fault) -> Finding {
    let message = fault.to_string().trim_start_matches("<nil>: ").into();
    Finding::error("server-message", message, &blamed_source(case, fault)).at(fault.path.clone())
}

/// A fault may blame a whole map or list for one change inside it.
pub fn change_behind<'c>(case: &'c Case, fault: &Fault) -> Option<&'c Difference<'c>> {
    let is_related = |it: &&Difference| it.new_path.starts_with(&fault.path) || fault.path.starts_with(&it.new_path);
    let is_bookkeeping = |it: &&Difference| it.new_path == Path::of(&["metadata", "generation"]);
    case.changes().iter().filter(|it| !is_bookkeeping(it)).find(is_related)
}

pub fn blamed_source(case: &Case, fault: &Fault) -> Path {
    let inside = change_behind(case, fault).map(|it| &it.new_path).filter(|it| it.starts_with(&fault.path));
    case.source_of(inside.unwrap_or(&fault.path))
}

fn broken_rule(case: &Case, fault: &Fault) -> Option<Finding> {
    let rule = fault.rule.as_ref()?;
    let place = if fault.path.0.is_empty() { "the object".into() } else { code(&fault.path.to_string()) };
    let text = rule.rule.split_whitespace().collect::<Vec<_>>().join(" ");
    // Of a map, only the fields that the rule names are worth the room.
    let seen = |value: &Value| {
        let named: Vec<_> = entries_of(value).filter(|(key, _)| text.contains(&format!(".{key}"))).collect();
        brief(&if named.is_empty() { value.clone() } else { named.into_iter().map(|(k, v)| (k, v.clone())).collect() })
    };
    let old = rule.old_value.as_ref().map(|old| format!(", and `oldSelf` as {}", seen(old))).unwrap_or_default();
    let message =
        format!("The schema's rule {} refuses {place}. It saw `self` as {}{old}.", code(&text), seen(&rule.value));
    Some(Finding::error("cel-rule", message, &blamed_source(case, fault)).at(fault.path.clone()))
}

fn misspelled_choice(case: &Case, fault: &Fault) -> Option<Finding> {
    let meant = nearest(fault.value.as_ref()?.as_str()?, fault.choices.iter().map(String::as_str))?;
    let source = case.source_of(&fault.path);
    let message = format!("{} must be spelled exactly. Did you mean {}?", code(fault.path.field()?), code(meant));
    let remedy = case.setting(&source, meant.into());
    Some(Finding::error("misspelled-value", message, &source).at(fault.path.clone()).spelled(meant, remedy))
}

/// Faults that come from client-side apply's annotation, and not from the file.
fn last_applied(case: &Case, fault: &Fault) -> Option<Finding> {
    let is_stale =
        fault.field == "metadata.resourceVersion" && case.manifest()?["metadata"]["resourceVersion"].is_null();
    let is_too_long = fault.field == "metadata.annotations" && fault.kind == FaultKind::TooLong;
    let own_length = case.manifest()?["metadata"]["annotations"].to_string().len();
    let message = match case.proposal.verb {
        Verb::ClientApply | Verb::Create if is_too_long && own_length < 256 << 10 => {
            "Client-side apply copies the whole file into an annotation, and annotations stop at 256 KiB. \
             `kubectl apply --server-side` needs no copy."
        }
        Verb::ClientApply if is_stale => {
            "The file that was applied last had a `resourceVersion`, so kubectl now asks to remove it. Drop the \
             annotation `kubectl.kubernetes.io/last-applied-configuration`, and apply again."
        }
        _ => return None,
    };
    Some(Finding::error("last-applied", message.into(), &Path::root()).at(fault.path.clone()))
}

/// Words in which the names of a lower and an upper bound differ.
const BOUNDS: [(&str, &str); 4] =
    [("minReadySeconds", "progressDeadlineSeconds"), ("min", "max"), ("requests", "limits"), ("port", "endPort")];

fn crossed_bounds(case: &Case, fault: &Fault) -> Option<Finding> {
    let outcome = case.answer.outcome().filter(|_| fault.kind == FaultKind::Invalid)?;
    let renamed = |path: &Path, from: &str, to: &str| {
        let is_bound = |step: &Step| matches!(step, Step::Key(key) if key.starts_with(from));
        let (mut other, at) = (path.clone(), path.0.iter().rposition(is_bound)?);
        let Step::Key(key) = &mut other.0[at] else { return None };
        *key = key.replacen(from, to, 1);
        Some(other)
    };
    let amount = |path: &Path| Some(Quantity::parse(&plain(path.get(outcome)?)).ok()?.nanos);
    let judge = |sent: &Path| {
        let mut pairs = BOUNDS.iter().flat_map(|&(low, high)| [(low, high, true), (high, low, false)]);
        let (other, is_lower) = pairs.find_map(|(from, to, is_lower)| {
            let other = renamed(sent, from, to)?;
            let order = amount(sent)?.cmp(&amount(&other)?);
            (if is_lower { order.is_ge() } else { order.is_le() } && case.is_unsent(&other))
                .then_some((other, is_lower))
        })?;
        let common = Path(sent.0[..shared_length(sent, &other)].into());
        if !fault.path.starts_with(&common) && !common.starts_with(&fault.path) {
            return None;
        }
        let (value, step) = (sent.get(outcome)?, if is_lower { 1 } else { -1 });
        let [name, other_name] = [sent, &other].map(|path| Path(path.0[common.0.len()..].into()).to_string());
        let message = format!(
            "{} and {} bound each other. The request sets the one to {}, and leaves the other at {}. Change both at once.",
            code(&name),
            code(&other_name),
            shown(value),
            shown(other.get(outcome)?),
        );
        let label = format!("{} “{other_name}” too", if is_lower { "Raise" } else { "Lower" });
        let beyond = value.as_i64().and_then(|it| case.also_setting(&other, it.saturating_add(step).into()));
        let finding = Finding::error("crossed-bounds", message, &case.source_of(sent)).at(sent.clone());
        Some(finding.if_proven().remedy(&label, case.also_setting(&other, value.clone())).remedy(&label, beyond))
    };
    case.changed_values().iter().find_map(judge)
}

fn shared_length(a: &Path, b: &Path) -> usize {
    a.0.iter().zip(&b.0).take_while(|(a, b)| a == b).count()
}

fn list_around(path: &Path) -> Option<Path> {
    Some(Path(path.0[..path.0.iter().rposition(|step| matches!(step, Step::Index(_)))?].into()))
}

fn repeated_key(case: &Case, fault: &Fault) -> Option<Finding> {
    let merged = case.merged().filter(|_| fault.kind == FaultKind::Duplicate)?;
    let list = list_around(&fault.path)?;
    let (depth, inner) = (list.0.len(), Path(fault.path.0[list.0.len() + 1..].into()));
    let (Step::Index(later), entries) = (&fault.path.0[depth], items_of(list.get(merged)?)) else { return None };
    let identity = case.member(&list).identity;
    let id = |entry: &Value| -> Value {
        match inner.0.is_empty() && entry.is_object() {
            true => identity.iter().map(|key| (*key, entry[key].clone())).filter(|it| !it.1.is_null()).collect(),
            false => inner.get(entry).cloned().unwrap_or_default(),
        }
    };
    let shared = Some(id(entries.get(*later)?)).filter(|id| id.as_object().is_none_or(|map| !map.is_empty()))?;
    let earlier = (0..entries.len()).find(|index| index != later && id(&entries[*index]) == shared)?;
    let (earlier, later) = (earlier.min(*later), earlier.max(*later));
    let is_stored = list.get(case.before()).is_some_and(|stored| items_of(stored).iter().any(|it| id(it) == shared));
    let message = format!(
        "Entries {earlier} and {later} of {} both have {}{}, which must be unique.{}",
        code(list.field()?),
        inner.field().map(|name| code(name) + " ").unwrap_or_default(),
        brief(&shared),
        if is_stored {
            " One was there already, and the request adds the other beside it instead of changing it."
        } else {
            ""
        },
    );
    let mut joined = entries.to_vec();
    let added = joined.remove(later);
    overlay(&mut joined[earlier], &added);
    let remedy = is_stored.then(|| case.reaching(&|intended| list.put(intended, joined.clone().into()))).flatten();
    let finding = Finding::error("repeated-key", message, &case.source_of(&list.index(later)));
    Some(finding.at(fault.path.clone()).remedy("Change the existing entry", remedy))
}

/// An apply finds an entry by all of its keys, so one of which someone changed a key is another entry to it.
fn doubled_entry(case: &Case, fault: &Fault) -> Option<Finding> {
    let (list, merged) = (list_around(&fault.path)?, case.answer.applied.as_ref().and(case.merged())?);
    let [key, other_key] = case.member(&list).identity[..] else { return None };
    let source = case.source_of(&list);
    let (sent, entries) = (items_of(source.get(case.manifest()?)?), items_of(list.get(merged)?));
    let with_key = |items: &[Value], entry: &Value| items.iter().filter(|it| it[key] == entry[key]).count();
    let entry = sent.iter().take(MAX_JUDGED).find(|it| with_key(entries, it) > with_key(sent, it))?;
    let message = format!(
        "The object has an entry of {} with {} and another `{other_key}`. To an apply that is a different entry, so \
         the file's is added beside it. Remove the stored one with a patch, or give the file its `{other_key}`.",
        code(list.field()?),
        code(&format!("{key}: {}", plain(&entry[key]))),
    );
    Some(Finding::error("partial-identity", message, &source).at(list))
}

fn required(case: &Case, fault: &Fault) -> Option<Finding> {
    let name = fault.field.rsplit('.').next().filter(|_| fault.kind == FaultKind::Required)?;
    let is_taken = |it: &&Difference| {
        it.new.is_none_or(|new| new == "") && it.new_path.starts_with(&fault.path) && it.place.field() == name
    };
    let taken = case.changes().iter().find(is_taken)?;
    let replaces = |effect: &Effect| match effect {
        Effect::Operation { op, overwrote, .. } => *overwrote && *op != Op::Remove,
        other => matches!(other, Effect::ListReplaced | Effect::MapReplaced | Effect::ReplacedOnRequest),
    };
    let encloses = |turns: &[Turn]| turns.len() < taken.place.0.len() && taken.place.0.starts_with(turns);
    let replaced = case.events().iter().find(|it| replaces(&it.effect) && encloses(&it.place.0));
    let (field, source) = (code(&taken.new_path.to_string()), case.source_of(&taken.new_path));
    let message = match (replaced, case.manifest()) {
        (Some(event), _) => format!(
            "{} is replaced whole, and what takes its place lacks {field}, which is required. Send that again.",
            code(event.place.field())
        ),
        (_, Some(_)) => {
            format!("The file leaves out {field}, so it is removed, and it is required. Put it in the file.")
        }
        _ => format!("The patch takes away {field}, which is required. Give it another value instead."),
    };
    let remedy = (replaced.is_some() || case.manifest().is_some()).then(|| case.setting(&source, taken.old?.clone()));
    let finding = Finding::error("required-removed", message, &source).at(taken.new_path.clone());
    Some(finding.remedy(&format!("Keep “{name}”"), remedy.flatten()))
}

/// A field names a list entry that the request removes, or that never was.
fn dangling(case: &Case, fault: &Fault) -> Option<Finding> {
    let name = fault.value.as_ref().filter(|it| it.is_string())?;
    let is_named = |it: &&Difference| it.kind == ChangeKind::Removed && it.old.is_some_and(|old| old["name"] == *name);
    let removed = case.changes().iter().find(is_named).filter(|it| it.old_path.parent() != list_around(&fault.path));
    let Some(removed) = removed else {
        let message = format!("Nothing in the object is named {}. Define it in the same request.", shown(name));
        let finding = || Finding::error("undefined-name", message, &case.source_of(&fault.path)).at(fault.path.clone());
        return (fault.kind == FaultKind::NotFound).then(finding);
    };
    let first = match fault.field.starts_with("status") {
        true => "Take it out there first, with `--subresource=status`.",
        false => "Remove both in one request.",
    };
    let (list, field) = (code(removed.place.field()), code(&fault.field));
    let message = format!("The request removes {} from {list}, but {field} still names it. {first}", shown(name));
    Some(Finding::error("still-referenced", message, &case.source_of(&removed.old_path)).at(fault.path.clone()))
}

/// Old fields that may exclude one that the request sets. Only removing each can tell.
pub fn exclusions(case: &Case, fault: &Fault) -> Vec<Finding> {
    let (Some(merged), FaultKind::Forbidden | FaultKind::Invalid) = (case.merged(), fault.kind) else {
        return Vec::new();
    };
    let mut suspects = Vec::new();
    let is_near = |map: &Path| *map == fault.path || fault.path.parent().as_ref() == Some(map);
    let added = case
        .changes()
        .iter()
        .filter(|it| it.kind == ChangeKind::Added && it.new_path.parent().is_some_and(|it| is_near(&it)));
    for added in added.take(MAX_SUSPECTS) {
        let (Some(map), Some(Step::Key(name))) = (added.new_path.parent(), added.new_path.0.last()) else { continue };
        let siblings = map.get(merged).and_then(Value::as_object).into_iter().flatten().take(MAX_JUDGED);
        let is_small = siblings.clone().count() <= 3;
        let is_alternative = |(key, value): &(&String, &Value)| {
            is_small || value.is_object() && added.new.is_some_and(Value::is_object) || resemble(key, name)
        };
        suspects.extend(siblings.filter(is_alternative).map(|(key, _)| map.key(key)));
    }
    let is_field = matches!(fault.path.0.last(), Some(Step::Key(_)));
    suspects.retain(|path| *path != fault.path);
    suspects.splice(0..0, is_field.then(|| fault.path.clone()));
    let unsent = suspects.into_iter().filter(|path| case.is_unsent(path));
    unsent.take(MAX_SUSPECTS).filter_map(|old| leftover(case, old)).collect()
}

/// As `value` and `valueFrom` do, or `minAvailable` and `maxUnavailable`.
fn resemble(a: &str, b: &str) -> bool {
    let ends = |name: &str| [name.get(..4), name.get(name.len().saturating_sub(6)..)].map(|it| it.map(String::from));
    ends(a).iter().zip(ends(b)).any(|(a, b)| a.is_some() && *a == b)
}

fn leftover(case: &Case, old: Path) -> Option<Finding> {
    let (name, source) = (old.field()?, case.source_of(&old));
    let (stays, label) = (code(name), format!("Remove “{name}” too"));
    if case.proposal.verb != Verb::Patch || !case.is(PatchType::Apply) {
        let message = format!(
            "The old {stays} stays beside what the request sets, since a patch keeps what it does not mention, and the \
             two may not stand together. Remove it at the same time."
        );
        let finding = Finding::error("old-alternative", message, &source).if_proven();
        return Some(finding.remedy(&label, case.also_setting(&old, Value::Null)).at(old));
    }
    let why = match case.owners_of(&old) {
        Some(owners) => format!("It belongs to {owners}"),
        None => "It is a default that nobody owns".into(),
    };
    let message = format!(
        "The old {stays} may not stand beside what the file sets. {why}, and an apply removes only what its own manager \
         set before, even when forced. Remove it once with a patch; then the file applies."
    );
    let mut as_patch = case.also_setting(&old, Value::Null)?;
    let has_merge_keys = case.subject.shape.struct_name().is_some();
    (as_patch.patch_type, as_patch.force) =
        (if has_merge_keys { PatchType::Strategic } else { PatchType::Merge }, false);
    let finding = Finding::error("apply-blocked", message, &source).if_proven();
    Some(finding.remedy(&format!("Remove “{name}” with a patch"), Some(as_patch)).at(old))
}
