//! A script's text to its syntax tree, by the `brush_parser` crate.

mod prepare;
mod source;

pub use source::{Source, parse, parse_above, parser_options};
