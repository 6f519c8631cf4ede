//! The JavaScript API's wasm: convert, call, convert. `www/package` checks the arguments first.

use crate::api;
use crate::report::{Failure, Problem};
use crate::share::{self, Params};
use crate::value::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn parse(text: Vec<u8>) -> JsValue {
    reply(api::parse(&decoded(text)))
}

#[wasm_bindgen(js_name = applyPatch)]
pub fn apply_patch(request: JsValue, document: Vec<u8>, patch: Vec<u8>, schema: Option<Vec<u8>>) -> JsValue {
    let whole = |request| api::PatchRequest {
        document: decoded(document),
        patch: decoded(patch),
        schema: schema.map(decoded),
        ..request
    };
    reply(from_js(request).map(whole).map_err(Failure::from).and_then(|request| api::apply_patch(&request)))
}

#[wasm_bindgen(js_name = createPatch)]
pub fn create_patch(request: JsValue, original: Vec<u8>, modified: Vec<u8>) -> JsValue {
    let whole = |request| api::CreateRequest { original: decoded(original), modified: decoded(modified), ..request };
    reply(from_js(request).map(whole).map_err(Failure::from).and_then(|request| api::create_patch(&request)))
}

#[wasm_bindgen(js_name = fieldOwners)]
pub fn field_owners(request: JsValue, document: Vec<u8>) -> JsValue {
    let whole = |request| api::OwnersRequest { document: decoded(document), ..request };
    reply(from_js(request).map(whole).map_err(Failure::from).and_then(|request| api::field_owners(&request)))
}

#[wasm_bindgen(js_name = buildLink)]
pub fn build_link(params: JsValue) -> Result<String, JsValue> {
    from_js(params).and_then(|params| share::write_checked(&Params(params))).map_err(|problem| to_js(&problem))
}

#[wasm_bindgen]
pub struct Cluster(api::Cluster);

#[wasm_bindgen]
impl Cluster {
    #[wasm_bindgen(constructor)]
    pub fn new(objects: Vec<u8>, options: JsValue) -> Result<Self, JsValue> {
        let cluster = from_js(options).and_then(|options| api::Cluster::new(&decoded(objects), options));
        cluster.map(Self).map_err(|problem| to_js(&problem))
    }

    pub fn advice(&self) -> JsValue {
        to_js(&self.0.advice())
    }

    /// As JSON text, since thousands of diffs and requests cross faster that way.
    pub fn run(&mut self, command: &str, input: JsValue) -> String {
        match from_js(input).map_err(Failure::from).and_then(|input| self.0.run_with(command, &input)) {
            Ok(played) => to_json(&played),
            Err(body) => to_json(&Reply { ok: false, body }),
        }
    }

    /// As JSON text.
    pub fn play(&mut self, script: Vec<u8>, input: JsValue) -> Result<String, JsValue> {
        let input = from_js(input).map_err(|problem| to_js(&problem))?;
        Ok(to_json(&self.0.play(&decoded(script), &input)))
    }

    pub fn step(&mut self) -> JsValue {
        to_js(&self.0.step())
    }

    pub fn settle(&mut self) -> usize {
        self.0.settle()
    }

    /// As JSON text, since `to_js` refuses an integer that JavaScript would round.
    pub fn objects(&self) -> String {
        Value::Array(self.0.objects()).to_string()
    }

    #[wasm_bindgen(js_name = whyStuck)]
    pub fn why_stuck(&self, id: &str) -> JsValue {
        to_js(&self.0.why_stuck(id))
    }
}

/// What `utf8` in www/package/engine.js has encoded.
fn decoded(text: Vec<u8>) -> String {
    String::from_utf8(text).unwrap_or_default()
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, Problem> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Problem::new(error.to_string()))
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_else(JsValue::from)
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The body's own fields, and `ok`.
#[derive(Serialize)]
struct Reply<T> {
    ok: bool,
    #[serde(flatten)]
    body: T,
}

fn reply(result: Result<impl Serialize, Failure>) -> JsValue {
    match result {
        Ok(body) => to_js(&Reply { ok: true, body }),
        Err(body) => to_js(&Reply { ok: false, body }),
    }
}
