//! The further requests that a description needs.

use crate::apiserver::{Identity, Request, Selectors, Verb};
use crate::kubectl::client::{Client, objects_of};
use crate::schema::kinds::Kind;
use crate::server::Status;
use crate::value::Value;
use std::sync::Arc;

pub struct Related<'c, 'a> {
    pub client: &'c mut Client<'a>,
    /// That of the described object. Empty stands for all of them.
    pub namespace: &'c str,
}

impl Related<'_, '_> {
    pub fn all(&mut self, kind: (&str, &str)) -> Vec<Value> {
        self.list(kind, Selectors::default())
    }

    pub fn labelled(&mut self, kind: (&str, &str), labels: String) -> Vec<Value> {
        self.list(kind, Selectors { labels, ..Selectors::default() })
    }

    pub fn with_fields(&mut self, kind: (&str, &str), fields: String) -> Vec<Value> {
        self.list(kind, Selectors { fields, ..Selectors::default() })
    }

    pub fn get(&mut self, kind: (&str, &str), namespace: &str, name: &str) -> Result<Value, Status> {
        let kind = self.kind(kind).ok_or_else(Status::no_such_url)?;
        let response = self.client.exchange(&Request::new(Identity::new(&kind, namespace, name), Verb::Get));
        Ok(response.accepted()?.object.without_managed_fields())
    }

    fn list(&mut self, kind: (&str, &str), selectors: Selectors) -> Vec<Value> {
        let Some(kind) = self.kind(kind) else { return Vec::new() };
        let response = self.client.exchange(&Request::list(&kind, Some(self.namespace), selectors));
        let items = response.result.map(objects_of).unwrap_or_default();
        items.iter().map(|item| item.object.without_managed_fields()).collect()
    }

    fn kind(&self, name: (&str, &str)) -> Option<Arc<Kind>> {
        self.client.connection.discovery().kinds().find(|kind| kind.is(name)).cloned()
    }
}
