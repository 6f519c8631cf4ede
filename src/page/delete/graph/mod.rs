//! The graph of owners: who is in which box, where the boxes go, what they say at a step, and their SVG.

mod folding;
mod labels;
mod layout;
mod model;
mod ownership;
pub mod svg;
mod uses;

pub use labels::{Bond, Marked, Picture};
pub use layout::{BOX_HEIGHT, BOX_WIDTH};
pub use model::Graph;
