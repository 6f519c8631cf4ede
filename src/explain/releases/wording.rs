//! The note that says in which releases an answer is another.

use crate::report::{Advice, code, listing};
use crate::schema::kinds::Kind;
use crate::schema::{Gate, Release};
use crate::value::{Value, text_of};

#[derive(PartialEq)]
pub struct Contrast {
    /// What follows the name of the release that answers: "drops `x`".
    pub here: String,
    /// What follows "From 1.35", with its full stop: "it is kept."
    pub there: String,
}

type ContrastWith<'a> = &'a dyn Fn(&'static Release) -> Option<Contrast>;

/// One for each run of releases that differ from `own` in the same way. It leads to the nearest of them.
pub fn notes(own: &Release, contrast_with: ContrastWith) -> Vec<Advice> {
    let contrast = |other: &'static Release| if other == own { None } else { contrast_with(other) };
    let all: Vec<_> = Release::all().iter().map(|other| (other, contrast(other))).collect();
    let mut notes = Vec::new();
    for run in all.chunk_by(|(_, earlier), (_, later)| earlier == later) {
        let (Some((first, Some(Contrast { here, there }))), Some((last, _))) = (run.first(), run.last()) else {
            continue;
        };
        let when = if Release::all().last() == Some(*last) {
            format!("From {}", first.version)
        } else {
            format!("In {}", listing(&run.iter().map(|(release, _)| release.version.into()).collect::<Vec<_>>()))
        };
        let nearest = if first.is_newer_than(own) { first } else { last };
        let note = Advice::note("other-release", format!("{} {here}. {when} {there}", own.version));
        notes.push(Advice { kubernetes: Some(nearest.version.into()), ..note });
    }
    notes
}

/// For a kind that `own` does not serve, if a later release does.
pub fn later_kind(own: &Release, is_meant: &dyn Fn(&Kind) -> bool) -> Option<Advice> {
    let served_by = |release: &Release| release.kinds().iter().find(|kind| is_meant(kind)).cloned();
    if served_by(own).is_some() {
        return None;
    }
    let contrast_with = |other: &'static Release| {
        let kind = served_by(other)?;
        let there = format!("it is built in, as {}.", code(&kind.api_version));
        Some(Contrast { here: format!("does not serve {}", kind.name), there })
    };
    notes(own, &contrast_with).pop()
}

/// For an object of a kind that `own` serves, and earlier releases do not.
pub fn new_kind(own: &Release, object: &Value) -> Option<Advice> {
    let contrast_with = |other: &'static Release| {
        let here = format!("serves {}", text_of(&object["kind"]));
        other.kind_of(object).is_none().then(|| Contrast { here, there: "it is not served.".into() })
    };
    notes(own, &contrast_with).pop()
}

pub fn kyaml(own: &Release) -> Option<Advice> {
    let contrast_with = |other: &'static Release| {
        let here = "prints KYAML only with `KUBECTL_KYAML=true`, which kubedry does not read".into();
        other.is_on(Gate::KubectlKyaml).then(|| Contrast { here, there: "`-o kyaml` needs no variable.".into() })
    };
    notes(own, &contrast_with).pop()
}
