//! The Events that controllers report. They are kept in a light log beside the store, and become objects only when
//! they are read, so that they are no writes and cost a large cluster little.

use super::accepted::{Accepted, Outcome};
use super::names::uid_from;
use super::object::{Identity, Object, Origin};
use super::request::{Request, Verb};
use super::selector::{FieldSelector, LabelSelector};
use super::state::ApiServer;
use super::store::Key;
use crate::schema::kinds::EVENT;
use crate::server::validation::formats::time;
use crate::value::edit::set;
use serde_json::json;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// The API server's default `--event-ttl`, in seconds.
const TIME_TO_LIVE: i64 = 3600;
const CHUNK_SIZE: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    pub is_warning: bool,
    pub reason: &'static str,
    pub message: String,
    /// The part of the object that it is about, such as `spec.containers{app}`.
    pub field_path: Option<Arc<str>>,
}

impl Event {
    pub fn normal(reason: &'static str, message: impl Into<String>) -> Self {
        Self { is_warning: false, reason, message: message.into(), field_path: None }
    }

    pub fn warning(reason: &'static str, message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::normal(reason, message) }
    }
}

#[derive(Clone, Debug)]
struct Record {
    event: Event,
    subject: Key,
    uid: Arc<str>,
    /// The Event goes when this Namespace does.
    namespace_uid: Option<Arc<str>>,
    component: &'static str,
    time: i64,
}

/// The records that say the same of one object. They are one Event with a count.
struct Series<'a> {
    /// Of the first record in the log.
    position: usize,
    first: &'a Record,
    last_time: i64,
    count: usize,
}

type Reader = fn(&ApiServer, &Request) -> Vec<Accepted>;

#[derive(Clone, Debug, Default)]
pub struct EventLog {
    /// A copy of the log shares its chunks, and a new record copies only the last.
    chunks: Vec<Arc<Vec<Record>>>,
    /// The names of those that a user has deleted.
    deleted: Arc<BTreeSet<String>>,
    /// It comes with the first record, so that a page without controllers does not load it.
    reader: Option<Reader>,
}

impl ApiServer {
    /// Does nothing if the subject is gone.
    pub fn record_event(&mut self, subject: Key, component: &'static str, event: Event) {
        let Some(object) = self.store.get(subject) else { return };
        let namespace_uid = self.store.namespace_of(subject).map(|(_, namespace)| namespace.uid.clone());
        let record = Record { event, subject, uid: object.uid.clone(), namespace_uid, component, time: self.now() };
        match self.events.chunks.last_mut() {
            Some(chunk) if chunk.len() < CHUNK_SIZE => Arc::make_mut(chunk).push(record),
            _ => self.events.chunks.push(Arc::new(vec![record])),
        }
        self.events.reader = Some(read);
    }

    /// Those that the request names or selects.
    pub(super) fn logged_events(&self, request: &Request) -> Vec<Accepted> {
        match self.events.reader {
            Some(read) if request.identity.kind.is(EVENT) => read(self, request),
            _ => Vec::new(),
        }
    }

    /// Gives those that the request has deleted.
    pub(super) fn delete_logged_events(&mut self, request: &Request) -> Vec<Accepted> {
        if !matches!(request.verb, Verb::Delete(_) | Verb::DeleteCollection(..)) {
            return Vec::new();
        }
        let mut events = self.logged_events(request);
        for event in &mut events {
            event.outcome = Outcome::Removed;
            Arc::make_mut(&mut self.events.deleted).insert(event.identity.name.clone());
        }
        events
    }
}

fn read(server: &ApiServer, request: &Request) -> Vec<Accepted> {
    let Identity { name, .. } = &*request.identity;
    let (Verb::List(selectors) | Verb::DeleteCollection(selectors, _)) = &request.verb else {
        let Some((subject_name, _)) = name.rsplit_once('.') else { return Vec::new() };
        return events_of(server, request, Some(subject_name)).filter(|event| event.identity.name == *name).collect();
    };
    let Ok(labels) = LabelSelector::parse(&selectors.labels) else { return Vec::new() };
    let Ok(fields) = FieldSelector::parse(&selectors.fields) else { return Vec::new() };
    // `describe` asks for one object's Events, and must not pay for building all the others.
    let subject_name = selectors.fields.split(',').find_map(|term| term.strip_prefix("involvedObject.name="));
    let events = events_of(server, request, subject_name.map(|name| name.trim_start_matches('=')));
    events
        .filter(|event| labels.matches(event.object.labels()))
        .filter(|event| fields.matches(&request.identity.kind, &event.object.body))
        .collect()
}

fn events_of<'a>(
    server: &'a ApiServer,
    request: &'a Request,
    subject_name: Option<&str>,
) -> impl Iterator<Item = Accepted> + use<'a> {
    let namespace = &*request.identity.namespace;
    let mut all_series: Vec<Series> = Vec::new();
    let mut places = HashMap::new();
    for (position, record) in server.events.chunks.iter().flat_map(|chunk| chunk.iter()).enumerate() {
        let subject = server.store.identity(record.subject);
        let is_wanted = subject_name.is_none_or(|name| subject.name == name)
            && (namespace.is_empty() || home_of(subject) == namespace);
        if !is_wanted || record.namespace_uid.as_ref().is_some_and(|uid| server.store.find_uid(uid).is_none()) {
            continue;
        }
        let place = *places.entry((&record.uid, &record.event)).or_insert(all_series.len());
        match all_series.get_mut(place) {
            Some(series) => {
                series.last_time = record.time;
                series.count += 1;
            }
            None => all_series.push(Series { position, first: record, last_time: record.time, count: 1 }),
        }
    }
    all_series.retain(|series| server.now() - series.last_time < TIME_TO_LIVE);
    let events = all_series.into_iter().map(move |series| as_object(server, request, &series));
    events.filter(move |event| !server.events.deleted.contains(&event.identity.name))
}

/// The Events of a cluster-scoped object are in `default`.
fn home_of(subject: &Identity) -> &str {
    if subject.namespace.is_empty() { "default" } else { &subject.namespace }
}

fn as_object(server: &ApiServer, request: &Request, series: &Series) -> Accepted {
    let Record { event, subject, uid, component, time: first_time, .. } = series.first;
    let subject = server.store.identity(*subject);
    // A real name ends in the time in nanoseconds, so one object's Events are listed in their order.
    let name = format!("{}.{:x}", subject.name, i128::from(*first_time) * 1_000_000_000 + series.position as i128);
    let mut body = json!({
        "apiVersion": "v1",
        "count": series.count,
        "eventTime": null,
        "firstTimestamp": time::text(*first_time),
        "involvedObject": {
            "apiVersion": subject.kind.api_version,
            "kind": subject.kind.name,
            "name": subject.name,
            "uid": **uid,
        },
        "kind": "Event",
        "lastTimestamp": time::text(series.last_time),
        "message": event.message,
        "metadata": {
            "creationTimestamp": time::text(*first_time),
            "name": name,
            "namespace": home_of(subject),
            "resourceVersion": (series.position + series.count).to_string(),
            "uid": uid_from(&name),
        },
        "reason": event.reason,
        "reportingComponent": component,
        "reportingInstance": "",
        "source": {"component": component},
        "type": if event.is_warning { "Warning" } else { "Normal" },
    });
    if subject.kind.namespaced {
        set(&mut body, "involvedObject.namespace", &*subject.namespace);
    }
    if let Some(field_path) = &event.field_path {
        set(&mut body, "involvedObject.fieldPath", &**field_path);
    }
    let identity = Identity::new(&request.identity.kind, home_of(subject), &name);
    Accepted {
        identity: Arc::new(identity),
        outcome: Outcome::Read,
        object: Arc::new(Object::new(body, Origin::Given)),
    }
}
