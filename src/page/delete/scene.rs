//! All that the Delete view shows at one step, as plain data that is small however large the paste.

use super::history::Told;
use super::inspection::{Details, Inspection};
use super::moment::{Moment, Standing};
use super::picture::Picture;
use super::played;
use super::why::Chain;
use crate::cluster::{Loaded, Warning};
use crate::page::work::Question;
use crate::report::{Advice, Problem};
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};

/// The list holds the page of the current step, and nothing else.
const STEPS_PER_PAGE: usize = 50;
/// With more objects or steps than this, trying out the policies and the ways out takes longer than a frame or two.
const MANY_OBJECTS: usize = 300;
const MANY_STEPS: usize = 1000;

/// How the scenario is looked at, beyond what its link says.
#[derive(Clone, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Look {
    /// Each group that was unfolded, by its [`Group::first`](super::inspection::Group::first).
    pub unfolded: Vec<usize>,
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
}

/// What there is to say about the text.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Paste {
    pub notes: Vec<Advice>,
    pub remarks: Vec<Remark>,
    pub has_missing_owners: bool,
}

/// A [`Warning`], with its object's id.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Remark {
    pub id: Option<String>,
    pub message: String,
    pub bites: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Timeline {
    pub step: usize,
    pub last_step: usize,
    /// The newest command up to this step.
    pub cause: Option<String>,
    pub summary: Vec<(Standing, usize)>,
    /// The step that `page` starts with.
    pub first: usize,
    pub page: Vec<Told>,
}

impl Question for Look {
    type Answer = Scene;

    fn answer(&self, params: &Params) -> Result<Scene, Problem> {
        let (loaded, moment, graph) = played::drawn(params, &self.unfolded)?;
        let is_slow = moment.history.end().keys().len() > MANY_OBJECTS || moment.history.last_step() > MANY_STEPS;
        let mut chain = Chain::default();
        let inspection = moment.selected.map(|key| {
            let details = Details::of(&moment, key, self.is_readonly, is_slow && !self.is_at_rest, &mut chain);
            Inspection::of(&moment, &graph, key, details)
        });
        let picture = Picture::of(&moment, &graph, &chain);
        Ok(Scene { paste: Paste::of(&loaded), picture, timeline: Timeline::of(&moment), inspection })
    }
}

impl Scene {
    pub fn has_pending_details(&self) -> bool {
        self.inspection.as_ref().is_some_and(|it| matches!(it.details, Details::Pending))
    }
}

impl Paste {
    fn of(loaded: &Loaded) -> Self {
        let remark = |Warning { key, message, bites }: &Warning| Remark {
            id: key.map(|key| loaded.simulation.store().identity(key).id.clone()),
            message: message.clone(),
            bites: *bites,
        };
        let remarks = loaded.warnings.iter().map(remark).collect();
        Self { notes: loaded.notes.clone(), remarks, has_missing_owners: loaded.has_missing_owners }
    }
}

impl Timeline {
    fn of(moment: &Moment) -> Self {
        let Moment { history, step, .. } = moment;
        let (first, last_step) = (step - step % STEPS_PER_PAGE, history.last_step());
        Self {
            step: *step,
            last_step,
            cause: history.commands(*step).next_back().map(|(command, _)| command.line.clone()),
            summary: moment.summary(),
            first,
            page: (first..=last_step).take(STEPS_PER_PAGE).map(|number| history.tell(number)).collect(),
        }
    }

    pub fn current(&self) -> Option<&Told> {
        self.page.get(self.step - self.first)
    }
}
