//! Who a container runs as, and whether it may become more.

use super::check::{Pod, Violation, named, quoted, security, sorted};
use crate::value::{Path, Value, text_of};

pub fn unprivileged(pod: &Pod) -> Option<Violation> {
    forbid(pod, "privileged", "privileged", "securityContext.privileged=true", |value| *value == true)
}

pub fn no_host_process(pod: &Pod) -> Option<Violation> {
    let setting = "securityContext.windowsOptions.hostProcess=true";
    forbid(pod, "hostProcess", "windowsOptions.hostProcess", setting, |value| *value == true)
}

pub fn non_root_user(pod: &Pod) -> Option<Violation> {
    if pod.is_in_user_namespace() {
        return None;
    }
    forbid(pod, "runAsUser=0", "runAsUser", "runAsUser=0", |value| *value == 0)
}

pub fn runs_as_non_root(pod: &Pod) -> Option<Violation> {
    const REASON: &str = "runAsNonRoot != true";
    if pod.is_in_user_namespace() {
        return None;
    }
    let explicit = forbid(pod, REASON, "runAsNonRoot", "securityContext.runAsNonRoot=false", |value| *value == false);
    let lacking = pod.lacking("runAsNonRoot");
    if explicit.is_some() || lacking.is_empty() {
        return explicit;
    }
    Some(Violation {
        reason: REASON,
        detail: format!("pod or {} must set securityContext.runAsNonRoot=true", named(&lacking)),
        mend: vec![(Path::of(&["spec", "securityContext", "runAsNonRoot"]), true.into())],
    })
}

pub fn no_escalation(pod: &Pod) -> Option<Violation> {
    const FIELD: &str = "allowPrivilegeEscalation";
    let containers = pod.containers_where(|container| *security(container, FIELD) != false);
    if containers.is_empty() || pod.is_exempt_as_windows() {
        return None;
    }
    Some(Violation {
        reason: "allowPrivilegeEscalation != false",
        detail: format!("{} must set securityContext.{FIELD}=false", named(&containers)),
        mend: containers.iter().map(|container| (container.path(&["securityContext", FIELD]), false.into())).collect(),
    })
}

pub fn default_proc_mount_on_host(pod: &Pod) -> Option<Violation> {
    if pod.is_in_user_namespace() { None } else { default_proc_mount(pod) }
}

pub fn default_proc_mount(pod: &Pod) -> Option<Violation> {
    let setters = pod.setters("procMount", |value| value != "Default");
    if setters.values.is_empty() {
        return None;
    }
    let types = quoted(&sorted(setters.values.into_iter().map(text_of)));
    Some(Violation::new("procMount", format!("{} must not set securityContext.procMount to {types}", setters.phrase)))
}

fn forbid(
    pod: &Pod,
    reason: &'static str,
    field: &str,
    setting: &str,
    is_forbidden: fn(&Value) -> bool,
) -> Option<Violation> {
    let setters = pod.setters(field, is_forbidden);
    if setters.values.is_empty() {
        return None;
    }
    Some(Violation::new(reason, format!("{} must not set {setting}", setters.phrase)))
}
