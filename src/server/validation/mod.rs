//! The checks that several kinds share, and the means to write one.

pub mod formats;
pub mod metadata;
pub mod node;
pub mod pod;
pub mod selector;
