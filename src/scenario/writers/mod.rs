//! Two clients edit one object in a cluster: both read, B writes, then A writes.

mod client;
mod findings;
mod race;
#[cfg(test)]
mod random_tests;
mod serial;
mod setup;
mod stale_index;
#[cfg(test)]
mod tests;

pub use client::{Client, Method};
pub use findings::Finding;
pub use race::{Race, RaceStep, race};
