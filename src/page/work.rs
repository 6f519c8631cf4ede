//! Questions that can be answered off the main thread. A request and its reply cross as Borsh, which copies a large
//! text without looking at it.

use crate::report::Problem;
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};
use std::cell::Cell;
use std::marker::PhantomData;

/// Above this many bytes of input, an answer may take longer than a frame or two.
pub const LARGE_INPUT_BYTES: usize = 100_000;

/// Something to work out from a view's parameters. Its view lists it among its `QUESTIONS`, for the worker.
pub trait Question: Clone + PartialEq + BorshSerialize + BorshDeserialize + 'static {
    type Answer: BorshSerialize + BorshDeserialize + 'static;

    fn answer(&self, params: &Params) -> Result<Self::Answer, Problem>;

    /// Whether the answer is worth keeping on show while a later text cannot be read.
    fn is_good(_: &Self::Answer) -> bool {
        true
    }
}

/// All that a view shows for its parameters.
pub trait Report: BorshSerialize + BorshDeserialize + 'static {
    fn of(params: &Params) -> Self;

    /// Why the texts could not be read, if so. The view then keeps its last good report on show.
    fn unreadable(&self) -> Option<&Problem>;
}

impl<R: Report> Question for PhantomData<R> {
    type Answer = R;

    fn answer(&self, params: &Params) -> Result<R, Problem> {
        Ok(R::of(params))
    }

    fn is_good(report: &R) -> bool {
        report.unreadable().is_none()
    }
}

/// Tells one type of question from another. The page and its worker run the same wasm, so they agree on it.
pub fn topic<Q: Question>() -> &'static str {
    std::any::type_name::<Q>()
}

pub fn request<Q: Question>(question: &Q, params: &Params) -> Vec<u8> {
    borsh::to_vec(&(topic::<Q>(), &params.0, question)).unwrap_or_default()
}

/// Answers a request, unless that is for another type of question.
pub type Replier = fn(&[u8]) -> Option<Vec<u8>>;

pub fn reply<Q: Question>(request: &[u8]) -> Option<Vec<u8>> {
    let (params, mut rest) = opened(request, topic::<Q>())?;
    borsh::to_vec(&Q::deserialize(&mut rest).ok()?.answer(&params)).ok()
}

pub fn report<R: Report>(request: &[u8]) -> Option<Vec<u8>> {
    reply::<PhantomData<R>>(request)
}

fn opened<'a>(mut request: &'a [u8], topic: &str) -> Option<(Params, &'a [u8])> {
    if String::deserialize(&mut request).ok()? != topic {
        return None;
    }
    Some((Params(BorshDeserialize::deserialize(&mut request).ok()?), request))
}

thread_local! {
    static ENGINE_VERSION: Cell<u32> = const { Cell::new(0) };
}

/// Rises when more of the engine has been loaded. Whatever keeps an answer must then let go of it.
pub fn engine_version() -> u32 {
    ENGINE_VERSION.get()
}

pub fn engine_changed() {
    ENGINE_VERSION.set(engine_version() + 1);
}
