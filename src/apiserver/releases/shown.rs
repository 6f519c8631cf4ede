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
    /// What the objects show, if that is of interest.
    pub note: Option<Advice>,
}

/// What one object shows.
struct Sign {
    release: &'static Release,
    /// A later release would show the same.
    is_lower_bound: bool,
    /// The start of a sentence.
    reason: String,
}

/// The release that is named, or else the newest that an object shows, or else the default one.
pub fn choose(named: Option<&'static Release>, objects: &mut dyn Iterator<Item = &Value>) -> Chosen {
    let mut newest: Option<Sign> = None;
    for sign in objects.flat_map(|object| [by_kubelet(object), by_field(object), by_kind(object)]).flatten() {
        if newest.as_ref().is_none_or(|newest| sign.release.is_newer_than(newest.release)) {
            newest = Some(sign);
        }
    }
    let release = named.or(newest.as_ref().map(|sign| sign.release)).unwrap_or(Release::default_release());
    Chosen { release, note: newest.and_then(|sign| sign.note(release)) }
}

impl Sign {
    fn note(self, chosen: &Release) -> Option<Advice> {
        let is_chosen = self.release == chosen;
        if (is_chosen && chosen.is_default()) || (self.is_lower_bound && chosen.is_newer_than(self.release)) {
            return None;
        }
        let link = if is_chosen { "so" } else { "but" };
        let message = format!("{}, {link} this is the answer of Kubernetes {}.", self.reason, chosen.version);
        Some(Advice { kubernetes: Some(self.release.version.into()), ..Advice::note("release-shown", message) })
    }
}

/// No kubelet is newer than its API server.
fn by_kubelet(object: &Value) -> Option<Sign> {
    if !is_kind(object, NODE) {
        return None;
    }
    let version = text_at(object, "status.nodeInfo.kubeletVersion");
    let reason = format!("{} runs {}", label(object), excerpt(version));
    if let Ok(release) = Release::named(version) {
        return Some(Sign { release, is_lower_bound: false, reason });
    }
    let latest = Release::all().last()?;
    let is_later = minor_of(version)? > minor_of(latest.version)?;
    is_later.then(|| Sign {
        release: latest,
        is_lower_bound: true,
        reason: format!("{reason}, which is newer than kubedry"),
    })
}

fn minor_of(version: &str) -> Option<u32> {
    version.split('.').nth(1)?.parse().ok()
}

/// A manifest may ask for any field, so only an object that has been stored counts.
fn by_field(object: &Value) -> Option<Sign> {
    if text_at(object, "metadata.resourceVersion").is_empty() {
        return None;
    }
    let mut found: Option<(&'static Release, String)> = None;
    for (gate, path) in gated_fields(object) {
        let release = Release::all().iter().find(|release| release.is_on(gate))?;
        if found.as_ref().is_none_or(|(newest, _)| release.is_newer_than(newest)) {
            found = Some((release, path));
        }
    }
    let (release, path) = found?;
    // A custom kind may have the name of a built-in one.
    Release::default_release().kind_of(object)?;
    let reason = format!("{} has `{path}`, which is stored from {} on", label(object), release.version);
    Some(Sign { release, is_lower_bound: true, reason })
}

fn by_kind(object: &Value) -> Option<Sign> {
    let group = group_of(text_of(&object["apiVersion"]));
    let name = text_of(&object["kind"]);
    let serves = |release: &Release| release.kinds().iter().any(|kind| kind.is((group, name)));
    if !group.ends_with(".k8s.io") || serves(Release::default_release()) || !is_new_kind(name) {
        return None;
    }
    let release = Release::all().iter().find(|release| serves(release))?;
    Some(Sign {
        release,
        is_lower_bound: true,
        reason: format!("The kind {name} is served from {} on", release.version),
    })
}

fn label(object: &Value) -> String {
    format!("{} {}", text_of(&object["kind"]), excerpt(text_at(object, "metadata.name")))
}
