//! The release of Kubernetes that the page answers as.

use crate::schema::Release;
use crate::share::Params;

pub const PARAMETER: &str = "kubernetes";

/// None leaves the choice to the pasted objects.
pub fn named(params: &Params) -> Option<&'static Release> {
    Release::named(params.get(PARAMETER)?).ok()
}

pub fn of(params: &Params) -> &'static Release {
    named(params).unwrap_or(Release::default_release())
}

/// As a link has them: they name their release, so that it means the same to everyone.
pub fn pinned(params: Params) -> Params {
    if named(&params).is_some() { params } else { params.with(PARAMETER, Release::default_release().version) }
}

/// An example, or the same work in another view, keeps a later release that was on show.
pub fn carried_over(from: &Params, to: Params) -> Params {
    let release = of(from);
    if named(&to).is_some() || release.is_default() { to } else { to.with(PARAMETER, release.version) }
}

/// A person's choice and a paste may disagree. The later of the two holds.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// For the drafts of all views, from one visit to the next.
    pub preferred: Option<String>,
    /// What the texts last showed.
    shown: Option<String>,
    has_newer_texts: bool,
}

impl Choice {
    pub fn note_opening(&mut self) {
        self.shown = None;
        self.has_newer_texts = false;
    }

    pub fn note_new_texts(&mut self) {
        self.has_newer_texts = true;
    }

    pub fn note_choice(&mut self) {
        self.has_newer_texts = false;
    }

    /// Whether the release that the texts show takes the place of the one in `params`.
    pub fn follows(&mut self, shown: &str, params: &Params) -> bool {
        let is_news = self.shown.replace(shown.into()).as_deref() != Some(shown);
        named(params).is_none() || (is_news && self.has_newer_texts)
    }
}
