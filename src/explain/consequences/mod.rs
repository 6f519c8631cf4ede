//! What a write does to other objects. It is judged once the controllers have followed it up, and only by what changed.

mod aftermath;
pub mod data;
mod schedules;
mod services;
mod used;

use crate::apiserver::load::ownership;
use crate::apiserver::{ApiServer, Object, Origin, Write};
use crate::cluster::Cluster;
use crate::controllers::KUBELET;
use crate::explain::attempt::Home;
use crate::report::{Advice, Caveat};
use crate::schema::kinds::{CRON_JOB, VOLUME};
use crate::server::validation::on_demand::OnDemand;
use crate::value::Value;
use aftermath::{MOST_FOR_ONE_RULE, Scene};
use std::sync::Arc;

pub use aftermath::Aftermath;

pub type OfPatch = fn(Home, &Value, &Value) -> Vec<Advice>;
pub const OF_PATCH: OfPatch = of_stored_patch;

thread_local! {
    pub static LOADED_CONSEQUENCES: OnDemand<OfPatch> = const { OnDemand::new(OF_PATCH) };
}

impl Aftermath {
    /// `cluster` is as the writes leave it.
    pub fn advice(&self, cluster: &Cluster) -> Vec<Advice> {
        self.advice_on(cluster.server(), cluster.runs(&KUBELET))
    }

    /// The same before any controller has acted, so a workload is judged by its template.
    pub fn foreseen_advice(&self, cluster: &Cluster) -> Vec<Advice> {
        self.advice_on(cluster.server(), false)
    }

    fn advice_on(&self, server: &ApiServer, has_workloads: bool) -> Vec<Advice> {
        let store = server.store();
        let scene = Scene { store, aftermath: self, has_workloads };
        let owners = self.own.iter().flat_map(|write| ownership::inspect_write(store, write));
        let lists = [
            services::advice(&scene),
            used::advice(&scene),
            owners.map(|warning| Advice::warning("owner-reference", warning.message)).collect(),
            self.own.iter().filter_map(|write| schedules::of_resumption(write, server.now())).collect(),
        ];
        lists.into_iter().flat_map(|list| list.into_iter().take(MOST_FOR_ONE_RULE)).collect()
    }
}

/// For a patch that is answered without controllers, and that makes `patched` of `document`.
pub fn of_patch(home: Home, document: &Value, patched: &Value) -> Result<Vec<Advice>, Caveat> {
    let store = home.server.store();
    let could_matter = [VOLUME, CRON_JOB].into_iter().any(|kind| home.identity.kind.is(kind))
        || document["metadata"]["ownerReferences"] != patched["metadata"]["ownerReferences"]
        || store.objects().any(|(_, other)| !other.is_ghost());
    if !could_matter {
        return Ok(Vec::new());
    }
    let not_loaded =
        || Caveat::Unchecked("what this does to other objects, since that code has not been loaded".into());
    LOADED_CONSEQUENCES.with(OnDemand::get).map(|advise| advise(home, document, patched)).ok_or_else(not_loaded)
}

fn of_stored_patch(home: Home, document: &Value, patched: &Value) -> Vec<Advice> {
    let server = home.server_with(patched.clone());
    let Some(key) = server.store().place(home.identity) else { return Vec::new() };
    let before = Some(Arc::new(Object::new(document.clone(), Origin::Given)));
    let write = Write { key, identity: home.identity.clone(), before, after: server.store().get(key).cloned() };
    let loss = data::lost_by_update(server.store(), &write).map(|sentence| Advice::warning("data-loss", sentence));
    loss.into_iter().chain(Aftermath::of([&write]).advice_on(&server, false)).collect()
}
