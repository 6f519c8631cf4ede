//! A StatefulSet's controller creates a Pod's claims first, so a refused claim keeps the Pod out too.

use super::workload::Workload;
use crate::apiserver::object::Identity;
use crate::apiserver::request::{Request, User, Verb};
use crate::apiserver::state::ApiServer;
use crate::schema::kinds::{CLAIM, LIMIT_RANGE, RESOURCE_QUOTA};
use crate::server::{Cause, Forecast};
use crate::value::edit::{clear, get, set, text_at};
use crate::value::{Path, items_of};

/// Each is created on a copy of the server, so that a quota adds them up.
const MAX_TRIED: usize = 100;

/// For the claims of the Pods that the write adds.
pub fn refused_claim(server: &ApiServer, workload: &Workload) -> Option<Forecast> {
    let Identity { name, namespace, .. } = workload.identity;
    let store = server.store();
    let templates = items_of(get(workload.object, "spec.volumeClaimTemplates"));
    let is_limited =
        [RESOURCE_QUOTA, LIMIT_RANGE].into_iter().any(|kind| store.all_in(kind, namespace).next().is_some());
    if templates.is_empty() || !is_limited {
        return None;
    }
    let kind = store.kinds.find(CLAIM)?;
    let start = get(workload.object, "spec.ordinals.start").as_i64().unwrap_or(0).clamp(0, i32::MAX.into());
    let running = workload.before().map_or(0, |before| before.running(server));
    let ordinals = start + running..start + workload.wanted(server);
    let wanted = ordinals.flat_map(|ordinal| templates.iter().map(move |template| (ordinal, template)));
    let mut server = server.clone();
    for (ordinal, template) in wanted.take(MAX_TRIED) {
        let claim_name = format!("{}-{name}-{ordinal}", text_at(template, "metadata.name"));
        if store.find(kind, namespace, &claim_name).is_some() {
            continue;
        }
        let mut claim = template.clone();
        set(&mut claim, "apiVersion", "v1");
        set(&mut claim, "kind", kind.name.as_str());
        clear(&mut claim, "status");
        let request = Request::new(Identity::new(kind, namespace, &claim_name), Verb::Create(claim));
        let response = server.request(&Request { user: User::Controller(workload.creator().1), ..request });
        if let Err(status) = response.result
            && let Cause::Refused(refusal) = status.cause
        {
            let message = format!(
                "{} is accepted, but Pod {name}-{ordinal} will not be created. Its claim {claim_name} will be refused {}.",
                workload.identity.label(),
                refusal.cause()
            );
            return Some(Forecast { is_refusal: true, message, path: Path::of(&["spec"]), ..Forecast::default() });
        }
    }
    None
}
