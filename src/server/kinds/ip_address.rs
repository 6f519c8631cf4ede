//! An IPAddress.

use super::rules::KindRules;
use crate::server::validation::formats::names::path_segment;

pub const RULES: KindRules = KindRules { name: path_segment, ..KindRules::PLAIN };
