//! Takes back what an update may not change, and makes the changes that are the server's own.

use super::request::Write;
use crate::report::Subresource;
use crate::server::answer::{AdjustmentKind, Answer};
use crate::server::kinds::{Generation, StatusWrites};
use crate::server::owners::MANAGED_FIELDS;
use crate::server::validation::compare::same;
use crate::value::edit::{clear, copy, fill, get, set};
use crate::value::{Value, entries_of, equal};

impl Write<'_> {
    pub(super) fn prepare(&self, object: &mut Value, answer: &mut Answer) {
        if self.subresource == Some(Subresource::Status) {
            self.prepare_status(object, answer);
        } else {
            self.prepare_spec(object, answer);
        }
    }

    fn prepare_spec(&self, object: &mut Value, answer: &mut Answer) {
        if self.target.has_status {
            self.adjust(object, AdjustmentKind::StatusIgnored, answer, &|object| copy(object, "status", self.old));
        }
        let endpoint = self.subresource.and_then(|subresource| self.target.rules.endpoint(subresource));
        self.adjust(object, AdjustmentKind::ServerOwned, answer, &|object| {
            keep_system_metadata(object, self.old);
            if let Some(endpoint) = endpoint {
                (endpoint.prepare)(object, self.old, self.target.release);
            }
            self.target.prepare(object, Some(self.old));
        });
        if self.raises_generation(object) {
            let generation = get(self.old, "metadata.generation").as_i64().unwrap_or(0);
            set(object, "metadata.generation", generation.saturating_add(1));
        }
    }

    fn prepare_status(&self, object: &mut Value, answer: &mut Answer) {
        self.adjust(object, AdjustmentKind::OnlyStatusWritten, answer, &|object| self.keep_all_but_status(object));
        self.adjust(object, AdjustmentKind::ServerOwned, answer, &|object| {
            keep_system_metadata(object, self.old);
            (self.target.rules.drop_gated_status)(object, self.old, self.target.release);
            self.target.drop_new_fields(object, self.old);
            (self.target.rules.prepare_status)(object, self.old);
            self.target.apply_defaults(object);
        });
    }

    fn keep_all_but_status(&self, object: &mut Value) {
        match self.target.rules.status_writes {
            StatusWrites::AllBut(fields) => {
                for field in fields {
                    copy(object, field, self.old);
                }
            }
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
            Generation::FollowsContent => differs_outside_metadata(object, self.old),
        }
    }
}

fn differs_outside_metadata(object: &Value, old: &Value) -> bool {
    let differs = |key: &str| match (object.get(key), old.get(key)) {
        (Some(value), Some(old_value)) => !equal(value, old_value),
        _ => true,
    };
    entries_of(object).chain(entries_of(old)).any(|(key, _)| key != "metadata" && differs(key))
}

fn keep_system_metadata(object: &mut Value, old: &Value) {
    let Some(metadata) = object.get_mut("metadata") else { return };
    let old = &old["metadata"];
    for field in ["namespace", "resourceVersion", "generation"] {
        copy(metadata, field, old);
    }
    for field in ["creationTimestamp", "deletionTimestamp"] {
        if !old[field].is_null() {
            copy(metadata, field, old);
        }
    }
    for field in ["uid", "deletionGracePeriodSeconds"] {
        fill(metadata, field, old[field].clone());
    }
}
