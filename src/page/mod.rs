//! The playground without its browser: state, its reducer, and what each view shows. No Yew in here.

pub mod action;
pub mod comparison;
pub mod completion;
pub mod create;
pub mod delete;
pub mod draft;
pub mod examples;
pub mod lessons;
pub mod patch;
pub mod post;
pub mod release;
pub mod secrets;
pub mod state;
pub mod status;
pub mod tabs;
#[cfg(test)]
mod tests;
pub mod undo;
pub mod view;
pub mod work;
pub mod worker;
pub mod writers;
