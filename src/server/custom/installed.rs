//! Whether the code for rules and patterns is here yet. Only the page's release build starts without it.

use super::engine::Engine;
use std::cell::Cell;

pub const NOT_LOADED: &str = "the code that runs rules and patterns has not been loaded";

thread_local! {
    static INSTALLED: Cell<Option<Engine>> = const { Cell::new(if cfg!(feature = "split") { None } else { Some(super::cel::ENGINE) }) };
    static IS_WANTED: Cell<bool> = const { Cell::new(false) };
}

pub fn engine() -> Option<Engine> {
    IS_WANTED.set(INSTALLED.get().is_none());
    INSTALLED.get()
}

/// Whether an answer has gone without the engine since the last call.
#[cfg(any(feature = "ui", test))]
pub fn take_wanted() -> bool {
    IS_WANTED.take()
}

#[cfg(any(feature = "ui", test))]
pub fn install(engine: Option<Engine>) {
    INSTALLED.set(engine);
}
