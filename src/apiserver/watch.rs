//! A watch: a list, and then each write to what the list selects.

use super::accepted::{Accepted, Outcome};
use super::object::Object;
use super::request::{Request, Verb};
use super::response::Body;
use super::selector::{FieldSelector, LabelSelector};
use super::state::ApiServer;
use super::store::Write;
use crate::server::Status;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct TimedWrite {
    pub write: Write,
    /// In seconds since 1970.
    pub time: i64,
}

pub struct WatchEvent {
    /// `ADDED`, `MODIFIED` or `DELETED`.
    pub change: &'static str,
    /// A list or a table.
    pub body: Body,
}

impl ApiServer {
    /// What a watch would have seen, had it begun before these writes, which are the server's last. The first event
    /// holds all that was there by then.
    pub fn watch_since(mut self, writes: &[TimedWrite], list: &Request) -> Result<Vec<WatchEvent>, Status> {
        let Verb::List(selectors) = &list.verb else { return Ok(Vec::new()) };
        for TimedWrite { write, time } in writes.iter().rev() {
            self.store.put(write.key, write.before.as_deref().cloned());
            self.set_clock(*time);
        }
        let mut events = vec![WatchEvent { change: "ADDED", body: self.dry_run(list).result? }];
        let labels = LabelSelector::parse(&selectors.labels)?;
        let fields = FieldSelector::parse(&selectors.fields)?;
        let kind = &list.identity.kind;
        let namespace = &list.identity.namespace;
        let is_selected = |object: &&Arc<Object>| labels.matches(object.labels()) && fields.matches(kind, &object.body);
        for TimedWrite { write, time } in writes {
            let is_in_scope = namespace.is_empty() || write.identity.namespace == *namespace;
            if write.identity.kind.qualified != kind.qualified || !is_in_scope {
                continue;
            }
            let (change, object) =
                match (write.before.as_ref().filter(is_selected), write.after.as_ref().filter(is_selected)) {
                    (None, None) => continue,
                    (None, Some(object)) => ("ADDED", object),
                    (Some(_), Some(object)) => ("MODIFIED", object),
                    (Some(object), None) => ("DELETED", object),
                };
            self.set_clock(*time);
            let item = Accepted { identity: write.identity.clone(), outcome: Outcome::Read, object: object.clone() };
            events.push(WatchEvent { change, body: self.body_of(list, vec![item])? });
        }
        Ok(events)
    }
}
