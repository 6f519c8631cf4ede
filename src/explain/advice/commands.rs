//! Advice on the objects that a command meets. Advice on its flags stays with kubectl.

use crate::apiserver::{ApiServer, Body, Identity, Request, Selectors};
use crate::explain::releases;
use crate::explain::words::shown;
use crate::patch::LAST_APPLIED;
use crate::report::Advice;
use crate::schema::kinds::{Kind, NAMESPACE};
use crate::schema::{Release, group_of};
use crate::server::{Cause, Reason, Status};
use crate::text::excerpt;
use crate::value::{Value, text_of};
use std::sync::Arc;

pub const KUSTOMIZE: &str = "Run `kustomize build`, and pipe what it prints into `apply -f -`.";

/// Why an object, or the Namespace that it needs, was not found.
pub fn absence(server: &ApiServer, identity: &Identity, status: &Status) -> Option<Advice> {
    if status.reason != Reason::NotFound {
        return None;
    }
    if identity.name.starts_with('<') && identity.name.ends_with('>') {
        let name = excerpt(&identity.name);
        let plural = &identity.kind.plural;
        let message = format!("`{name}` is a placeholder. Put in a name that `kubectl get {plural}` shows.");
        return Some(Advice::error("placeholder", message));
    }
    if !identity.kind.namespaced {
        return None;
    }
    let store = server.store();
    let namespace = excerpt(&identity.namespace);
    let is_stored = store.find(&identity.kind, &identity.namespace, &identity.name).is_some();
    let has_namespace = store.find_builtin(NAMESPACE, "", &identity.namespace).is_some();
    let blames_namespace = !has_namespace && status.details.kind == "namespaces";
    if is_stored {
        let message = "The Namespace was removed by force. Create it again to make its leftovers editable.";
        return blames_namespace.then(|| Advice::error("stranded", message));
    }
    // A write that lacks its Namespace was not looking for an object.
    let is_write = matches!(status.cause, Cause::NamespaceNotFound);
    if !is_write && let Some(key) = store.namesakes(identity).first() {
        let label = excerpt(&identity.label());
        let other = excerpt(&store.identity(*key).namespace);
        let message = format!("{label} is in the namespace `{other}`, not in `{namespace}`. Write `-n {other}`.");
        return Some(Advice::error("other-namespace", message));
    }
    let message = format!("The Namespace `{namespace}` is not among the objects. Add it to them, or create it first.");
    blames_namespace.then(|| Advice::error("namespace-missing", message))
}

pub fn counterpart(named: &Identity, counterpart: &Identity) -> Advice {
    let message = format!(
        "There is no {} here, since generated names differ from run to run. `{}` stands for it.",
        excerpt(&named.label()),
        excerpt(&counterpart.name)
    );
    Advice::note("generated-name", message)
}

/// Why no resource serves a manifest.
pub fn unknown_kind(server: &ApiServer, manifest: &Value) -> Option<Advice> {
    let group = group_of(text_of(&manifest["apiVersion"]));
    if group == "kustomize.config.k8s.io" {
        return Some(Advice::error("kustomization-applied", format!("This file is for kustomize. {KUSTOMIZE}")));
    }
    if let Some(advice) = releases::later_kind(server.release(), &|kind| kind.is((group, text_of(&manifest["kind"])))) {
        return Some(advice);
    }
    if server.release().is_builtin_group(group) {
        let message = not_served(server.release(), text_of(&manifest["kind"]), &manifest["apiVersion"]);
        return Some(Advice::error("not-served", message));
    }
    let kind = excerpt(text_of(&manifest["kind"]));
    let message = format!(
        "No CustomResourceDefinition among the objects serves this version of {kind}. If the real cluster has one, \
         add it to them. One in the same `apply` comes too late, so apply it first."
    );
    Some(Advice::error("kind-not-defined", message))
}

/// For a kind in one of Kubernetes' own groups.
pub(super) fn not_served(release: &Release, kind: &str, api_version: &Value) -> String {
    let served = release.kinds().iter().find(|other| other.is_served() && other.name.eq_ignore_ascii_case(kind));
    let instead = served.map(|other| format!(" It has {} in `{}`.", other.name, other.api_version));
    format!(
        "Kubernetes {} does not serve {} in {} by default.{}",
        release.version,
        excerpt(kind),
        shown(api_version),
        instead.unwrap_or_default()
    )
}

pub fn other_version(kind: &Kind, stored_version: &str) -> Advice {
    let message = format!(
        "kubectl would use `{}` for this {}. Without its CustomResourceDefinition kubedry cannot convert it, and \
         answers for `{}`, whose fields and rules may differ.",
        excerpt(&kind.api_version),
        excerpt(&kind.name),
        excerpt(stored_version)
    );
    Advice::warning("other-version", message)
}

/// What `kubectl delete all` leaves in a namespace, or in all. What has an owner goes or stays with that.
pub fn left_by_all(
    server: &ApiServer,
    covered: &[Arc<Kind>],
    namespace: Option<&str>,
    selectors: &Selectors,
) -> Option<Advice> {
    const GO_BY_THEMSELVES: [&str; 2] = ["Endpoints", "Event"];
    let mut left = Vec::new();
    for kind in server.discovery().kinds() {
        if !kind.namespaced || covered.contains(kind) || GO_BY_THEMSELVES.contains(&kind.name.as_str()) {
            continue;
        }
        let Ok(Body::List(list)) = server.dry_run(&Request::list(kind, namespace, selectors.clone())).result else {
            continue;
        };
        let count = list.items.iter().filter(|item| item.object.is_given() && item.object.owners.is_empty()).count();
        if count > 0 {
            left.push(format!("{} ({count})", kind.name));
        }
    }
    if left.is_empty() {
        return None;
    }
    let message = format!("`all` is only a few kinds, mostly workloads. It leaves these: {}.", left.join(", "));
    Some(Advice::warning("all-leaves-kinds", message))
}

pub fn new_kind() -> Advice {
    Advice::note(
        "new-kind",
        "A real garbage collector takes up to 30 seconds to notice a new kind. Here it knows at once.",
    )
}

pub fn recreated(identity: &Identity) -> Advice {
    let label = excerpt(&identity.label());
    let message = format!("`--force` deletes {label} and creates a new one. It has another uid, and no `status`.");
    Advice::warning("recreated", message)
}

pub fn unreadable_last_applied() -> Advice {
    let message = format!("The stored `{LAST_APPLIED}` annotation is not a JSON map. Remove it, and apply again.");
    Advice::error("last-applied-unreadable", message)
}

pub fn only_names_known() -> Advice {
    Advice::note("only-names-known", "Some of these are not in the paste. Only their names are known.")
}

/// `holder` is the kind that keeps a workload's revisions.
pub fn short_history(holder: &str) -> Advice {
    let message = format!("The history is the workload's {holder}s. Paste them too, if the cluster has older ones.");
    Advice::note("history-from-paste", message)
}
