//! The playground without its browser: state, its reducer, and what each view shows. No Yew in here.

pub mod comparison;
pub mod create;
pub mod delete;
pub mod draft;
pub mod lessons;
pub mod patch;
pub mod state;
pub mod status;
#[cfg(test)]
mod tests;
pub mod view;
pub mod work;
pub mod writers;
