//! Two clients edit one object in a cluster: both read, B writes, then A writes.

mod client;
mod findings;
mod race;
mod serial;
mod setup;
mod stale_index;
#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod tests;

pub use client::{Client, Method};
pub use findings::Finding;
pub use race::{Race, RaceStep, race};
