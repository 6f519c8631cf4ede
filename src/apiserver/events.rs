//! The Events that controllers report. They are kept in a light log beside the store, and become objects only when
//! they are read, so that they are no writes and cost a large cluster little.

use super::accepted::{Accepted, Outcome};
use super::names::uid_from;
use super::object::{Identity, Object, Origin};
use super::request::{Request, Verb};
use super::selector::{FieldSelector, LabelSelector};
use super::store::{Key, Store};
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

/// One request for Events, and what it is answered from.
#[derive(Clone, Copy)]
struct Query<'a> {
    log: &'a EventLog,
    store: &'a Store,
    now: i64,
    request: &'a Request,
}

type Reader = fn(Query) -> Vec<Accepted>;

#[derive(Clone, Debug, Default)]
pub struct EventLog {
    /// A copy of the log shares its chunks, and a new record copies only the last.
    chunks: Vec<Arc<Vec<Record>>>,
    /// The names of those that a user has deleted.
    deleted: Arc<BTreeSet<String>>,
    /// It comes with the first record, so that a page without controllers does not load it.
    reader: Option<Reader>,
}

impl EventLog {
    pub fn record(&mut self, store: &Store, now: i64, subject: Key, component: &'static str, event: Event) {
        let Some(object) = store.get(subject) else { return };
        let namespace_uid = store.namespace_of(subject).map(|(_, namespace)| namespace.uid.clone());
        let record = Record { event, subject, uid: object.uid.clone(), namespace_uid, component, time: now };
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < CHUNK_SIZE => Arc::make_mut(chunk).push(record),
            _ => self.chunks.push(Arc::new(vec![record])),
        }
        self.reader = Some(answer);
    }

    /// Those that the request names or selects.
    pub fn read(&self, store: &Store, now: i64, request: &Request) -> Vec<Accepted> {
        match self.reader {
            Some(read) if request.identity.kind.is(EVENT) => read(Query { log: self, store, now, request }),
            _ => Vec::new(),
        }
    }

    /// Gives those that the request has deleted.
    pub fn delete(&mut self, store: &Store, now: i64, request: &Request) -> Vec<Accepted> {
        if !matches!(request.verb, Verb::Delete(_) | Verb::DeleteCollection(..)) {
            return Vec::new();
        }
        let mut events = self.read(store, now, request);
        for event in &mut events {
            event.outcome = Outcome::Removed;
            Arc::make_mut(&mut self.deleted).insert(event.identity.name.clone());
        }
        events
    }
}

fn answer(query: Query) -> Vec<Accepted> {
    let request = query.request;
    let Identity { name, .. } = &*request.identity;
    let (Verb::List(selectors) | Verb::DeleteCollection(selectors, _)) = &request.verb else {
        let Some((subject_name, _)) = name.rsplit_once('.') else { return Vec::new() };
        return events_of(query, Some(subject_name)).filter(|event| event.identity.name == *name).collect();
    };
    let Ok(labels) = LabelSelector::parse(&selectors.labels) else { return Vec::new() };
    let Ok(fields) = FieldSelector::parse(&selectors.fields) else { return Vec::new() };
    // `describe` asks for one object's Events, and must not pay for building all the others.
    let subject_name = selectors.fields.split(',').find_map(|term| term.strip_prefix("involvedObject.name="));
    let events = events_of(query, subject_name.map(|name| name.trim_start_matches('=')));
    events
        .filter(|event| labels.matches(event.object.labels()))
        .filter(|event| fields.matches(&request.identity.kind, &event.object.body))
        .collect()
}

fn events_of<'a>(query: Query<'a>, subject_name: Option<&str>) -> impl Iterator<Item = Accepted> + use<'a> {
    let namespace = &*query.request.identity.namespace;
    let mut all_series: Vec<Series> = Vec::new();
    let mut places = HashMap::new();
    for (position, record) in query.log.chunks.iter().flat_map(|chunk| chunk.iter()).enumerate() {
        let subject = query.store.identity(record.subject);
        let is_wanted = subject_name.is_none_or(|name| subject.name == name)
            && (namespace.is_empty() || home_of(subject) == namespace);
        if !is_wanted || record.namespace_uid.as_ref().is_some_and(|uid| query.store.find_uid(uid).is_none()) {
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
    all_series.retain(|series| query.now - series.last_time < TIME_TO_LIVE);
    let events = all_series.into_iter().map(move |series| as_object(query, &series));
    events.filter(move |event| !query.log.deleted.contains(&event.identity.name))
}

/// The Events of a cluster-scoped object are in `default`.
fn home_of(subject: &Identity) -> &str {
    if subject.namespace.is_empty() { "default" } else { &subject.namespace }
}

fn as_object(query: Query, series: &Series) -> Accepted {
    let Record { event, subject, uid, component, time: first_time, .. } = series.first;
    let subject = query.store.identity(*subject);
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
    let identity = Identity::new(&query.request.identity.kind, home_of(subject), &name);
    Accepted {
        identity: Arc::new(identity),
        outcome: Outcome::Read,
        object: Arc::new(Object::new(body, Origin::Given)),
    }
}
