//! A dry run of `kubectl patch`, `apply` and `delete`: the answer that a real cluster gives, and the reason for it.

// The playground uses more of the engines than the facade offers. A build with `ui` finds what is really unused.
#![cfg_attr(not(feature = "ui"), allow(dead_code, unused_imports))]

mod api;
mod apiserver;
#[doc(hidden)]
pub mod cli;
mod cluster;
mod controllers;
mod explain;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod kubectl;
#[cfg(any(feature = "ui", test))]
mod page;
mod patch;
#[cfg(test)]
mod recordings;
mod report;
mod scenario;
mod schema;
mod server;
mod share;
mod shell;
mod text;
#[cfg(feature = "ui")]
mod ui;
mod value;
mod wasm;

pub use api::{
    Change, Cluster, ClusterOptions, ClusterStep, CommandOutput, CreateRequest, Created, Parsed, PatchRequest, Patched,
    Stuck, StuckLink, apply_patch, create_patch, parse,
};
pub use api::{
    CommandInput, FileError, FileSource, ObjectChange, ObjectDiff, Playback, PlayedCommand, SentRequest, Summary,
    Verdict, WayOut,
};
pub use api::{FieldManager, FieldOwners, FieldOwnership, OwnersRequest, field_owners};
pub use apiserver::MissingOwners;
pub use patch::ChangeKind;
pub use report::{Advice, Failure, Fix, Format, Mode, PatchType, Problem, Severity, Subresource};

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct DocsExamples;
