//! Which of a Node's Pods a drain removes, which it leaves, and which make it refuse.

use crate::apiserver::{Accepted, Identity, Request, Selectors, Verb};
use crate::kubectl::client::{Client, objects_of};
use crate::kubectl::stop::{Done, Stop};
use crate::report::Advice;
use crate::value::edit::all_at;

const MIRROR: &str = "kubernetes.io/config.mirror";
const OF_DAEMON_SET: &str = "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)";
const WITH_LOCAL_STORAGE: &str = "Pods with local storage (use --delete-emptydir-data to override)";
const UNMANAGED: &str = "cannot delete Pods that declare no controller (use --force to override)";

/// What each of the flags that kubectl then asks for will do.
const OVERRIDES: [(&str, &str); 3] = [
    (OF_DAEMON_SET, "`--ignore-daemonsets` leaves the Pods of DaemonSets running, which is harmless."),
    (WITH_LOCAL_STORAGE, "`--delete-emptydir-data` loses what the Pods have written to their `emptyDir` volumes."),
    (UNMANAGED, "`--force` deletes the Pods that have no controller, and nothing brings them back."),
];

pub struct Sorted {
    pub to_remove: Vec<Accepted>,
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
}

enum Treatment {
    /// With a warning, or without.
    Remove(Option<String>),
    Leave(Option<String>),
    Refuse(String),
}

/// Each remark, with the Pods that it is about.
#[derive(Default)]
struct Remarks(Vec<(String, Vec<String>)>);

impl Remarks {
    fn add(&mut self, remark: Option<String>, pod: &Identity) {
        let Some(remark) = remark else { return };
        let name = format!("{}/{}", pod.namespace, pod.name);
        match self.0.iter_mut().find(|(other, _)| *other == remark) {
            Some((_, pods)) => pods.push(name),
            None => self.0.push((remark, vec![name])),
        }
    }

    fn lines(&self, opening: &str) -> Vec<String> {
        self.0.iter().map(|(remark, pods)| format!("{opening}{remark}: {}", pods.join(", "))).collect()
    }
}

pub fn pods_on(client: &mut Client, node: &str) -> Done<Sorted> {
    let labels = client.arguments.get("pod-selector").unwrap_or_default().into();
    let selectors = Selectors { labels, fields: format!("spec.nodeName={node}") };
    let kind = client.kinds_named("pods")?.swap_remove(0);
    let list = client.exchange(&Request::list(&kind, None, selectors)).result;
    let pods = list.map_err(|_| Stop::usage("--pod-selector=<pod_selector> must be a valid label selector"))?;

    let mut to_remove = Vec::new();
    let mut warnings = Remarks::default();
    let mut errors = Remarks::default();
    for pod in objects_of(pods) {
        match treatment(client, &pod)? {
            Treatment::Refuse(why) => errors.add(Some(why), &pod.identity),
            Treatment::Leave(warning) => warnings.add(warning, &pod.identity),
            Treatment::Remove(warning) => {
                warnings.add(warning, &pod.identity);
                to_remove.push(pod);
            }
        }
    }
    let needed = OVERRIDES.iter().filter(|(error, _)| errors.0.iter().any(|(remark, _)| remark == error));
    let effects: Vec<&str> = needed.map(|(_, effect)| *effect).collect();
    if !effects.is_empty() {
        let message = format!("No Pod was evicted, but the Node stays cordoned. {}", effects.join(" "));
        client.reply.advise(Advice::error("drain-needs-flags", message));
    }
    Ok(Sorted { to_remove, warnings: warnings.lines(""), errors: errors.lines("cannot delete ") })
}

fn treatment(client: &mut Client, found: &Accepted) -> Done<Treatment> {
    let pod = &found.object;
    let is_mirror = !pod.annotations()[MIRROR].is_null();
    if pod.has_ended() && !is_mirror {
        return Ok(Treatment::Remove(None));
    }
    let is_forced = client.arguments.is_on("force");
    let mut warning = None;
    if let Some(owner) =
        pod.controller().filter(|owner| owner.kind() == "DaemonSet" && owner.api_version() == "apps/v1")
    {
        let kind = client.kinds_named("daemonsets")?.swap_remove(0);
        let daemon_set = Identity::new(&kind, &found.identity.namespace, owner.name());
        match client.exchange(&Request::new(daemon_set, Verb::Get)).result {
            Err(status) if is_forced => warning = Some(status.message),
            Err(status) => return Ok(Treatment::Refuse(status.message)),
            Ok(_) if !client.arguments.is_on("ignore-daemonsets") => {
                return Ok(Treatment::Refuse(OF_DAEMON_SET.into()));
            }
            Ok(_) => return Ok(Treatment::Leave(Some("ignoring DaemonSet-managed Pods".into()))),
        }
    }
    let has_local_storage = !all_at(&pod.body, "spec.volumes[].emptyDir").is_empty();
    Ok(match pod.controller() {
        _ if is_mirror => Treatment::Leave(None),
        _ if has_local_storage && !client.arguments.is_on("delete-emptydir-data") => {
            Treatment::Refuse(WITH_LOCAL_STORAGE.into())
        }
        None if is_forced => Treatment::Remove(Some("deleting Pods that declare no controller".into())),
        None => Treatment::Refuse(UNMANAGED.into()),
        Some(_) => Treatment::Remove(warning),
    })
}
