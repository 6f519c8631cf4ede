//! GET of one object, and of a collection.

use super::accepted::{Accepted, Outcome};
use super::object::{Identity, Object};
use super::request::{Request, Selectors, Verb};
use super::response::List;
use super::selector::{FieldSelector, LabelSelector};
use super::state::ApiServer;
use super::store::Key;
use crate::schema::kinds::Kind;
use crate::server::{self, Cause, Status};
use crate::value::{sort_by, text_of};
use std::sync::Arc;

impl ApiServer {
    pub(super) fn read(&self, request: &Request) -> Result<Vec<Accepted>, Status> {
        self.check_served(request)?;
        let events = self.events.read(&self.store, self.now(), request);
        let keys = match &request.verb {
            Verb::List(selectors) => self.select(&request.identity, selectors)?,
            _ if !events.is_empty() => return Ok(events),
            _ => vec![self.find(&request.identity)?.0],
        };
        if let Some(subresource) = request.subresource
            && !self.discovery().has_subresource(&request.identity.kind, request.api_version(), subresource)
        {
            return Err(Status::no_such_url().caused_by(Cause::NoSubresource));
        }
        let mut items: Vec<_> = keys.into_iter().filter_map(|key| self.as_read(key)).collect();
        if !events.is_empty() {
            items.extend(events);
            sort_by(&mut items, |a, b| a.identity.id.cmp(&b.identity.id));
        }
        Ok(items)
    }

    pub(super) fn check_served(&self, request: &Request) -> Result<(), Status> {
        match &request.api_version {
            Some(version) if !self.store.serves_version(&request.identity.kind, version) => Err(Status::no_such_url()),
            _ => Ok(()),
        }
    }

    pub fn find(&self, identity: &Identity) -> Result<(Key, &Arc<Object>), Status> {
        match self.store.find(&identity.kind, &identity.namespace, &identity.name) {
            Some(found) if self.store.serves(&identity.kind) => Ok(found),
            _ => Err(Status::not_found(&identity.kind, &identity.name)),
        }
    }

    /// In name order. A collection without a namespace stands for all of them.
    pub(super) fn select(&self, collection: &Identity, selectors: &Selectors) -> Result<Vec<Key>, Status> {
        let Identity { kind, namespace, .. } = collection;
        let labels = LabelSelector::parse(&selectors.labels)?;
        let fields = FieldSelector::parse(&selectors.fields)?;
        fields.check(kind)?;
        let mut keys = Vec::new();
        for &key in self.store.keys_of(kind) {
            let Some(object) = self.store.get(key) else { continue };
            let is_in_scope = namespace.is_empty() || self.store.identity(key).namespace == *namespace;
            if is_in_scope && labels.matches(object.labels()) && fields.matches(kind, &object.body) {
                keys.push(key);
            }
        }
        self.store.sort_by_name(&mut keys);
        Ok(keys)
    }

    fn as_read(&self, key: Key) -> Option<Accepted> {
        let object = self.store.get(key)?.clone();
        Some(Accepted { identity: self.store.identity(key).clone(), outcome: Outcome::Read, object })
    }

    pub(super) fn as_scale(&self, accepted: Accepted) -> Result<Accepted, Status> {
        let parent = accepted.object.without_managed_fields();
        let definition = self.store.definition(&accepted.identity.kind, text_of(&parent["apiVersion"]));
        let scale = server::scale_of(self.release(), &parent, definition.as_deref()).ok_or_else(Status::no_such_url)?;
        Ok(Accepted { object: Arc::new(Object::new(scale, accepted.object.origin)), ..accepted })
    }

    pub(super) fn list_of(&self, kind: &Arc<Kind>, items: Vec<Accepted>) -> List {
        List { kind: kind.clone(), resource_version: self.version, items }
    }
}
