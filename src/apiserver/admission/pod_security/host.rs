//! What a Pod shares with its node: namespaces, ports, the addresses of probes, and the kernel's settings.

use super::check::{Pod, Violation, counted, named, plural, security, sorted, uses};
use crate::value::edit::get;
use crate::value::{Value, items_of, text_of};

const HANDLERS: [&str; 5] =
    ["livenessProbe", "readinessProbe", "startupProbe", "lifecycle.postStart", "lifecycle.preStop"];

/// Each with the first version that allows it.
const SAFE_SYSCTLS: [(&str, u64); 14] = [
    ("kernel.shm_rmid_forced", 0),
    ("net.ipv4.ip_local_port_range", 0),
    ("net.ipv4.tcp_syncookies", 0),
    ("net.ipv4.ping_group_range", 0),
    ("net.ipv4.ip_unprivileged_port_start", 0),
    ("net.ipv4.ip_local_reserved_ports", 27),
    ("net.ipv4.tcp_keepalive_time", 29),
    ("net.ipv4.tcp_fin_timeout", 29),
    ("net.ipv4.tcp_keepalive_intvl", 29),
    ("net.ipv4.tcp_keepalive_probes", 29),
    ("net.ipv4.tcp_rmem", 32),
    ("net.ipv4.tcp_wmem", 32),
    (TCP_SYSCTLS[0], 37),
    (TCP_SYSCTLS[1], 37),
];
pub const TCP_SYSCTLS: [&str; 2] = ["net.ipv4.tcp_slow_start_after_idle", "net.ipv4.tcp_notsent_lowat"];

pub fn namespaces(pod: &Pod) -> Option<Violation> {
    let shared = ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter(|field| pod.spec[field] == true);
    let shared: Vec<_> = shared.map(|field| format!("{field}=true")).collect();
    if shared.is_empty() { None } else { Some(Violation::new("host namespaces", shared.join(", "))) }
}

pub fn ports(pod: &Pod) -> Option<Violation> {
    let containers = pod.containers_where(|container| !host_ports(container).is_empty());
    if containers.is_empty() {
        return None;
    }
    let all: Vec<_> = containers.iter().flat_map(|container| host_ports(container.value)).collect();
    let ports = sorted(all.iter().map(String::as_str));
    let noun = plural("hostPort", ports.len());
    let detail = format!("{} {} {noun} {}", named(&containers), uses(containers.len()), ports.join(", "));
    Some(Violation::new("hostPort", detail))
}

fn host_ports(container: &Value) -> Vec<String> {
    let numbers = items_of(&container["ports"]).iter().filter_map(|port| port["hostPort"].as_i64());
    numbers.filter(|number| *number != 0).map(|number| number.to_string()).collect()
}

pub fn probes(pod: &Pod) -> Option<Violation> {
    const REASON: &str = "probe or lifecycle host";
    let containers = pod.containers_where(|container| !probed_hosts(container).is_empty());
    if containers.is_empty() {
        return None;
    }
    let names = sorted(containers.iter().map(|container| container.name()));
    let hosts = sorted(containers.iter().flat_map(|container| probed_hosts(container.value)));
    let detail = format!("{} {} {}", counted("container", &names), uses(names.len()), counted(REASON, &hosts));
    Some(Violation::new(REASON, detail))
}

fn probed_hosts(container: &Value) -> Vec<&str> {
    let handlers = HANDLERS.iter().map(|field| get(container, field));
    let hosts = handlers.flat_map(|handler| ["httpGet", "tcpSocket"].map(|action| text_of(&handler[action]["host"])));
    hosts.filter(|host| !host.is_empty()).collect()
}

pub fn sysctls(pod: &Pod) -> Option<Violation> {
    let is_safe = |name: &str| SAFE_SYSCTLS.iter().any(|(safe, since)| *safe == name && *since <= pod.minor);
    let names = items_of(security(pod.spec, "sysctls")).iter().map(|sysctl| text_of(&sysctl["name"]));
    let forbidden: Vec<_> = names.filter(|name| !is_safe(name)).collect();
    if forbidden.is_empty() { None } else { Some(Violation::new("forbidden sysctls", forbidden.join(", "))) }
}
