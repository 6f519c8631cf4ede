//! The code for a schema's CEL rules and patterns. A release build moves it into a wasm file of its own, which is
//! fetched once an answer has had to do without it.

use crate::server::custom::{self, Engine};

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(rules, fallible)]
fn load() -> Result<Engine, wasm_split_helpers::SplitLoaderError> {
    Ok(custom::ENGINE)
}

#[cfg(not(feature = "split"))]
async fn load() -> Result<Engine, ()> {
    Ok(custom::ENGINE)
}

/// Tells whether the code has newly arrived, so that answers are to be worked out again.
pub async fn fetch_wanted() -> bool {
    custom::take_wanted() && load().await.map(|engine| custom::install(Some(engine))).is_ok()
}
