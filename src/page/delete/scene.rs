//! All that the Delete view shows at one step, as plain data that is small however large the paste.

use super::cache;
use super::graph::{Marked, Picture};
use super::inspection::{Details, Inspection};
use super::timeline::Timeline;
use crate::apiserver::Warning;
use crate::cluster::Loaded;
use crate::page::work::Question;
use crate::report::{Advice, Problem};
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};

/// With more objects or steps than this, trying out the policies and the ways out takes longer than a frame or two.
const MANY_OBJECTS: usize = 300;
const MANY_STEPS: usize = 1000;

/// How the scenario is looked at, beyond what its link says.
#[derive(Clone, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Look {
    pub is_readonly: bool,
    /// The user has paused. Until then, details that are slow to work out stay [`Details::Pending`].
    pub is_at_rest: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Scene {
    pub paste: Paste,
    pub picture: Picture,
    pub timeline: Timeline,
    pub inspection: Option<Inspection>,
    pub files: Vec<String>,
}

/// What there is to say about the text.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Paste {
    pub notes: Vec<Advice>,
    pub remarks: Vec<Remark>,
}

/// A [`Warning`], with its object's id.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Remark {
    pub id: Option<String>,
    pub message: String,
    pub bites: bool,
}

impl Question for Look {
    type Answer = Scene;

    fn answer(&self, params: &Params) -> Result<Scene, Problem> {
        let (cached, current) = cache::cached(params)?;
        let is_slow = current.history.end().keys().len() > MANY_OBJECTS || current.history.last_step() > MANY_STEPS;
        let mut marked = Marked::default();
        let inspection = current.selected.map(|key| {
            let details = Details::of(&current, key, self.is_readonly, is_slow && !self.is_at_rest, &mut marked);
            Inspection::of(&current, &cached.graph, key, details)
        });
        let picture = Picture::of(&current, &cached.graph, &marked);
        let timeline = Timeline::of(&current, &cached.timeline);
        Ok(Scene { paste: Paste::of(&cached.loaded), picture, timeline, inspection, files: current.files() })
    }
}

impl Scene {
    pub fn has_pending_details(&self) -> bool {
        self.inspection.as_ref().is_some_and(|inspection| matches!(inspection.details, Details::Pending))
    }
}

impl Paste {
    fn of(loaded: &Loaded) -> Self {
        let remark = |Warning { key, message, bites }: &Warning| Remark {
            id: key.map(|key| loaded.cluster.store().identity(key).id.clone()),
            message: message.clone(),
            bites: *bites,
        };
        let remarks = loaded.warnings.iter().map(remark).collect();
        Self { notes: loaded.notes.clone(), remarks }
    }
}
