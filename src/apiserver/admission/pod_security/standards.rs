//! Which checks make up each level, in the order in which the server reports them.

use super::check::{Pod, Violation};
use super::labels::{Level, Standard};
use super::{capabilities, host, privileges, profiles, volumes};
use crate::schema::{Gate, Release};
use crate::value::edit::all_at;
use crate::value::{Value, text_of};

struct Check {
    level: Level,
    /// The first minor version that has it.
    since: u64,
    /// From this version on, the restricted level has a stricter check in its place.
    replaced_since: Option<u64>,
    run: fn(&Pod) -> Option<Violation>,
}

const fn baseline(run: fn(&Pod) -> Option<Violation>) -> Check {
    Check { level: Level::Baseline, since: 0, replaced_since: None, run }
}

const fn restricted(run: fn(&Pod) -> Option<Violation>) -> Check {
    Check { level: Level::Restricted, ..baseline(run) }
}

const CHECKS: &[Check] = &[
    baseline(profiles::app_armor),
    Check { replaced_since: Some(22), ..baseline(capabilities::only_defaults) },
    baseline(host::namespaces),
    Check { replaced_since: Some(0), ..baseline(volumes::no_host_path) },
    baseline(host::ports),
    Check { since: 34, ..baseline(host::probes) },
    baseline(privileges::unprivileged),
    Check { replaced_since: Some(35), ..baseline(privileges::default_proc_mount_on_host) },
    baseline(profiles::se_linux),
    Check { replaced_since: Some(19), ..baseline(profiles::seccomp_not_unconfined) },
    baseline(host::sysctls),
    baseline(privileges::no_host_process),
    Check { since: 8, ..restricted(privileges::no_escalation) },
    Check { since: 22, ..restricted(capabilities::all_dropped) },
    Check { since: 35, ..restricted(privileges::default_proc_mount) },
    restricted(volumes::allowed_types),
    restricted(privileges::runs_as_non_root),
    Check { since: 23, ..restricted(privileges::non_root_user) },
    Check { since: 19, ..restricted(profiles::seccomp_is_set) },
];

/// A version that the release does not know yet is its latest.
pub fn violations(release: &Release, standard: Standard, template: &Value) -> Vec<Violation> {
    let latest = release.version.trim_start_matches("1.").parse().unwrap_or(u64::MAX);
    let minor = standard.minor.unwrap_or(latest).min(latest);
    let applies = |check: &&Check| {
        let is_replaced =
            standard.level == Level::Restricted && check.replaced_since.is_some_and(|since| since <= minor);
        check.level <= standard.level && check.since <= minor && !is_replaced
    };
    let pod = Pod::new(template, minor);
    CHECKS.iter().filter(applies).filter_map(|check| (check.run)(&pod)).collect()
}

/// The standards have versions of their own, so no check asks a gate. These are the changes that bear on a Pod spec.
pub fn gates_at_stake(spec: &Value) -> Vec<Gate> {
    let mut gates = Vec::new();
    if spec["hostUsers"] == false {
        gates.push(Gate::UserNamespacesPodSecurityStandards);
    }
    if all_at(spec, "securityContext.sysctls[].name").iter().any(|name| host::TCP_SYSCTLS.contains(&text_of(name))) {
        gates.push(Gate::SafeTcpSysctls);
    }
    gates
}
