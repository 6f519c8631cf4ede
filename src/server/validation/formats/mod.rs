//! The formats of Kubernetes' strings.

mod cron;
mod ip;
pub mod names;
mod quantity;
mod time;

pub use cron::schedule;
pub use ip::{cidr_warnings, ip_address, ip_warning, parse_cidr, parse_ip};
pub use quantity::Quantity;
pub use time::canonical_time;

/// Gives the server's complaints about a text: none if it has the format.
pub type Format = fn(&str) -> Vec<String>;
