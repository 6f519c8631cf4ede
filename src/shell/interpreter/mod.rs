//! bash, as far as scripts around kubectl need it. Nothing runs for real.
//!
//! What is not modelled has an unknown output and status. A variable or a file that takes such output is unknown too, and a
//! command that reads one is not played. Code that only may run is walked "in doubt": it changes nothing, and all that it
//! would set becomes unknown.

mod arithmetic;
mod braces;
mod builtins;
mod client;
mod compound;
mod conditions;
mod declarations;
mod lists;
mod parameters;
mod read;
mod redirections;
mod script;
mod session;
mod simple;
mod state;
mod steps;
mod streams;
mod words;
mod wrappers;

pub use script::run;
pub use session::Session;
