//! Two parts of validation that a release build moves into wasm files of their own: the checks of schemas and of the
//! less common kinds, and the code for CEL rules and patterns. Each is fetched once an answer has had to do without it.

use crate::server::custom::{ENGINE, Engine, LOADED_ENGINE};
use crate::server::kinds::{CHECKS, Checks, LOADED_CHECKS};
use crate::server::validation::on_demand::OnDemand;

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(checks, fallible)]
fn load_checks() -> Result<Checks, wasm_split_helpers::SplitLoaderError> {
    Ok(CHECKS)
}

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(rules, fallible)]
fn load_engine() -> Result<Engine, wasm_split_helpers::SplitLoaderError> {
    Ok(ENGINE)
}

#[cfg(not(feature = "split"))]
async fn load_checks() -> Result<Checks, ()> {
    Ok(CHECKS)
}

#[cfg(not(feature = "split"))]
async fn load_engine() -> Result<Engine, ()> {
    Ok(ENGINE)
}

/// Tells whether code has newly arrived, so that answers are to be worked out again.
pub async fn fetch_wanted() -> bool {
    if LOADED_CHECKS.with(OnDemand::take_wanted) {
        return load_checks().await.map(|checks| LOADED_CHECKS.with(|slot| slot.install(Some(checks)))).is_ok();
    }
    LOADED_ENGINE.with(OnDemand::take_wanted)
        && load_engine().await.map(|engine| LOADED_ENGINE.with(|slot| slot.install(Some(engine)))).is_ok()
}
