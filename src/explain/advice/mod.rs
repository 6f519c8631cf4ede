//! Advice: general rules over the trace and the schema. A rule may propose remedies. Trying one shows whether the rule
//! found the real cause, and whether the remedy can be offered as a fix.

mod admitted;
mod applying;
mod case;
mod causes;
pub mod commands;
mod conflicts;
mod directives;
mod entries;
mod finding;
mod fixed_fields;
mod ignored;
mod losses;
mod no_change;
mod operations;
mod pairs;
mod pointers;
mod refusals;
mod remedies;
pub mod removals;
mod rules;
mod shifts;
mod trials;
mod twins;
mod typing;
mod unknown_fields;
mod versions;
mod wrong_types;

pub use trials::advise;
