//! Questions that can be answered off the main thread. A request and its reply cross as Borsh, which copies a large
//! text without looking at it.

use crate::controllers::effort;
use crate::report::Problem;
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

/// Above this many bytes of input, an answer may take longer than a frame or two.
pub const LARGE_INPUT_BYTES: usize = 100_000;
/// And above this many writes to a cluster, which a few bytes can ask for.
const MANY_WRITES: usize = 500;
/// The parameters that decide how many writes a scenario takes.
const SCENARIO: [&str; 3] = ["objects", "command", "workloads"];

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
    static TIMES_GIVEN_UP: Cell<u32> = const { Cell::new(0) };
    /// The scenario that last proved slow. Each step and click in it would find that out again.
    static SLOW: RefCell<Option<Params>> = const { RefCell::new(None) };
}

/// None if the work would hold up the page, because of its texts or of what they set off. It is then for the worker.
pub fn if_quick<T>(params: &Params, work: impl FnOnce() -> T) -> Option<T> {
    let is_scenario = SCENARIO.iter().any(|name| params.get(name).is_some());
    let is_known_to_be_slow =
        SLOW.with_borrow(|slow| slow.as_ref().is_some_and(|slow| slow.agrees_on(params, &SCENARIO)));
    if params.bytes() > LARGE_INPUT_BYTES || (is_scenario && is_known_to_be_slow) {
        return None;
    }
    let result = effort::within(MANY_WRITES, work);
    if result.is_none() {
        TIMES_GIVEN_UP.set(TIMES_GIVEN_UP.get() + 1);
        SLOW.set(Some(params.clone()));
    }
    result
}

/// Rises whenever a part of an answer that was kept may be wrong: the engine has changed, or work was cut short.
pub fn cache_version() -> u32 {
    engine_version() + TIMES_GIVEN_UP.get()
}

/// Rises when more of the engine has been loaded. Whatever keeps an answer must then let go of it.
pub fn engine_version() -> u32 {
    ENGINE_VERSION.get()
}

pub fn engine_changed() {
    ENGINE_VERSION.set(engine_version() + 1);
}
