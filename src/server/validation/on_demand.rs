//! Code that the page's release build fetches only once an answer has had to do without it. Every other build has it
//! from the start.

use std::cell::Cell;

/// `T` holds the only pointers that lead to the code.
pub struct OnDemand<T> {
    code: Cell<Option<T>>,
    is_wanted: Cell<bool>,
}

impl<T: Copy> OnDemand<T> {
    /// Call it in a `const` block, so that a split build keeps no trace of `code`.
    pub const fn new(code: T) -> Self {
        Self { code: Cell::new(if cfg!(feature = "split") { None } else { Some(code) }), is_wanted: Cell::new(false) }
    }

    pub fn get(&self) -> Option<T> {
        self.is_wanted.set(self.code.get().is_none());
        self.code.get()
    }

    /// As [`Self::get`], for one who can do without the code.
    pub fn at_hand(&self) -> Option<T> {
        self.code.get()
    }

    /// Whether an answer has gone without the code since the last call.
    #[cfg(any(feature = "ui", test))]
    pub fn take_wanted(&self) -> bool {
        self.is_wanted.take()
    }

    pub fn install(&self, code: Option<T>) {
        self.code.set(code);
    }
}
