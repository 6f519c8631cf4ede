//! A lesson's file as values and parameters.

use crate::share::Params;
use crate::text;
use crate::value::Value;

/// The folder, name and text of every file of `www/lessons`, by name. `build.rs` lists them.
pub const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// Null if the text cannot be read.
pub fn read(yaml: &str) -> Value {
    text::read_value(yaml).ok().and_then(|reading| reading.documents.into_iter().next()).unwrap_or_default()
}

/// The text of a document that several lessons start from, for a value such as `objects/web.yaml`.
pub fn shared_objects(value: &str) -> Option<&'static str> {
    let name = value.strip_prefix("objects/")?.strip_suffix(".yaml")?;
    FILES.iter().find(|file| (file.0, file.1) == ("objects", name)).map(|file| file.2)
}

/// A value, or each item of a list.
pub fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub fn params_of(inputs: &Value) -> Params {
    Params::of_inputs(inputs).rewritten(&mut |_, text| shared_objects(text).map(String::from))
}
