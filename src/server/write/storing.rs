//! The second half of every update: from a decoded object to the stored one.

use super::key_order::order_like;
use super::request::Write;
use crate::patch::FieldSet;
use crate::report::Subresource;
use crate::schema::group_of;
use crate::server::answer::{AdjustmentKind, Answer, Cause, Refusal, Stored};
use crate::server::kinds::rules_of;
use crate::server::kinds::{Generation, StatusWrites, Versioning};
use crate::server::lifecycle::Lifecycle;
use crate::server::owners::{MANAGED_FIELDS, Operation, Owners};
use crate::server::target::noting;
use crate::server::validation::Fault;
use crate::server::validation::compare::same;
use crate::server::validation::node::{Findings, review};
use crate::value::edit::{clear, copy, empty_map, fill, get, set, text_at};
use crate::value::{Value, entries_of, equal, go_quote, items_of};
use std::collections::HashSet;

/// etcd's default limit.
const MAX_STORED_BYTES: usize = 1536 * 1024;

impl Write<'_> {
    /// Any write but an apply. An object with no owners on record gets none.
    pub fn update(&self, mut object: Value, answer: &mut Answer) -> Result<Stored, Refusal> {
        noting(&mut object, AdjustmentKind::ServerOwned, &mut answer.adjustments, &|object| {
            copy(object, "kind", self.old);
            copy(object, "apiVersion", self.old);
        });
        noting(&mut object, AdjustmentKind::StringData, &mut answer.adjustments, &self.target.rules.convert);
        let (tracker, mut owners) = (self.tracker(Operation::Update, self.old), self.owners(&object, answer));
        let changes = tracker.changes(self.old, &object);
        if !owners.0.is_empty() {
            tracker.record(&mut owners, changes);
            return self.store(object, owners, answer);
        }
        // kubectl hides `managedFields`, where even a change that the server takes back is recorded. Of the fields
        // that the server puts back, only a headless Service's address is sure to have had an owner.
        let address = "spec.clusterIP";
        let lost_an_owner =
            get(self.old, address) == "None" && changes.removed.intersects(&FieldSet::of_field(address));
        let mut stored = self.store(object, owners, answer)?;
        if !changes.set.is_empty() || lost_an_owner {
            self.raise_version(&mut stored.object);
        }
        Ok(stored)
    }

    /// A write to the main endpoint may replace `managedFields`. One empty entry removes it, and so does an
    /// empty list, except from a custom resource.
    fn owners(&self, object: &Value, answer: &mut Answer) -> Owners {
        let Answer { merged, unreadable_owners, .. } = answer;
        let mut read = |object| Owners::of(object).map_err(|why| *unreadable_owners = Some(why)).ok();
        let is_own = self.subresource.is_none() && get(object, MANAGED_FIELDS) != get(self.old, MANAGED_FIELDS);
        let sent = merged.as_ref().map(|sent| get(sent, MANAGED_FIELDS)).filter(|_| is_own);
        match sent {
            Some(list) if items_of(list) == [empty_map()] => None,
            Some(Value::Array(list)) if list.is_empty() && self.target.is_custom() => read(self.old),
            Some(Value::Array(list)) if list.is_empty() => None,
            Some(Value::Array(_)) => read(object).or_else(|| read(self.old)),
            _ => read(self.old),
        }
        .unwrap_or_default()
    }

    pub fn store(&self, mut object: Value, owners: Owners, answer: &mut Answer) -> Result<Stored, Refusal> {
        self.check_identity(&object)?;
        self.check_version(&object)?;
        clear(&mut object, MANAGED_FIELDS);
        self.prepare(&mut object, answer);
        copy(&mut object, MANAGED_FIELDS, self.old);
        order_like(&mut object, self.old, self.layout);
        let mut findings = self.target.checks().validate(&object, Some(self.old), self.subresource);
        findings.faults = self.without_own(findings.faults);
        let mut object = self.judge(object, findings, answer)?;
        let is_edited = !equal(&object, self.old);
        // A newer time on an entry is no reason to write.
        let is_as_long = items_of(get(self.old, MANAGED_FIELDS)).len() == owners.0.len();
        let changed = is_edited || !is_as_long || !Owners::of(self.old).is_ok_and(|old| old.is_like(&owners));
        if changed {
            set(&mut object, MANAGED_FIELDS, owners.to_value());
        }
        let removed = is_released(&object);
        if changed && !removed {
            self.check_size(&mut object, answer)?;
        }
        if changed || removed || (self.target.rules.has_unstored_default)(self.old) {
            self.raise_version(&mut object);
        }
        Ok(Stored { object, changed, removed })
    }

    /// Accepts or refuses an object by what validation found in it.
    pub fn judge(&self, object: Value, findings: Findings, answer: &mut Answer) -> Result<Value, Refusal> {
        answer.warnings.extend(findings.early_warnings);
        let refusal = match (findings.faults.is_empty(), findings.denial) {
            (true, None) => {
                answer.warnings.extend(findings.warnings);
                answer.caveats.extend(findings.doubts);
                return Ok(object);
            }
            (true, Some(why)) => Refusal::new(
                403,
                format!("{} is forbidden: {why}", self.target.plural_and_name(&object)),
                Cause::Forbidden,
            ),
            (false, _) => Refusal::invalid(&self.target.kind_and_name(&object), findings.faults),
        };
        answer.rejected = Some(object);
        Err(refusal)
    }

    fn raise_version(&self, object: &mut Value) {
        let next = text_at(self.old, "metadata.resourceVersion").parse().unwrap_or(0u64).saturating_add(1);
        set(object, "metadata.resourceVersion", self.context.resource_version.unwrap_or(next).to_string());
    }

    fn check_identity(&self, object: &Value) -> Result<(), Refusal> {
        let (name, stored_name) = (text_at(object, "metadata.name"), text_at(self.old, "metadata.name"));
        let (namespace, stored_namespace) = (get(object, "metadata.namespace"), get(self.old, "metadata.namespace"));
        let message = if self.target.kind.namespaced && !namespace.is_null() && namespace != stored_namespace {
            "the namespace of the provided object does not match the namespace sent on the request".into()
        } else if name == stored_name {
            return Ok(());
        } else if name.is_empty() {
            format!("the name of the object ({stored_name} based on URL) was undeterminable: name must be provided")
        } else {
            format!("the name of the object ({name}) does not match the name on the URL ({stored_name})")
        };
        Err(Refusal::new(400, message, Cause::Identity))
    }

    fn check_version(&self, object: &Value) -> Result<(), Refusal> {
        const FIELD: &str = "metadata.resourceVersion";
        let (sent, stored) = (text_at(object, FIELD), text_at(self.old, FIELD));
        match if sent.is_empty() { Ok(0) } else { sent.parse::<u64>() } {
            _ if sent == stored => Ok(()),
            Ok(0) if self.target.rules.versioning == Versioning::Optional => Ok(()),
            Ok(0) => {
                let rule = "must be specified for an update";
                let findings = review(object, None, &|root| root.get(FIELD).invalid_as(0.into(), rule));
                Err(Refusal::invalid(&self.target.plural_and_name(self.old), findings.faults))
            }
            Ok(_) => Err(self.conflict(
                self.old,
                "the object has been modified; please apply your changes to the latest version and try again",
            )),
            Err(_) => {
                let message = format!("strconv.ParseUint: parsing {}: invalid syntax", go_quote(sent));
                Err(Refusal::new(500, message, Cause::Conflict))
            }
        }
    }

    /// Takes back what the request may not change, and makes the changes that are the server's own.
    fn prepare(&self, object: &mut Value, answer: &mut Answer) {
        let (rules, old, notes) = (self.target.rules, self.old, &mut answer.adjustments);
        let is_status = self.subresource == Some(Subresource::Status);
        if is_status {
            noting(object, AdjustmentKind::OnlyStatusWritten, notes, &|object| self.keep_all_but_status(object));
        } else if self.target.has_status {
            noting(object, AdjustmentKind::StatusIgnored, notes, &|object| copy(object, "status", old));
        }
        noting(object, AdjustmentKind::ServerOwned, notes, &|object| {
            keep_system_metadata(object, old);
            if let Some(endpoint) = self.subresource.and_then(|subresource| rules.endpoint(subresource)) {
                (endpoint.prepare)(object, old);
            }
            match is_status {
                true => {
                    (rules.prepare_status)(object, old);
                    self.target.apply_defaults(object);
                }
                false => self.target.prepare(object, Some(old)),
            }
        });
        if !is_status && self.raises_generation(object) {
            let generation = get(old, "metadata.generation").as_i64().unwrap_or(0);
            set(object, "metadata.generation", generation.saturating_add(1));
        }
    }

    fn keep_all_but_status(&self, object: &mut Value) {
        match self.target.rules.status_writes {
            StatusWrites::AllBut(fields) => fields.iter().for_each(|field| copy(object, field, self.old)),
            StatusWrites::OnlyStatus => {
                let sent = std::mem::replace(object, self.old.clone());
                copy(object, "status", &sent);
            }
        }
        clear(object, MANAGED_FIELDS);
    }

    fn raises_generation(&self, object: &Value) -> bool {
        match self.target.rules.generation {
            Generation::None => false,
            Generation::Follows(fields) | Generation::FollowsFromZero(fields) => {
                fields.iter().any(|field| !same(get(object, field), get(self.old, field)))
            }
            Generation::FollowsContent => (entries_of(object).chain(entries_of(self.old))).any(|(key, _)| {
                key != "metadata" && !object.get(key).zip(self.old.get(key)).is_some_and(|(a, b)| equal(a, b))
            }),
        }
    }

    /// A real server holds no invalid object, so a fault that the document has anyway is not the request's.
    fn without_own(&self, mut faults: Vec<Fault>) -> Vec<Fault> {
        if !faults.is_empty() {
            let own = self.target.checks().validate(self.old, Some(self.old), self.subresource).faults;
            let signatures = |faults: &[Fault]| faults.iter().map(Fault::signature).collect::<Vec<_>>();
            let in_place: HashSet<_> = own.iter().map(Fault::to_string).collect();
            let moved = count_signatures(signatures(&faults)).is_subset(&count_signatures(signatures(&own)));
            // A CEL rule can refuse even a write that changes nothing.
            faults.retain(|fault| fault.rule.is_some() || (!moved && !in_place.contains(&fault.to_string())));
        }
        faults
    }

    /// Rather than refuse an update, the server stores it without its owners.
    fn check_size(&self, object: &mut Value, answer: &Answer) -> Result<(), Refusal> {
        // Built-in kinds are stored as protobuf, which is about half as long.
        let limit = if self.target.is_custom() { MAX_STORED_BYTES } else { 2 * MAX_STORED_BYTES };
        let is_too_large = |object: &Value| object.to_string().len() > limit;
        if !is_too_large(object) {
            return Ok(());
        }
        clear(object, MANAGED_FIELDS);
        match answer.applied.is_some() || is_too_large(object) {
            true => Err(Refusal::new(500, "etcdserver: request is too large", Cause::TooLarge)),
            false => Ok(()),
        }
    }
}

/// Numbers the repeats of each text, so that sets of them compare as multisets.
fn count_signatures(mut signatures: Vec<String>) -> HashSet<String> {
    signatures.sort_unstable();
    let runs = signatures.chunk_by(|a, b| a == b);
    runs.flat_map(|run| run.iter().enumerate().map(|(repeat, text)| format!("{repeat} {text}"))).collect()
}

fn keep_system_metadata(object: &mut Value, old: &Value) {
    let (Some(metadata), old) = (object.get_mut("metadata"), &old["metadata"]) else { return };
    for field in ["namespace", "resourceVersion", "generation"] {
        copy(metadata, field, old);
    }
    for field in ["creationTimestamp", "deletionTimestamp"].into_iter().filter(|field| !old[field].is_null()) {
        copy(metadata, field, old);
    }
    for field in ["uid", "deletionGracePeriodSeconds"] {
        fill(metadata, field, old[field].clone());
    }
}

/// Whether nothing holds a terminating object any more.
fn is_released(object: &Value) -> bool {
    let strategy = rules_of(group_of(text_at(object, "apiVersion")), text_at(object, "kind")).delete;
    Lifecycle::read(&object["metadata"]).is_over(strategy, object)
}
