//! The kernel's confinements: AppArmor, SELinux and seccomp.

use super::check::{Pod, Violation, counted, named, plural, quoted, sorted};
use crate::value::{Path, Value, entries_of, go_quote, text_of};

const APP_ARMOR_ANNOTATION: &str = "container.apparmor.security.beta.kubernetes.io/";
const SECCOMP_POD_ANNOTATION: &str = "seccomp.security.alpha.kubernetes.io/pod";
const SECCOMP_CONTAINER_ANNOTATION: &str = "container.seccomp.security.alpha.kubernetes.io/";
const SECCOMP: &str = "seccompProfile";

fn is_unconfined(profile: &Value) -> bool {
    !matches!(text_of(&profile["type"]), "RuntimeDefault" | "Localhost")
}

fn is_confining_annotation(value: &str) -> bool {
    value == "runtime/default" || value.starts_with("localhost/")
}

pub fn app_armor(pod: &Pod) -> Option<Violation> {
    let setters = pod.setters("appArmorProfile", is_unconfined);
    let mut annotations = Vec::new();
    for (key, value) in entries_of(pod.annotations) {
        let value = text_of(value);
        if key.starts_with(APP_ARMOR_ANNOTATION) && !value.is_empty() && !is_confining_annotation(value) {
            annotations.push(format!("{key}={}", go_quote(value)));
        }
    }
    let mut values = sorted(setters.values.iter().map(|profile| text_of(&profile["type"])));
    values.extend(sorted(annotations.iter().map(String::as_str)));
    let reason = match values.len() {
        0 => return None,
        1 => "forbidden AppArmor profile",
        _ => "forbidden AppArmor profiles",
    };
    let mut who = setters.phrase;
    if !annotations.is_empty() {
        if !who.is_empty() {
            who += " and ";
        }
        who += &plural("annotation", annotations.len());
    }
    Some(Violation::new(reason, format!("{who} must not set AppArmor profile type to {}", quoted(&values))))
}

pub fn se_linux(pod: &Pod) -> Option<Violation> {
    let is_allowed_type = |name: &str| match name {
        "" | "container_t" | "container_init_t" | "container_kvm_t" => true,
        "container_engine_t" => pod.minor >= 31,
        _ => false,
    };
    let sets = |options: &Value, field: &str| !text_of(&options[field]).is_empty();
    let setters = pod.setters("seLinuxOptions", |options| {
        !is_allowed_type(text_of(&options["type"])) || sets(options, "user") || sets(options, "role")
    });
    if setters.values.is_empty() {
        return None;
    }
    let mut types = sorted(setters.values.iter().map(|options| text_of(&options["type"])));
    types.retain(|name| !is_allowed_type(name));
    let mut faults = Vec::new();
    if !types.is_empty() {
        faults.push(counted("type", &types));
    }
    for field in ["user", "role"] {
        if setters.values.iter().any(|options| sets(options, field)) {
            faults.push(format!("{field} may not be set"));
        }
    }
    let detail = format!("{} set forbidden securityContext.seLinuxOptions: {}", setters.phrase, faults.join("; "));
    Some(Violation::new("seLinuxOptions", detail))
}

/// Before v1.19, a profile was an annotation.
pub fn seccomp_not_unconfined(pod: &Pod) -> Option<Violation> {
    if pod.minor < 19 {
        return seccomp_annotations(pod);
    }
    let setters = pod.setters(SECCOMP, is_unconfined);
    if setters.values.is_empty() {
        return None;
    }
    let types = quoted(&sorted(setters.values.iter().map(|profile| text_of(&profile["type"]))));
    Some(Violation::new(SECCOMP, format!("{} must not set securityContext.{SECCOMP}.type to {types}", setters.phrase)))
}

pub fn seccomp_is_set(pod: &Pod) -> Option<Violation> {
    if pod.is_exempt_as_windows() {
        return None;
    }
    let explicit = seccomp_not_unconfined(pod);
    let lacking = pod.lacking(SECCOMP);
    if explicit.is_some() || lacking.is_empty() {
        return explicit;
    }
    let containers = named(&lacking);
    Some(Violation {
        reason: SECCOMP,
        detail: format!(
            r#"pod or {containers} must set securityContext.{SECCOMP}.type to "RuntimeDefault" or "Localhost""#
        ),
        mend: vec![(Path::of(&["spec", "securityContext", SECCOMP, "type"]), "RuntimeDefault".into())],
    })
}

fn seccomp_annotations(pod: &Pod) -> Option<Violation> {
    let keys = pod.containers.iter().map(|container| format!("{SECCOMP_CONTAINER_ANNOTATION}{}", container.name()));
    let mut forbidden = Vec::new();
    for key in keys.chain([SECCOMP_POD_ANNOTATION.into()]) {
        if let Some(value) = pod.annotations[&key].as_str()
            && value != "docker/default"
            && !is_confining_annotation(value)
        {
            forbidden.push(format!("{key}={}", go_quote(value)));
        }
    }
    if forbidden.is_empty() {
        return None;
    }
    forbidden.sort();
    let detail = format!("forbidden {} {}", plural("annotation", forbidden.len()), forbidden.join(", "));
    Some(Violation::new(SECCOMP, detail))
}
