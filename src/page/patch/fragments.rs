//! A document without a `kind`, patched as if it had one.

use crate::schema::{self, Release, Shape};
use crate::value::{Path, Value, entries_of, items_of, sort_by};

/// Parts of a Pod that people paste by themselves, and where each is in a Deployment.
const PARTS: [(&str, &[&str]); 2] =
    [("PodSpec", &["spec", "template", "spec"]), ("Container", &["spec", "template", "spec", "containers"])];

/// The values of `kind`, likeliest first.
pub fn kind_choices() -> Vec<String> {
    let common = ["Deployment", "Pod", "Service", "StatefulSet", "DaemonSet", "Job", "CronJob", "ConfigMap", "Secret"];
    let served = Release::default_release().kinds().iter().filter(|kind| kind.is_served());
    let mut others: Vec<_> = served.map(|kind| kind.name.as_str()).collect();
    others.retain(|kind| !common.contains(kind));
    sort_by(&mut others, Ord::cmp);
    others.dedup();
    common.into_iter().chain(PARTS.map(|(name, _)| name)).chain(others).map(String::from).collect()
}

pub(super) fn shape_named(kind: &str) -> Option<Shape<'static>> {
    let root = |name: &str| Some(Release::default_release().kinds().iter().find(|kind| kind.name == name)?.shape());
    let Some((_, path)) = PARTS.iter().find(|(name, _)| *name == kind) else { return root(kind) };
    let shape = root("Deployment")?.at(&Path::of(path)).shape;
    Some(if shape.is_list() { shape.item() } else { shape })
}

/// The first kind that has every field of the fragment.
pub(super) fn guess_kind(fragment: &Value) -> Option<String> {
    entries_of(fragment).next()?;
    let is_meant = |kind: &String| fragment["kind"].as_str().is_none_or(|named| named == kind);
    kind_choices()
        .into_iter()
        .filter(is_meant)
        .find(|kind| shape_named(kind).is_some_and(|shape| fits(fragment, shape)))
}

fn fits(value: &Value, shape: Shape) -> bool {
    let is_free_form = matches!(shape, Shape::Builtin(schema::Type::Any));
    is_free_form
        || entries_of(value).all(|(name, inner)| shape.member(name).is_some_and(|member| fits(inner, member.shape)))
            && items_of(value).iter().all(|item| fits(item, shape.item()))
}
