//! `kubectl get`

mod command;
mod printer;
mod sorting;
mod watch;

pub use command::COMMAND;
