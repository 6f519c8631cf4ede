//! One pasted object at a time, stored whatever is wrong with it: the Patch view has to answer for any document.

use super::placing::pasted_name;
use crate::apiserver::object::{Identity, Object, Origin};
use crate::apiserver::state::ApiServer;
use crate::schema::Definition;
use crate::schema::kinds::{DEFINITION, Kind, NAMESPACE};
use crate::value::{Value, text_of};
use serde_json::json;
use std::sync::Arc;

impl ApiServer {
    /// Where the object belongs. Its kind is served from now on, its Namespace exists, and its version has been
    /// given out.
    pub fn make_place(&mut self, object: &Value, definition: Option<&Definition>) -> Arc<Identity> {
        if self.store.kinds.of(object).is_none() {
            self.store.kinds.define(self.release().resolve(object, definition));
        }
        let kind = self.store.kinds.of(object).cloned().unwrap_or_else(|| self.release().resolve(object, definition));
        let identity = pasted_name(&self.store, &kind.in_version(text_of(&object["apiVersion"])), object);
        if let Some(name) = &kind.definition {
            self.imply(DEFINITION, name);
        }
        if kind.namespaced {
            self.imply(NAMESPACE, &identity.namespace);
        }
        self.version = self.version.max(text_of(&object["metadata"]["resourceVersion"]).parse().unwrap_or(0));
        Arc::new(identity)
    }

    /// Stores the object as it is. A CustomResourceDefinition has to come before its instances.
    pub fn put_pasted(&mut self, object: Value) -> Arc<Identity> {
        let identity = self.make_place(&object, None);
        if identity.kind.is(DEFINITION) {
            self.store.learn_kind(&object);
        }
        let object = Object::new(object, Origin::Given);
        let key = self.store.reserve(Identity::clone(&identity));
        self.store.put(key, Some(object));
        identity
    }

    /// Gives a custom kind a schema that came without a CustomResourceDefinition.
    pub fn define(&mut self, kind: &Kind, definition: Arc<Definition>) {
        self.store.set_schema(kind, definition);
    }

    /// A ghost with nothing but its name. Creating it in full would make the page fetch the checks of its kind.
    fn imply(&mut self, kind: (&str, &str), name: &str) {
        let Some(kind) = self.store.kinds.find(kind).cloned() else { return };
        if self.store.find(&kind, "", name).is_none() {
            let ghost = json!({"apiVersion": kind.api_version, "kind": kind.name, "metadata": {"name": name}});
            let key = self.store.reserve(Identity::new(&kind, "", name));
            self.store.put(key, Some(Object::new(ghost, Origin::Implied)));
        }
    }
}
