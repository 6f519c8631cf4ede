//! Commands played on a cluster: what they would come to, why an object is stuck, and two writers who race.

mod forecast;
pub mod lines;
pub mod manifests;
mod script;
pub mod stuck;
#[cfg(test)]
mod tests;
pub mod writers;

pub use forecast::{Forecast, forecasts, reach};
pub use script::script;
