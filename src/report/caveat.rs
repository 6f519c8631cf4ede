//! Where an answer may differ from a real cluster's.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Caveat {
    /// What no document can tell, such as webhooks and permissions. A noun phrase.
    Unknowable(String),
    /// A rule of the cluster that kubedry does not run. A noun phrase.
    Unchecked(String),
    /// What kubedry took to be so. A sentence.
    Assumed(String),
    /// A rule that was not run, as a noun phrase, and that bears on a field which this very request changed.
    /// Without a field, it bears on the whole request.
    Doubt { field: String, rule: String },
}

impl Caveat {
    pub fn is_doubt(&self) -> bool {
        matches!(self, Self::Doubt { .. })
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknowable(text) | Self::Unchecked(text) | Self::Assumed(text) => f.write_str(text),
            Self::Doubt { field, rule } if field.is_empty() => f.write_str(rule),
            Self::Doubt { field, rule } => write!(f, "`{field}`: {rule}"),
        }
    }
}
