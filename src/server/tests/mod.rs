mod bad_input;
mod doubts;
mod pipeline;
mod schemas;
mod uniqueness;

use crate::server::{Context, create_new};
use crate::value::Value;

/// The object as the server would store it, even if it is refused.
fn created(manifest: &Value, context: &Context) -> Value {
    let answer = create_new(manifest, context);
    answer.result.map_or(answer.rejected.unwrap_or_default(), |stored| stored.object)
}
