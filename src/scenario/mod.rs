//! Commands played on a cluster: what they would come to, why an object is stuck, and two writers who race.

mod balance;
pub mod consequences;
mod described;
mod forecast;
mod history;
pub mod lines;
pub mod manifests;
mod rest;
mod runbook;
mod script;
pub mod stuck;
#[cfg(test)]
mod tests;
pub mod uninstall;
pub mod words;
pub mod writers;

pub use balance::{Balance, Replaced};
pub use consequences::{ObjectChange, ObjectDiff};
pub use described::load;
pub use forecast::{Forecast, forecasts, reach};
pub use history::{Command, Entry, History, Turn};
pub use runbook::{Played, Runbook, Verdict};
pub use script::{Replay, script};
