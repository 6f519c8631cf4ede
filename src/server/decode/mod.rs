//! What becomes of a document when the server reads it into Go structs and writes it out again.

mod decoder;
mod scalar;
mod wording;

pub use decoder::{Decoder, Trail};

use super::{Adjustment, AdjustmentKind, Expected};
use crate::schema::{Field, Release, Struct, Type};
use crate::value::edit::{empty_map, put};
use crate::value::{Map, Path, Value};

/// A value that its field cannot take. It stays in the document as it was.
#[derive(Clone)]
pub struct Mismatch {
    pub path: Path,
    pub expected: Expected,
    /// Go's words.
    pub message: String,
}

pub struct Decoding {
    decoder: Decoder,
    release: &'static Release,
    pub adjustments: Vec<Adjustment>,
    pub mismatches: Vec<Mismatch>,
}

impl Decoding {
    pub fn new(decoder: Decoder, release: &'static Release) -> Self {
        Self { decoder, release, adjustments: Vec::new(), mismatches: Vec::new() }
    }

    pub fn note(&mut self, trail: &Trail, kind: AdjustmentKind) {
        self.adjustments.push(Adjustment { path: trail.path(), kind });
    }

    /// Of an object whose other fields no Go type describes.
    pub fn decode_metadata(&mut self, object: &mut Value, trail: &Trail) {
        if let Some(metadata) = object.get_mut("metadata") {
            self.decode(metadata, self.release.object_meta(), &Trail::Key(trail, "metadata"));
        }
    }

    pub fn decode(&mut self, value: &mut Value, ty: &Type, trail: &Trail) {
        if value.is_null() {
            *value = zero(ty);
        }
        match (ty, &mut *value) {
            (_, Value::Null) | (Type::Any, _) => {}
            (Type::Struct(id), Value::Object(map)) => {
                self.decode_fields(map, id.get(), trail);
                add_zero_fields(value, id.get());
            }
            (Type::List(item), Value::Array(items)) => {
                for (index, value) in items.iter_mut().enumerate() {
                    self.decode(value, item, &Trail::Index(trail, index));
                }
            }
            (Type::Map(entry), Value::Object(map)) => {
                for (key, value) in map.iter_mut() {
                    self.decode(value, entry, &Trail::Key(trail, key));
                }
            }
            _ => self.decode_scalar(value, ty, trail),
        }
    }

    fn decode_fields(&mut self, map: &mut Map, owner: &Struct, trail: &Trail) {
        map.retain(|name, value| {
            let trail = Trail::Field(trail, owner, name);
            let Some(field) = owner.field(name) else {
                self.note(&trail, AdjustmentKind::UnknownField);
                return false;
            };
            let mismatches = self.mismatches.len();
            if !(field.pointer && value.is_null()) {
                self.decode(value, &field.ty, &trail);
            }
            // An autoscaler's policies get their default only when absent, and are refused when empty.
            let counts_when_empty = value.is_array() && owner.name == "autoscaling.v2.HPAScalingRules";
            if self.mismatches.len() > mismatches || counts_when_empty || !is_empty(value, field) {
                return true;
            }
            if field.omit_empty {
                self.note(&trail, AdjustmentKind::EmptyDropped);
            } else if value.is_array() || value.is_object() {
                // Storage does not tell an empty list from none.
                *value = Value::Null;
            }
            !field.omit_empty
        });
    }

    fn decode_scalar(&mut self, value: &mut Value, ty: &Type, trail: &Trail) {
        let message = match scalar::read(value, ty, self.decoder) {
            Ok(None) => return,
            Ok(Some(canonical)) => {
                if canonical != *value {
                    self.note(trail, AdjustmentKind::Canonical);
                    *value = canonical;
                }
                return;
            }
            Err(scalar::Unreadable::Malformed(message)) => message,
            Err(scalar::Unreadable::WrongType) => wording::wrong_type(value, ty, trail, self.decoder),
        };
        self.mismatches.push(Mismatch { path: trail.path(), expected: expected(ty), message });
    }
}

/// An object of a built-in kind as a Go client holds it, without defaults. The error is Go's.
pub fn typed(release: &'static Release, mut object: Value) -> Result<Value, String> {
    let Some(root) = release.version_of(&object).and_then(|version| version.root.as_ref()) else { return Ok(object) };
    let mut decoding = Decoding::new(Decoder::Json, release);
    decoding.decode(&mut object, root, &Trail::Root);
    match decoding.mismatches.into_iter().next() {
        Some(mismatch) => Err(mismatch.message),
        None => Ok(object),
    }
}

/// What Go writes for a value that was never set.
pub fn zero(ty: &Type) -> Value {
    match ty {
        Type::String | Type::Bytes => "".into(),
        Type::Int32 | Type::Int64 | Type::Number | Type::IntOrString => 0.into(),
        Type::Boolean => false.into(),
        Type::Quantity => "0".into(),
        Type::Time | Type::MicroTime | Type::Any | Type::List(_) | Type::Map(_) => Value::Null,
        Type::Struct(id) => {
            let mut value = empty_map();
            add_zero_fields(&mut value, id.get());
            value
        }
    }
}

/// Go writes some fields whether or not they were set, such as a container's `resources`.
fn add_zero_fields(value: &mut Value, owner: &Struct) {
    for field in &owner.fields {
        let is_written = !field.omit_zero && (!field.omit_empty || (!field.pointer && is_go_struct(&field.ty)));
        if is_written && value.get(field.name).is_none() {
            match (if field.pointer { Value::Null } else { zero(&field.ty) }, &mut *value) {
                (Value::Null, Value::Object(map)) => drop(map.insert(field.name.into(), Value::Null)),
                (zero, _) => put(value, field.name, zero),
            }
        }
    }
}

/// `omitempty` never omits these.
fn is_go_struct(ty: &Type) -> bool {
    matches!(ty, Type::Struct(_) | Type::Time | Type::MicroTime | Type::Quantity | Type::IntOrString)
}

fn is_empty(value: &Value, field: &Field) -> bool {
    match value {
        Value::Null => field.pointer || field.omit_zero || !is_go_struct(&field.ty),
        _ if field.pointer || is_go_struct(&field.ty) || field.ty == Type::Any => false,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(map) => map.is_empty(),
    }
}

fn expected(ty: &Type) -> Expected {
    match ty {
        Type::String => Expected::String,
        Type::Int32 | Type::Int64 => Expected::Integer,
        Type::Number => Expected::Number,
        Type::Boolean => Expected::Boolean,
        Type::Bytes => Expected::Base64,
        Type::Time | Type::MicroTime => Expected::Time,
        Type::Quantity => Expected::Quantity,
        Type::IntOrString => Expected::IntOrString,
        Type::List(_) => Expected::List,
        Type::Map(_) | Type::Struct(_) | Type::Any => Expected::Map,
    }
}
