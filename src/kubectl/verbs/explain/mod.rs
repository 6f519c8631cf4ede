//! `kubectl explain`, from the built-in schema or a CustomResourceDefinition.

mod command;
mod field;

pub use command::COMMAND;
