//! What goes back to the user beside a result, and the options that a request chooses from.

mod caveat;
mod options;
mod problem;
mod words;

pub use caveat::Caveat;
pub use options::{Format, Mode, PatchType, Subresource};
pub use problem::{Advice, Failure, Fix, Problem, Severity};
#[cfg(any(feature = "ui", test))]
pub use words::unfolded;
#[cfg(feature = "ui")]
pub use words::{FOLD_END, FOLDED_ITEM};
pub use words::{code, count, count_of, digits, distinct, listing};

pub fn too_many_objects() -> Problem {
    Problem::new("There are more objects than the limit of 200,000.")
}
#[cfg(test)]
pub use problem::ReleaseName;
