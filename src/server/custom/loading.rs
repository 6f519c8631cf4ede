//! The way to the code for rules and patterns.

use super::engine::Engine;
use crate::server::validation::on_demand::OnDemand;

pub const NOT_LOADED: &str = "the code that runs rules and patterns has not been loaded";

thread_local! {
    pub static LOADED_ENGINE: OnDemand<Engine> = const { OnDemand::new(super::cel::ENGINE) };
}

pub fn engine() -> Option<Engine> {
    LOADED_ENGINE.with(OnDemand::get)
}
