//! An IPAddress.

use super::kind::Kind;
use crate::server::validation::formats::names::path_segment;

pub const RULES: Kind = Kind { name: path_segment, ..Kind::PLAIN };
