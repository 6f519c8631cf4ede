//! The release that a paste is from, as far as it shows.

use super::fields::gated_fields;
use crate::report::Advice;
use crate::schema::kinds::{NODE, is_kind};
use crate::schema::{Release, group_of, is_new_kind};
use crate::text::excerpt;
use crate::value::edit::text_at;
use crate::value::{Value, text_of};

pub struct Chosen {
    pub release: &'static Release,
    /// Why, if it was the objects that chose.
    pub note: Option<Advice>,
}

/// What one object shows.
struct Sign {
    release: &'static Release,
    /// The start of a sentence.
    reason: String,
}

/// The release that is named, or else the newest that an object shows, or else the default one.
pub fn choose(named: Option<&'static Release>, objects: &mut dyn Iterator<Item = &Value>) -> Chosen {
    if let Some(release) = named {
        return Chosen { release, note: None };
    }
    let mut newest: Option<Sign> = None;
    for sign in objects.flat_map(|object| [by_kubelet(object), by_field(object), by_kind(object)]).flatten() {
        if newest.as_ref().is_none_or(|newest| sign.release.is_newer_than(newest.release)) {
            newest = Some(sign);
        }
    }
    let Some(Sign { release, reason }) = newest.filter(|sign| !sign.release.is_default()) else {
        return Chosen { release: Release::default_release(), note: None };
    };
    let note =
        Advice::note("release-shown", format!("{reason}, so this is the answer of Kubernetes {}.", release.version));
    Chosen { release, note: Some(Advice { kubernetes: Some(release.version.into()), ..note }) }
}

/// No kubelet is newer than its API server.
fn by_kubelet(object: &Value) -> Option<Sign> {
    if !is_kind(object, NODE) {
        return None;
    }
    let version = text_at(object, "status.nodeInfo.kubeletVersion");
    let reason = format!("{} runs {}", label(object), excerpt(version));
    if let Ok(release) = Release::named(version) {
        return Some(Sign { release, reason });
    }
    let latest = Release::all().last()?;
    let is_later = minor_of(version)? > minor_of(latest.version)?;
    is_later.then(|| Sign { release: latest, reason: format!("{reason}, which is newer than kubedry") })
}

fn minor_of(version: &str) -> Option<u32> {
    version.split('.').nth(1)?.parse().ok()
}

/// A manifest may ask for any field, so only an object that has been stored counts.
fn by_field(object: &Value) -> Option<Sign> {
    if text_at(object, "metadata.resourceVersion").is_empty() {
        return None;
    }
    let mut found: Option<(&'static Release, &str)> = None;
    for field in gated_fields(object) {
        let release = Release::all().iter().find(|release| release.is_on(field.gate))?;
        if found.is_none_or(|(newest, _)| release.is_newer_than(newest)) {
            found = Some((release, field.path));
        }
    }
    let (release, path) = found?;
    // A custom kind may have the name of a built-in one.
    Release::default_release().kind_of(object)?;
    let reason = format!("{} has `{path}`, which is stored from {} on", label(object), release.version);
    Some(Sign { release, reason })
}

fn by_kind(object: &Value) -> Option<Sign> {
    let group = group_of(text_of(&object["apiVersion"]));
    let name = text_of(&object["kind"]);
    let serves = |release: &Release| release.kinds().iter().any(|kind| kind.is((group, name)));
    if !group.ends_with(".k8s.io") || serves(Release::default_release()) || !is_new_kind(name) {
        return None;
    }
    let release = Release::all().iter().find(|release| serves(release))?;
    Some(Sign { release, reason: format!("The kind {name} is served from {} on", release.version) })
}

fn label(object: &Value) -> String {
    format!("{} {}", text_of(&object["kind"]), excerpt(text_at(object, "metadata.name")))
}
