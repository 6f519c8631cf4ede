//! Commands played on a cluster: what they would come to, why an object is stuck, and two writers who race.

mod controller_work;
mod data_loss;
mod described;
mod forecast;
mod history;
pub mod lines;
pub mod manifests;
mod net_change;
mod object_diff;
mod playback;
mod played_command;
mod runbook;
mod script;
mod secret_values;
mod setbacks;
pub mod stuck;
mod summary;
#[cfg(test)]
mod tests;
pub mod uninstall;
mod waiting;
pub mod words;
mod workloads;
pub mod writers;

pub use described::{as_objects, load};
pub use forecast::{Forecast, forecasts, reach};
pub use history::{CommandStep, History, Script, StepKind, Version};
pub use object_diff::{ObjectChange, ObjectDiff};
pub use playback::{FAILED, Playback, UNANSWERED, play, play_watched, run_one};
pub use played_command::PlayedCommand;
pub use runbook::{Execution, Verdict};
pub use script::{Replay, script};
pub use secret_values::{SecretValue, SecretValues, is_for_secrets, visit_secret_values};
pub use setbacks::Setbacks;
pub use summary::Summary;
