//! What a new cluster holds before anybody has used it.

use crate::apiserver::names::fresh_uid;
use crate::apiserver::object::{Object, Origin};
use crate::apiserver::state::ApiServer;
use crate::schema::kinds::NODE;
use crate::value::edit::{each, literal, set};
use crate::value::{Value, items_of};

const OBJECTS: &str = include_str!("new_cluster.json");
const NODE_STATUS: &str = include_str!("node_status.json");

impl ApiServer {
    /// Adds what a new cluster has, to a server that was loaded from no objects.
    pub fn add_built_in_objects(&mut self) {
        for key in self.store.keys() {
            let Some(namespace) = self.store.get(key) else { continue };
            let built_in = Object { origin: Origin::BuiltIn, ..Object::clone(namespace) };
            self.store.put(key, Some(built_in));
        }
        for manifest in items_of(&literal(OBJECTS)) {
            self.add_built_in(manifest);
        }
    }

    /// Stores an object that every cluster has.
    pub fn add_built_in(&mut self, manifest: &Value) {
        let Some(identity) = self.store.identify(manifest, "default") else { return };
        let (mut created, _) = self.make(manifest.clone(), &identity, &fresh_uid(&self.store, &identity));
        if identity.kind.is(NODE) {
            self.bring_up(&mut created);
        }
        let key = self.store.reserve(identity);
        self.store.put(key, Some(Object::new(created, Origin::BuiltIn)));
    }

    fn bring_up(&self, node: &mut Value) {
        set(node, "spec.taints", Value::Null);
        set(node, "status", literal(NODE_STATUS));
        if !self.release().is_default() {
            set(node, "status.nodeInfo.kubeletVersion", format!("v{}.0", self.release().version));
        }
        each(node, "status.conditions[]", &mut |condition| {
            set(condition, "lastHeartbeatTime", self.now_text());
            set(condition, "lastTransitionTime", self.now_text());
        });
    }
}
