//! The formats of Kubernetes' strings.

mod cron;
mod duration;
pub mod ip;
pub mod names;
mod quantity;
mod regexp;
mod share;
pub mod time;
mod url;

pub use cron::{last_due, schedule};
pub use duration::{duration, duration_text, lenient_duration};
pub use ip::{cidr_warnings, ip_address, ip_warning, parse_cidr, parse_ip};
pub use quantity::Quantity;
pub use regexp::regexp_error;
pub use share::{Rounding, share_of};
pub use time::canonical_time;
pub use url::Url;

/// Gives the server's complaints about a text: none if it has the format.
pub type Format = fn(&str) -> Vec<String>;
