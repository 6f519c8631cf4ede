//! A limit on the work of rules. `compile` wraps the operands and loops of a rule in the functions here.

use super::results::{Evaluated, cannot_run, items_of, text_of};
use cel::ExecutionError;
use cel::common::types::{CelBytes, CelInt, CelList, CelMap, CelOptional};
use cel::common::value::{CowVal, Val};
use std::cell::Cell;

/// In units of about one step of an expression, as the server's limit is.
const PER_RULE: usize = 1_000_000;
pub const BYTES_PER_UNIT: usize = 16;

thread_local! {
    /// `None` once the limit is passed. The library's functions are plain pointers, which cannot carry it.
    static REMAINING: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs one rule or pattern, and takes what it used from the object's `budget`.
pub fn within<T>(budget: &Cell<usize>, work: impl FnOnce() -> T) -> T {
    let allowed = budget.get().min(PER_RULE);
    REMAINING.set(Some(allowed));
    let result = work();
    budget.set(budget.get() - (allowed - REMAINING.get().unwrap_or(0)));
    result
}

pub fn charge(units: usize) -> Result<(), ExecutionError> {
    REMAINING.set(REMAINING.get().and_then(|remaining| remaining.checked_sub(units)));
    REMAINING.get().map(drop).ok_or_else(|| cannot_run("it takes more work than kubedry allows"))
}

pub fn weight(value: &dyn Val) -> usize {
    let length = text_of(value).map(str::len).or_else(|| value.downcast_ref::<CelBytes>().map(|b| b.inner().len()));
    1 + if let Some(length) = length {
        length / BYTES_PER_UNIT
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        map.inner().iter().map(|(key, value)| weight(key.inner()) + weight(value.as_ref())).sum()
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.option().map_or(0, weight)
    } else {
        items_of(value).into_iter().map(weight).sum()
    }
}

fn charged<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>, units: fn(&CowVal) -> usize) -> Evaluated<'b, 'v> {
    let value = arguments.swap_remove(0);
    charge(0).and_then(|()| charge(units(&value))).map(|()| value)
}

/// For an operand that is read or copied whole.
pub fn read<'b, 'v>(arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    charged(arguments, |value| weight(value.as_ref()))
}

/// For an operand of which only the size or one entry is wanted.
pub fn glance<'b, 'v>(arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    charged(arguments, |value| if value.is_borrowed() && value.as_iterable().is_some() { 1 } else { weight(&**value) })
}

/// For a list whose items are each compared with the others.
pub fn pair_up<'b, 'v>(arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    charged(arguments, |list| weight(list.as_ref()).saturating_mul(items_of(list.as_ref()).len()))
}

/// For what a loop runs over, with the size of the loop's body. A map gives its keys in order, so that the same input
/// always gives the same answer.
pub fn repeat<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    let steps = arguments[1].downcast_ref::<CelInt>().map_or(1, |steps| *steps.inner() as usize);
    let range = arguments.swap_remove(0);
    charge(0)?;
    let mut items = items_of(range.as_ref());
    charge(items.len().saturating_mul(steps))?;
    charge(items.iter().map(|item| weight(*item)).sum())?;
    if range.downcast_ref::<CelMap>().is_none() {
        return Ok(range);
    }
    items.sort_unstable_by_key(|key| text_of(*key));
    Ok(CowVal::owned(CelList::from(items.into_iter().map(Val::clone_as_boxed).collect::<Vec<_>>())))
}
