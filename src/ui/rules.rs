//! Code that a release build leaves out of the first wasm file: the checks of schemas and of the less common kinds,
//! the admission plugins, the code for CEL and patterns, and kubectl. Each is fetched once an answer has had to do
//! without it.

use crate::apiserver::admission::{self, LOADED_PLUGINS};
use crate::explain::consequences::{LOADED_CONSEQUENCES, OF_PATCH, OfPatch};
use crate::page::patch::{LOADED_KUBECTL, LOADED_POLICY_CODE, POLICY_CODE, PolicyCode, RUN_COMMAND, RunCommand};
use crate::server::custom::{ENGINE, Engine, LOADED_ENGINE};
use crate::server::kinds::{CHECKS, Checks, LOADED_CHECKS};
use crate::server::validation::on_demand::OnDemand;

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(checks, fallible)]
fn load_checks() -> Result<Checks, wasm_split_helpers::SplitLoaderError> {
    Ok(CHECKS)
}

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(checks, fallible)]
fn load_plugins() -> Result<(), wasm_split_helpers::SplitLoaderError> {
    admission::load_plugins();
    Ok(())
}

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(checks, fallible)]
fn load_consequences() -> Result<OfPatch, wasm_split_helpers::SplitLoaderError> {
    Ok(OF_PATCH)
}

#[cfg(not(feature = "split"))]
async fn load_consequences() -> Result<OfPatch, ()> {
    Ok(OF_PATCH)
}

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(rules, fallible)]
fn load_engine() -> Result<Engine, wasm_split_helpers::SplitLoaderError> {
    Ok(ENGINE)
}

/// It shares the file of the other views, which use nearly all of it too.
#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(lazy, fallible)]
fn load_kubectl() -> Result<RunCommand, wasm_split_helpers::SplitLoaderError> {
    Ok(RUN_COMMAND)
}

/// It shares the file of the panel that shows the mutations.
#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(lazy, fallible)]
fn load_policy_code() -> Result<PolicyCode, wasm_split_helpers::SplitLoaderError> {
    Ok(POLICY_CODE)
}

#[cfg(not(feature = "split"))]
async fn load_policy_code() -> Result<PolicyCode, ()> {
    Ok(POLICY_CODE)
}

#[cfg(not(feature = "split"))]
async fn load_kubectl() -> Result<RunCommand, ()> {
    Ok(RUN_COMMAND)
}

#[cfg(not(feature = "split"))]
async fn load_checks() -> Result<Checks, ()> {
    Ok(CHECKS)
}

#[cfg(not(feature = "split"))]
async fn load_plugins() -> Result<(), ()> {
    admission::load_plugins();
    Ok(())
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
    if LOADED_PLUGINS.with(OnDemand::take_wanted) {
        return load_plugins().await.is_ok();
    }
    if LOADED_CONSEQUENCES.with(OnDemand::take_wanted) {
        return load_consequences()
            .await
            .map(|advise| LOADED_CONSEQUENCES.with(|slot| slot.install(Some(advise))))
            .is_ok();
    }
    if LOADED_ENGINE.with(OnDemand::take_wanted) {
        return load_engine().await.map(|engine| LOADED_ENGINE.with(|slot| slot.install(Some(engine)))).is_ok();
    }
    if LOADED_KUBECTL.with(OnDemand::take_wanted) {
        return load_kubectl().await.map(|run| LOADED_KUBECTL.with(|slot| slot.install(Some(run)))).is_ok();
    }
    if LOADED_POLICY_CODE.with(OnDemand::take_wanted) {
        return load_policy_code().await.map(|code| LOADED_POLICY_CODE.with(|slot| slot.install(Some(code)))).is_ok();
    }
    false
}
