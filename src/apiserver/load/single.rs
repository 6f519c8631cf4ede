//! One pasted object at a time, stored whatever is wrong with it: the Patch view has to answer for any document.

use super::ghosts::{add_definition, add_namespace};
use super::placing::pasted_name;
use crate::apiserver::object::{Identity, Object, Origin};
use crate::apiserver::state::ApiServer;
use crate::schema::Definition;
use crate::schema::kinds::{DEFINITION, Kind};
use crate::value::Value;
use std::sync::Arc;

impl ApiServer {
    /// Where the object belongs. Its kind is served from now on, and its Namespace exists.
    pub fn make_place(&mut self, object: &Value, definition: Option<&Definition>) -> Arc<Identity> {
        if self.store.kinds.of(object).is_none() {
            self.store.kinds.define(self.release().resolve(object, definition));
        }
        let kind = self.store.kinds.of(object).cloned().unwrap_or_else(|| self.release().resolve(object, definition));
        let identity = pasted_name(&self.store, &kind, object);
        add_definition(self, &kind);
        if kind.namespaced {
            add_namespace(self, &identity.namespace);
        }
        Arc::new(identity)
    }

    /// Stores the object as it is. A CustomResourceDefinition has to come before its instances.
    pub fn put_pasted(&mut self, object: Value) -> Arc<Identity> {
        let identity = self.make_place(&object, None);
        if identity.kind.is(DEFINITION) {
            self.store.learn_kind(&object);
        }
        let object = Object::new(object, Origin::Given);
        self.version = self.version.max(object.resource_version.parse().unwrap_or(0));
        let key = self.store.reserve(Identity::clone(&identity));
        self.store.put(key, Some(object));
        identity
    }

    /// Gives a custom kind a schema that came without a CustomResourceDefinition.
    pub fn define(&mut self, kind: &Kind, definition: Arc<Definition>) {
        self.store.set_schema(kind, definition);
    }
}
