//! Counts the writes that the engines make, for a page that must not be held up by a long run of them.
//!
//! Unless somebody sets a limit, the count has no say in any answer.

use std::cell::Cell;

const WRITES_PER_REPORT: usize = 500;
/// So many commands of the shell take about as long as one write.
const COMMANDS_PER_WRITE: usize = 10;

thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
    static COMMANDS: Cell<usize> = const { Cell::new(0) };
    static LIMIT: Cell<usize> = const { Cell::new(usize::MAX) };
    static REPORT: Cell<Option<fn(usize)>> = const { Cell::new(None) };
}

pub fn spend() {
    let spent = SPENT.get().saturating_add(1);
    SPENT.set(spent);
    if let Some(report) = REPORT.get()
        && spent.is_multiple_of(WRITES_PER_REPORT)
    {
        report(spent);
    }
}

/// A loop of the shell can be long without a single write.
pub fn spend_on_command() {
    COMMANDS.set(COMMANDS.get().saturating_add(1));
}

/// Whether the answer will be thrown away, so that a loop may as well end.
pub fn is_given_up() -> bool {
    SPENT.get().saturating_add(COMMANDS.get() / COMMANDS_PER_WRITE) > LIMIT.get()
}

/// None if the work takes more writes than `limit`. It is then cut short, and nothing that it made may be kept.
#[cfg(any(feature = "ui", test))]
pub fn within<T>(limit: usize, work: impl FnOnce() -> T) -> Option<T> {
    SPENT.set(0);
    COMMANDS.set(0);
    LIMIT.set(limit);
    let result = work();
    let is_whole = !is_given_up();
    LIMIT.set(usize::MAX);
    is_whole.then_some(result)
}

/// Calls `report` with the number of writes so far, every few hundred.
#[cfg(feature = "ui")]
pub fn reporting<T>(report: fn(usize), work: impl FnOnce() -> T) -> T {
    SPENT.set(0);
    REPORT.set(Some(report));
    let result = work();
    REPORT.set(None);
    result
}
