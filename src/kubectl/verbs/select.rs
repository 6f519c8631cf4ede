//! From a command's kinds, names and selectors to stored objects.

use super::from_server;
use crate::cluster::simulation::Simulation;
use crate::cluster::store::Key;
use crate::kubectl::cluster::{Target, kubectl_error};
use crate::report::Problem;
use crate::schema::kinds::Kind;
use crate::server::verbs::delete::refusal;
use crate::value::go_quote;
use std::sync::Arc;

/// An object that a command names. It need not exist.
pub struct Selected {
    pub kind: Arc<Kind>,
    pub namespace: String,
    pub name: String,
    pub key: Option<Key>,
}

impl Selected {
    pub fn found(&self) -> Result<Key, Problem> {
        self.key.ok_or_else(|| not_found(&self.kind.resource(), &self.name))
    }

    /// `deployment.apps/web`
    pub fn slashed(&self) -> String {
        format!("{}/{}", self.kind.singular(), self.name)
    }
}

pub fn not_found(resource: &str, name: &str) -> Problem {
    from_server(refusal(404, format!("{resource} {} not found", go_quote(name))))
}

impl Simulation {
    pub(super) fn select(&self, target: &Target) -> Result<Vec<Selected>, Problem> {
        let namespace = target.namespace.as_ref().unwrap_or(&self.namespace);
        let (mut selected, mut word, mut kinds) = (Vec::new(), "", Vec::new());
        for named in &target.objects {
            if named.kind_word != word {
                (word, kinds) = (&named.kind_word, self.kinds_named(&named.kind_word)?);
            }
            for kind in &kinds {
                match &named.name {
                    Some(_) if target.all_namespaces && kind.namespaced => {
                        return Err(kubectl_error("a resource cannot be retrieved by name across all namespaces"));
                    }
                    Some(name) => selected.push(self.select_one(kind, namespace, name)),
                    None => selected.extend(self.list(kind, namespace, target)?),
                }
            }
        }
        Ok(selected)
    }

    pub(super) fn select_one(&self, kind: &Arc<Kind>, namespace: &str, name: &str) -> Selected {
        let key = self.store.find(kind, namespace, name).map(|(key, _)| key);
        let namespace = if kind.namespaced { namespace } else { "" };
        Selected { kind: kind.clone(), namespace: namespace.into(), name: name.into(), key }
    }

    pub(super) fn kinds_named(&self, word: &str) -> Result<Vec<Arc<Kind>>, Problem> {
        let kinds = self.store.kinds.named(word);
        if kinds.is_empty() || !kinds.iter().all(|kind| self.store.serves(kind)) {
            let name = go_quote(word.split('.').next().unwrap_or(word));
            return Err(kubectl_error(&format!("the server doesn't have a resource type {name}")));
        }
        Ok(kinds)
    }

    fn list(&self, kind: &Arc<Kind>, namespace: &str, target: &Target) -> Result<Vec<Selected>, Problem> {
        if let Some(field) = target.unknown_field(&kind.name) {
            return Err(from_server(refusal(400, format!("field label not supported: {field}"))));
        }
        let anywhere = target.all_namespaces || !kind.namespaced;
        let matches = self.store.objects().filter(|(key, object)| {
            let identity = self.store.identity(*key);
            identity.kind.qualified == kind.qualified
                && (anywhere || *identity.namespace == *namespace)
                && target.selects(&object.body)
        });
        let mut keys: Vec<_> = matches.map(|(key, _)| key).collect();
        self.store.sort_by_name(&mut keys);
        let identities = keys.into_iter().map(|key| self.store.identity(key));
        Ok(identities.map(|identity| self.select_one(kind, &identity.namespace, &identity.name)).collect())
    }
}
