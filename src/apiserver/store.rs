//! The objects of a cluster, with the indexes that keep every look-up independent of their number.

use super::object::{Identity, Object, address};
use super::tags::{Tag, claim_tag, tags_of};
use crate::schema::kinds::{DEFINITION, Kind, Kinds, NAMESPACE};
use crate::schema::versions::is_established;
use crate::schema::{Definition, Release, version_of};
use crate::server::verbs::delete::DeleteStrategy;
use crate::value::{Value, items_of, text_of};
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

/// The place of one name in the store that gave it out, and in that store's later states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(usize);

impl Key {
    pub fn index(self) -> usize {
        self.0
    }
}

/// One change of storage. Without `before` it is a creation; without `after`, a removal.
#[derive(Clone, Debug)]
pub struct Write {
    pub key: Key,
    pub identity: Arc<Identity>,
    pub before: Option<Arc<Object>>,
    pub after: Option<Arc<Object>>,
}

impl Write {
    pub fn changes_nothing(&self) -> bool {
        matches!((&self.before, &self.after), (Some(before), Some(after)) if Arc::ptr_eq(before, after))
    }
}

/// Each version of a CustomResourceDefinition, with its schema once that has been read.
type Schemas = Arc<[(String, OnceLock<Option<Arc<Definition>>>)]>;

#[derive(Clone, Debug)]
struct Slot {
    identity: Arc<Identity>,
    object: Option<Arc<Object>>,
    /// Of the last object that the server created here.
    last_made_uid: Option<Arc<str>>,
    was_changed: bool,
}

/// What the API server cannot do with a stored object, because what holds it was removed by force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stranded {
    /// It can be read and deleted, but not updated.
    NamespaceGone,
    /// It cannot be reached at all.
    DefinitionGone,
}

/// A copy shares its objects and, until either adds a name, its tables of names.
#[derive(Clone, Debug)]
pub struct Store {
    pub(super) release: &'static Release,
    pub kinds: Kinds,
    pub(crate) is_complete: bool,
    slots: Vec<Slot>,
    /// How many slots hold an object.
    len: usize,
    by_address: Arc<HashMap<String, usize>>,
    /// Every uid that was ever stored.
    by_uid: Arc<HashMap<String, usize>>,
    /// By qualified kind.
    by_kind: Arc<HashMap<String, Vec<Key>>>,
    tags: BTreeSet<(Tag, Key)>,
    schemas: HashMap<Key, Schemas>,
    /// Those that came without a CustomResourceDefinition, by qualified kind.
    bare_schemas: HashMap<String, Arc<Definition>>,
    /// What is used of each ResourceQuota that a request has borne on. Its status may lag behind.
    pub(super) quota_usage: HashMap<Key, Value>,
}

impl Store {
    pub fn new(release: &'static Release) -> Self {
        Self {
            release,
            kinds: release.served_kinds(),
            is_complete: false,
            slots: Vec::new(),
            len: 0,
            by_address: Arc::default(),
            by_uid: Arc::default(),
            by_kind: Arc::default(),
            tags: BTreeSet::new(),
            schemas: HashMap::new(),
            bare_schemas: HashMap::new(),
            quota_usage: HashMap::new(),
        }
    }

    pub fn release(&self) -> &'static Release {
        self.release
    }

    /// Whether this is all that the cluster holds. Otherwise, what it does not show is taken to exist.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How many objects are stored now.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Every name that was ever stored, oldest first.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = Key> + use<> {
        (0..self.slots.len()).map(Key)
    }

    pub fn objects(&self) -> impl Iterator<Item = (Key, &Arc<Object>)> {
        self.keys().filter_map(|key| Some((key, self.get(key)?)))
    }

    pub fn get(&self, key: Key) -> Option<&Arc<Object>> {
        self.slots.get(key.0)?.object.as_ref()
    }

    pub fn identity(&self, key: Key) -> &Arc<Identity> {
        &self.slots[key.0].identity
    }

    pub fn label(&self, key: Key) -> String {
        self.identity(key).label()
    }

    /// The place of a name, even if its object is gone.
    pub fn place(&self, identity: &Identity) -> Option<Key> {
        self.by_address.get(&identity.address()).copied().map(Key)
    }

    pub fn find(&self, kind: &Arc<Kind>, namespace: &str, name: &str) -> Option<(Key, &Arc<Object>)> {
        let key = Key(*self.by_address.get(&address(kind, namespace, name))?);
        Some((key, self.get(key)?))
    }

    pub fn place_of_builtin(&self, kind: (&str, &str), namespace: &str, name: &str) -> Option<Key> {
        self.by_address.get(&address(self.kinds.find(kind)?, namespace, name)).copied().map(Key)
    }

    /// Every name of a kind that was ever stored.
    pub fn keys_of(&self, kind: &Kind) -> &[Key] {
        self.by_kind.get(&kind.qualified).map_or(&[], Vec::as_slice)
    }

    pub fn all_of(&self, kind: (&str, &str)) -> impl Iterator<Item = (Key, &Arc<Object>)> + use<'_> {
        let keys = self.kinds.find(kind).map_or(&[][..], |kind| self.keys_of(kind));
        keys.iter().filter_map(|key| Some((*key, self.get(*key)?)))
    }

    /// The objects of a kind in one namespace.
    pub fn all_in(&self, kind: (&str, &str), namespace: &str) -> impl Iterator<Item = (Key, &Arc<Object>)> {
        self.all_of(kind).filter(move |(key, _)| *self.identity(*key).namespace == *namespace)
    }

    /// The schema of a custom resource, if its definition was given.
    pub fn definition(&self, kind: &Kind, api_version: &str) -> Option<Arc<Definition>> {
        if let Some(schema) = self.bare_schemas.get(&kind.qualified) {
            return Some(schema.clone());
        }
        let (key, crd) = self.definition_of(kind).filter(|(_, crd)| !crd.is_ghost())?;
        let (_, schema) = self.schemas.get(&key)?.iter().find(|(name, _)| name == version_of(api_version))?;
        schema.get_or_init(|| Definition::read(&crd.body, api_version).ok().map(Arc::new)).clone()
    }

    /// Whether a Service other than `own` has this cluster IP or node port.
    pub fn is_allocated(&self, address_or_port: &str, own: &Identity) -> bool {
        self.tagged(Tag::Allocated(address_or_port.into())).any(|(key, _)| self.identity(key).id != own.id)
    }

    pub fn find_builtin(&self, kind: (&str, &str), namespace: &str, name: &str) -> Option<(Key, &Arc<Object>)> {
        self.find(self.kinds.find(kind)?, namespace, name)
    }

    /// The place where an object with this uid is or was stored.
    pub fn place_of_uid(&self, uid: &str) -> Option<Key> {
        self.by_uid.get(uid).copied().map(Key)
    }

    pub fn find_uid(&self, uid: &str) -> Option<(Key, &Arc<Object>)> {
        let key = self.place_of_uid(uid)?;
        self.get(key).filter(|object| *object.uid == *uid).map(|object| (key, object))
    }

    pub fn dependents(&self, owner: &Object) -> impl Iterator<Item = (Key, &Arc<Object>)> + use<'_> {
        self.tagged(Tag::Owner(owner.uid.clone()))
    }

    /// What a Namespace holds, or a CustomResourceDefinition's instances. Nothing for other kinds.
    pub fn contents(&self, key: Key) -> impl Iterator<Item = (Key, &Arc<Object>)> {
        let Identity { strategy, name, .. } = &**self.identity(key);
        let tag = match strategy {
            DeleteStrategy::Namespace => Some(Tag::Namespace(name.as_str().into())),
            DeleteStrategy::Definition => Some(Tag::Definition(name.as_str().into())),
            _ => None,
        };
        tag.into_iter().flat_map(|tag| self.tagged(tag)).filter(|(key, _)| self.serves(&self.identity(*key).kind))
    }

    pub fn pods_naming(&self, claim: Key) -> impl Iterator<Item = (Key, &Arc<Object>)> {
        let identity = self.identity(claim);
        self.tagged(claim_tag(&identity.namespace, &identity.name))
    }

    fn tagged(&self, tag: Tag) -> impl Iterator<Item = (Key, &Arc<Object>)> {
        let range = self.tags.range((tag.clone(), Key(0))..=(tag, Key(usize::MAX)));
        range.filter_map(|(_, key)| Some((*key, self.get(*key)?)))
    }

    pub fn namespace_of(&self, key: Key) -> Option<(Key, &Arc<Object>)> {
        self.find_builtin(NAMESPACE, "", &self.identity(key).namespace)
    }

    pub fn definition_of(&self, kind: &Kind) -> Option<(Key, &Arc<Object>)> {
        self.find_builtin(DEFINITION, "", kind.definition.as_ref()?)
    }

    pub fn serves(&self, kind: &Kind) -> bool {
        kind.definition.is_none() || self.definition_of(kind).is_some()
    }

    pub fn stranded(&self, key: Key) -> Option<Stranded> {
        let kind = &self.identity(key).kind;
        if !self.serves(kind) {
            return Some(Stranded::DefinitionGone);
        }
        (kind.namespaced && self.namespace_of(key).is_none()).then_some(Stranded::NamespaceGone)
    }

    pub fn sort_by_name(&self, keys: &mut [Key]) {
        keys.sort_unstable_by(|a, b| self.identity(*a).id.cmp(&self.identity(*b).id));
    }

    pub(super) fn last_made_uid(&self, identity: &Identity) -> Option<&str> {
        self.slots[self.place(identity)?.0].last_made_uid.as_deref()
    }

    /// As opposed to pasted, or taken to exist.
    pub fn was_created_by_request(&self, key: Key) -> bool {
        self.slots[key.0].last_made_uid.is_some()
    }

    /// Whether a request has written to this name since the paste was loaded.
    pub fn was_changed(&self, key: Key) -> bool {
        self.slots[key.0].was_changed
    }

    pub(super) fn note_change(&mut self, key: Key) {
        self.slots[key.0].was_changed = true;
    }

    pub(super) fn note_made_uid(&mut self, key: Key) {
        self.slots[key.0].last_made_uid = self.get(key).map(|object| object.uid.clone());
    }

    /// A definition that is not established cannot take a kind from another.
    pub(super) fn learn_kind(&mut self, crd: &Value) {
        let kind = Kind::defined_by(crd);
        let holder = self.kinds.find((kind.group(), &kind.name)).filter(|known| known.definition != kind.definition);
        let is_taken = holder.and_then(|known| self.definition_of(known)).is_some_and(|(_, other)| !other.is_ghost());
        if !is_taken || is_established(crd) {
            self.kinds.define(kind);
        }
    }

    pub(super) fn set_schema(&mut self, kind: &Kind, schema: Arc<Definition>) {
        self.bare_schemas.insert(kind.qualified.clone(), schema);
    }

    /// The place for a name, made if it is new.
    pub(crate) fn reserve(&mut self, mut identity: Identity) -> Key {
        if let Some(key) = self.place(&identity) {
            return key;
        }
        // The place is that of all versions.
        if identity.kind.versions.len() > 1
            && let Some(preferred) = self.kinds.find((identity.kind.group(), &identity.kind.name))
        {
            identity.kind = preferred.clone();
        }
        let key = Key(self.slots.len());
        Arc::make_mut(&mut self.by_address).insert(identity.address(), key.0);
        Arc::make_mut(&mut self.by_kind).entry(identity.kind.qualified.clone()).or_default().push(key);
        self.slots.push(Slot { identity: Arc::new(identity), object: None, last_made_uid: None, was_changed: false });
        key
    }

    /// Stores an object, or removes it, past all rules. Only loading a paste does so without a request.
    pub(crate) fn put(&mut self, key: Key, mut object: Option<Object>) -> Write {
        if let Some(object) = &mut object
            && object.stored_as.is_none()
        {
            object.stored_as = self.only_stored_version(&self.identity(key).kind);
        }
        let after = object.map(Arc::new);
        let before = std::mem::replace(&mut self.slots[key.0].object, after.clone());
        let write = Write { key, identity: self.identity(key).clone(), before, after };
        match (&write.before, &write.after) {
            (None, Some(created)) => {
                self.len += 1;
                Arc::make_mut(&mut self.by_uid).insert(created.uid.to_string(), key.0);
            }
            (Some(_), None) => self.len -= 1,
            (Some(old), Some(new)) if Arc::ptr_eq(&old.body, &new.body) && Arc::ptr_eq(&old.owners, &new.owners) => {
                return write;
            }
            _ => {}
        }
        self.update_indexes(&write);
        write
    }

    fn only_stored_version(&self, kind: &Kind) -> Option<Arc<str>> {
        let (_, crd) = self.definition_of(kind)?;
        let [only] = items_of(&crd.body["status"]["storedVersions"]) else { return None };
        Some(format!("{}/{}", kind.group(), text_of(only)).into())
    }

    fn update_indexes(&mut self, write: &Write) {
        if let Some(old) = &write.before {
            for tag in tags_of(&write.identity, old) {
                self.tags.remove(&(tag, write.key));
            }
        }
        let Some(new) = &write.after else { return };
        self.tags.extend(tags_of(&write.identity, new).into_iter().map(|tag| (tag, write.key)));
        if write.identity.kind.is(DEFINITION) {
            let versions = items_of(&new.body["spec"]["versions"]).iter();
            let unread = versions.map(|version| (text_of(&version["name"]).into(), OnceLock::new()));
            self.schemas.insert(write.key, unread.collect());
        }
    }

    /// The record of a request that left the object as it is.
    pub(crate) fn leave(&self, key: Key) -> Write {
        let object = self.get(key).cloned();
        Write { key, identity: self.identity(key).clone(), before: object.clone(), after: object }
    }
}
