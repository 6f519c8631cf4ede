//! The Linux capabilities that a container adds and drops.

use super::check::{Pod, Violation, named, quoted, security, sorted};
use crate::value::{Value, items_of, text_of};

const DEFAULTS: &[&str] = &[
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "MKNOD",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
];

pub fn only_defaults(pod: &Pod) -> Option<Violation> {
    Some(Violation::new("non-default capabilities", adds_beyond(pod, DEFAULTS)?))
}

pub fn all_dropped(pod: &Pod) -> Option<Violation> {
    if pod.is_exempt_as_windows() {
        return None;
    }
    let drops_all = |container: &Value| items_of(security(container, "capabilities.drop")).contains(&"ALL".into());
    let keeping = pod.containers_where(|container| !drops_all(container));
    let mut details = Vec::new();
    if !keeping.is_empty() {
        details.push(format!(r#"{} must set securityContext.capabilities.drop=["ALL"]"#, named(&keeping)));
    }
    details.extend(adds_beyond(pod, &["NET_BIND_SERVICE"]));
    if details.is_empty() {
        return None;
    }
    let paths = keeping.iter().map(|container| container.path(&["securityContext", "capabilities", "drop"]));
    let mend = paths.map(|path| (path, vec!["ALL"].into())).collect();
    Some(Violation { reason: "unrestricted capabilities", detail: details.join("; "), mend })
}

fn adds_beyond(pod: &Pod, allowed: &[&str]) -> Option<String> {
    let containers = pod.containers_where(|container| !added_beyond(container, allowed).is_empty());
    if containers.is_empty() {
        return None;
    }
    let added = sorted(containers.iter().flat_map(|container| added_beyond(container.value, allowed)));
    Some(format!("{} must not include {} in securityContext.capabilities.add", named(&containers), quoted(&added)))
}

fn added_beyond<'a>(container: &'a Value, allowed: &[&str]) -> Vec<&'a str> {
    let added = items_of(security(container, "capabilities.add")).iter().map(text_of);
    added.filter(|name| !allowed.contains(name)).collect()
}
