//! How an object stands at a step.

use borsh::{BorshDeserialize, BorshSerialize};

/// The one that speaks for a group comes first.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Standing {
    /// Terminating, and it will not go by itself.
    Stuck,
    Terminating,
    /// A Pod in its grace period.
    Stopping,
    NotReady,
    /// Made since the latest command was sent.
    New,
    Live,
    /// Live, and it has lost all its owners.
    Orphaned,
    Removed,
    /// A later step creates it.
    Unborn,
}

impl Standing {
    pub const ALL: [Self; 9] = [
        Self::Stuck,
        Self::Terminating,
        Self::Stopping,
        Self::NotReady,
        Self::New,
        Self::Live,
        Self::Orphaned,
        Self::Removed,
        Self::Unborn,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::Terminating => "Terminating",
            Self::Stopping => "stopping",
            Self::NotReady => "not ready",
            Self::New => "new",
            Self::Live => "live",
            Self::Orphaned => "orphaned",
            Self::Removed => "removed",
            Self::Unborn => "not created yet",
        }
    }

    /// The label with the word that kubectl has for it.
    pub fn in_full(self) -> &'static str {
        match self {
            Self::Stuck => "Terminating, stuck",
            Self::Stopping => "Terminating, stopping",
            Self::NotReady => "live, not ready",
            Self::New => "live, new",
            _ => self.label(),
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Terminating => "terminating",
            Self::NotReady => "not-ready",
            Self::Unborn => "unborn",
            _ => self.label(),
        }
    }
}
