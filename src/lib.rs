//! A dry run of `kubectl patch` and `kubectl delete`: the answer that a real cluster gives, and the reason for it.

// The playground uses more of the engines than the facade offers. A build with `ui` finds what is really unused.
#![cfg_attr(not(feature = "ui"), allow(dead_code, unused_imports))]

mod api;
mod deletion;
mod explain;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[cfg(all(target_arch = "wasm32", any(feature = "js", feature = "ui")))]
mod heap;
#[cfg(feature = "js")]
mod js;
mod kubectl;
#[cfg(any(feature = "ui", test))]
mod page;
mod patch;
mod schema;
mod server;
mod share;
mod text;
mod trial;
#[cfg(feature = "ui")]
mod ui;
mod value;
mod writers;

pub use api::{Change, CreateRequest, Created, Parsed, PatchRequest, Patched, apply_patch, create_patch, parse};
pub use api::{Cluster, ClusterOptions, ClusterStep, CommandOutput, Stuck, StuckLink};
pub use deletion::MissingOwners;
pub use explain::ChangeKind;
pub use value::{Advice, Failure, Fix, Format, Mode, PatchType, Problem, Subresource};

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct DocsExamples;
