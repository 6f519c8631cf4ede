//! The second half of every update: from a decoded object to the stored one.

use super::delete::{DeleteStrategy, Lifecycle};
use crate::report::Subresource;
use crate::schema::group_of;
use crate::server::compare::{order_like, same};
use crate::server::kinds::{Generation, StatusWrites, Versioning};
use crate::server::target::{Target, noting};
use crate::server::validation::metadata;
use crate::server::validation::node::review;
use crate::server::{Adjustment, AdjustmentKind, Answer, Cause, Context, Fault, Refusal, Stored};
use crate::value::edit::{clear, copy, fill, get, set, text_at};
use crate::value::{Path, Value, entries_of, equal, go_quote};
use std::collections::HashSet;

/// etcd's default limit.
const MAX_STORED_BYTES: usize = 1536 * 1024;

pub struct Write<'a> {
    pub target: &'a Target<'a>,
    pub old: &'a Value,
    pub subresource: Option<Subresource>,
    pub context: &'a Context<'a>,
}

impl Write<'_> {
    pub fn store(&self, mut object: Value, answer: &mut Answer) -> Result<Stored, Refusal> {
        self.check_identity(&object)?;
        self.check_version(&object)?;
        self.prepare(&mut object, answer);
        order_like(&mut object, self.old);
        let findings = self.target.validate(&object, Some(self.old), self.subresource);
        let faults = self.without_own(findings.faults);
        if !faults.is_empty() {
            answer.rejected = Some(object);
            return Err(Refusal::invalid(&self.target.kind_and_name(self.old), faults));
        }
        answer.warnings.extend(findings.warnings);
        let (changed, removed) = (!equal(&object, self.old), is_released(&object));
        if changed && !removed {
            self.check_size(&object)?;
        }
        if changed || removed || self.writes_unseen(answer) {
            let next = text_at(self.old, "metadata.resourceVersion").parse().unwrap_or(0u64).saturating_add(1);
            set(&mut object, "metadata.resourceVersion", self.context.resource_version.unwrap_or(next).to_string());
        }
        Ok(Stored { object, changed, removed })
    }

    /// Whether a request that leaves the object as it looks is written all the same. A field that the server drops
    /// only at the end has by then been recorded in `managedFields`.
    fn writes_unseen(&self, answer: &Answer) -> bool {
        let Some(sent) = &answer.merged else { return false };
        let is_recorded = |Adjustment { path, kind }: &Adjustment| {
            let (sent, old) = (path.get(sent), path.get(self.old));
            // Of the fields that the server puts back, only a headless Service's address was the user's own.
            let was_set =
                sent.is_some_and(|sent| !is_blank(sent) && Some(sent) != old) || old.is_some_and(|old| old == "None");
            *kind == AdjustmentKind::ServerOwned
                && !path.starts_with(&Path::of(&["metadata"]))
                && path.0.len() > 1
                && was_set
        };
        answer.adjustments.iter().any(is_recorded) || (self.target.rules.has_unstored_default)(self.old)
    }

    fn check_identity(&self, object: &Value) -> Result<(), Refusal> {
        let (name, stored_name) = (text_at(object, "metadata.name"), text_at(self.old, "metadata.name"));
        let (namespace, stored_namespace) = (get(object, "metadata.namespace"), get(self.old, "metadata.namespace"));
        let message = if self.target.namespaced && !namespace.is_null() && namespace != stored_namespace {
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
                "the object has been modified; please apply your changes to the latest version and try again",
            )),
            Err(_) => {
                let message = format!("strconv.ParseUint: parsing {}: invalid syntax", go_quote(sent));
                Err(Refusal::new(500, message, Cause::Conflict))
            }
        }
    }

    pub fn conflict(&self, reason: &str) -> Refusal {
        let message = format!("Operation cannot be fulfilled on {}: {reason}", self.target.plural_and_name(self.old));
        Refusal::new(409, message, Cause::Conflict)
    }

    /// Takes back what the request may not change, and makes the changes that are the server's own.
    fn prepare(&self, object: &mut Value, answer: &mut Answer) {
        let (rules, old, notes) = (self.target.rules, self.old, &mut answer.adjustments);
        noting(object, AdjustmentKind::StringData, notes, &rules.convert);
        if self.subresource.is_some() {
            noting(object, AdjustmentKind::OnlyStatusWritten, notes, &|object| self.keep_all_but_status(object));
        } else if self.target.has_status {
            noting(object, AdjustmentKind::StatusIgnored, notes, &|object| copy(object, "status", old));
        }
        noting(object, AdjustmentKind::ServerOwned, notes, &|object| {
            keep_system_metadata(object, old);
            match self.subresource {
                Some(_) => (rules.prepare_status)(object, old),
                None => (rules.prepare)(object, Some(old)),
            }
        });
        if self.subresource.is_none() && self.raises_generation(object) {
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
            let own = self.target.validate(self.old, Some(self.old), self.subresource).faults;
            let signatures = |faults: &[Fault]| faults.iter().map(Fault::signature).collect::<Vec<_>>();
            let in_place: HashSet<_> = own.iter().map(Fault::to_string).collect();
            let moved = count_signatures(signatures(&faults)).is_subset(&count_signatures(signatures(&own)));
            faults.retain(|fault| !moved && !in_place.contains(&fault.to_string()));
        }
        faults
    }

    fn check_size(&self, object: &Value) -> Result<(), Refusal> {
        // Built-in kinds are stored as protobuf, which is about half as long.
        let limit = if self.target.is_custom() { MAX_STORED_BYTES } else { 2 * MAX_STORED_BYTES };
        match object.to_string().len() > limit {
            true => Err(Refusal::new(500, "etcdserver: request is too large", Cause::TooLarge)),
            false => Ok(()),
        }
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == "" || value == 0 || value.as_array().is_some_and(Vec::is_empty)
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
    for field in ["uid", "deletionGracePeriodSeconds", "managedFields"] {
        fill(metadata, field, old[field].clone());
    }
    if metadata::resets_managed_fields(metadata) {
        clear(metadata, "managedFields");
    }
}

/// Whether nothing holds a terminating object any more.
fn is_released(object: &Value) -> bool {
    let strategy = DeleteStrategy::of(group_of(text_at(object, "apiVersion")), text_at(object, "kind"));
    Lifecycle::read(&object["metadata"]).is_over(strategy, object)
}
