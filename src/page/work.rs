//! Questions that can be answered off the main thread. A request and its reply cross as Borsh, which copies a large
//! text without looking at it.

use super::create::CreateReport;
use super::delete;
use super::patch::PatchReport;
use super::writers::WritersReport;
use crate::report::Problem;
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};
use std::marker::PhantomData;

/// Above this many bytes of input, an answer may take longer than a frame or two.
pub const LARGE_INPUT_BYTES: usize = 100_000;

/// One for each type of question. Of those that wait for the worker, the newest of each topic is answered.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub enum Topic {
    Patch,
    Create,
    Writers,
    Scene,
    Run,
    Form,
    Export,
}

/// Something to work out from a view's parameters.
pub trait Question: Clone + PartialEq + BorshSerialize + BorshDeserialize + 'static {
    const TOPIC: Topic;
    type Answer: BorshSerialize + BorshDeserialize + 'static;

    fn answer(&self, params: &Params) -> Result<Self::Answer, Problem>;
}

/// All that a view shows for its parameters.
pub trait Report: BorshSerialize + BorshDeserialize + 'static {
    const TOPIC: Topic;

    fn of(params: &Params) -> Self;

    /// Why the texts could not be read, if so. The view then keeps its last good report on show.
    fn unreadable(&self) -> Option<&Problem>;
}

impl<R: Report> Question for PhantomData<R> {
    const TOPIC: Topic = R::TOPIC;
    type Answer = R;

    fn answer(&self, params: &Params) -> Result<R, Problem> {
        Ok(R::of(params))
    }
}

pub fn request<Q: Question>(question: &Q, params: &Params) -> Vec<u8> {
    borsh::to_vec(&(Q::TOPIC, &params.0, question)).unwrap_or_default()
}

/// Nothing for a request from any other view. Those are kept apart, so that their engines can be loaded later.
pub fn reply_to_patch_view(request: &[u8]) -> Option<Vec<u8>> {
    matches!(topic_of(request)?, Topic::Patch).then(|| reply::<PhantomData<PatchReport>>(request))?
}

pub fn reply_to_other_views(request: &[u8]) -> Option<Vec<u8>> {
    match topic_of(request)? {
        Topic::Patch => None,
        Topic::Create => reply::<PhantomData<CreateReport>>(request),
        Topic::Writers => reply::<PhantomData<WritersReport>>(request),
        Topic::Scene => reply::<delete::Look>(request),
        Topic::Run => reply::<delete::Run>(request),
        Topic::Form => reply::<delete::BlankForm>(request),
        Topic::Export => reply::<delete::export::Exporting>(request),
    }
}

fn topic_of(mut request: &[u8]) -> Option<Topic> {
    Topic::deserialize(&mut request).ok()
}

fn reply<Q: Question>(request: &[u8]) -> Option<Vec<u8>> {
    let (_, params, question): (Topic, _, Q) = borsh::from_slice(request).ok()?;
    borsh::to_vec(&question.answer(&Params(params))).ok()
}
