//! Security contexts, and what the host's namespaces and operating system allow.

use super::each_container;
use crate::server::validation::formats::names::{descending_path, sysctl_name};
use crate::server::validation::node::Node;
use std::collections::HashSet;

const MAX_PATH: usize = 4095;
const PROFILE_TYPES: [&str; 3] = ["Localhost", "RuntimeDefault", "Unconfined"];
/// In a security context, of a Pod or of a container.
const LINUX_ONLY: [&str; 16] = [
    "appArmorProfile",
    "seLinuxOptions",
    "seccompProfile",
    "fsGroup",
    "fsGroupChangePolicy",
    "sysctls",
    "capabilities",
    "readOnlyRootFilesystem",
    "privileged",
    "allowPrivilegeEscalation",
    "procMount",
    "runAsUser",
    "runAsGroup",
    "supplementalGroups",
    "supplementalGroupsPolicy",
    "seLinuxChangePolicy",
];

fn check_id(id: Node) {
    id.between(0, i32::MAX.into());
}

pub fn check_pod_security(spec: Node) {
    let context = spec.get("securityContext");
    for field in ["fsGroup", "runAsUser", "runAsGroup"] {
        check_id(context.get(field));
    }
    context.each("supplementalGroups", check_id);
    if spec.get("shareProcessNamespace").is_true() && spec.get("hostPID").is_true() {
        let field = spec.get("shareProcessNamespace").named("securityContext.shareProcessNamespace");
        field.invalid("ShareProcessNamespace and HostPID cannot both be enabled");
    }
    check_sysctls(context.get("sysctls"), spec);
    context.get("fsGroupChangePolicy").one_of(&["Always", "OnRootMismatch"]);
    check_profiles(context);
    context.get("supplementalGroupsPolicy").one_of(&["Merge", "Strict"]);
    context.get("seLinuxChangePolicy").one_of(&["Recursive"]);
}

fn check_sysctls(sysctls: Node, spec: Node) {
    let mut seen = HashSet::new();
    for sysctl in sysctls.items() {
        let Some(name) = sysctl.get("name").require() else { continue };
        name.conforms(sysctl_name);
        if sysctl_name(name.text()).is_empty() {
            name.unique(&mut seen);
        }
        if let Some(host) = sharing_with_host(&name.text().replace('/', "."))
            && spec.get(host).is_true()
        {
            name.invalid(&format!("may not be specified when '{host}' is true"));
        }
    }
}

/// The field of a Pod's spec that gives it the host's namespace for this sysctl.
fn sharing_with_host(sysctl: &str) -> Option<&'static str> {
    const OF_IPC: [&str; 10] =
        ["sem", "shm", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msg", "msgmax", "msgmnb", "msgmni"];
    if sysctl.starts_with("net.") {
        return Some("hostNetwork");
    }
    let is_of_ipc = sysctl.strip_prefix("kernel.").is_some_and(|name| OF_IPC.contains(&name));
    (is_of_ipc || sysctl.starts_with("fs.mqueue.")).then_some("hostIPC")
}

pub fn check_container_security(context: Node, spec: Node) {
    check_id(context.get("runAsUser"));
    check_id(context.get("runAsGroup"));
    let mount = context.get("procMount");
    mount.one_of(&["Default", "Unmasked"]);
    if mount.text() == "Unmasked" && *spec.get("hostUsers").value != false {
        mount.invalid("`hostUsers` must be false to use `Unmasked`");
    }
    check_profiles(context);
    if *context.get("allowPrivilegeEscalation").value == false {
        if context.get("privileged").is_true() {
            context.invalid("cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
        }
        if context.get("capabilities.add").items().any(|capability| capability.text() == "CAP_SYS_ADMIN") {
            context.invalid("cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN");
        }
    }
}

fn check_profiles(context: Node) {
    context.with("seccompProfile", |profile| {
        let file = profile.get("localhostProfile");
        check_profile_type(profile.get("type"), "seccompProfile");
        match (profile.text_at("type") == "Localhost", file.is_set()) {
            (true, false) => file.required("must be set when seccomp type is Localhost"),
            (true, true) => file.conforms(descending_path),
            (false, true) => file.invalid_as(profile.value.clone(), "can only be set when seccomp type is Localhost"),
            (false, false) => {}
        }
    });
    context.with("appArmorProfile", |profile| {
        let file = profile.get("localhostProfile");
        check_profile_type(profile.get("type"), "appArmorProfile");
        match profile.text_at("type") {
            "Localhost" if file.text().trim() != file.text() => file.invalid("must not be padded with whitespace"),
            "Localhost" if file.text().is_empty() => file.required("must be set when AppArmor type is Localhost"),
            "Localhost" if file.text().len() > MAX_PATH => file.too_long(MAX_PATH),
            "RuntimeDefault" | "Unconfined" if file.is_set() => {
                file.invalid("can only be set when AppArmor type is Localhost");
            }
            _ => {}
        }
    });
}

fn check_profile_type(kind: Node, profile: &str) {
    match kind.text() {
        "" => kind.required(&format!("type is required when {profile} is set")),
        _ => kind.one_of(&PROFILE_TYPES),
    }
}

pub fn check_host_users(spec: Node) {
    if *spec.get("hostUsers").value != false {
        return;
    }
    for (field, blamed) in [("hostNetwork", "hostNetwork"), ("hostPID", "HostPID"), ("hostIPC", "HostIPC")] {
        spec.get(field).named(blamed).forbid("when `hostUsers` is false");
    }
    each_container(spec, &mut |container| container.get("volumeDevices").forbid("when `hostUsers` is false"));
}

pub fn check_os(spec: Node) {
    let name = spec.get("os.name");
    let (fields, complaint) = match name.text() {
        _ if !name.is_set() => return,
        "" => return name.required(""),
        "linux" => (&["windowsOptions"][..], "windows options cannot be set for a linux pod"),
        "windows" => (&LINUX_ONLY[..], "cannot be set for a windows pod"),
        _ => return name.named("os").unsupported(&["linux", "windows"]),
    };
    let forbid_in = |owner: Node| {
        for field in fields {
            owner.get("securityContext").get(field).forbid(complaint);
        }
    };
    forbid_in(spec);
    if name.text() == "windows" {
        for field in ["hostUsers", "hostPID", "hostIPC", "shareProcessNamespace"] {
            spec.get(field).forbid(complaint);
        }
    }
    each_container(spec, &mut { forbid_in });
}
