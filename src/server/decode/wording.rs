//! How Go's decoders word a value of the wrong type.

use super::{Decoder, Trail};
use crate::schema::Type;
use crate::value::{Value, json_kind};

pub fn wrong_type(value: &Value, ty: &Type, trail: &Trail, decoder: Decoder) -> String {
    // These types read their own JSON, whichever decoder calls them.
    let reads_itself = matches!(ty, Type::IntOrString | Type::Time | Type::MicroTime);
    match decoder {
        Decoder::Json => unmarshal_error(value, ty, trail),
        _ if reads_itself => unmarshal_error(value, ty, &Trail::Root),
        _ => conversion_error(value, ty),
    }
}

fn unmarshal_error(value: &Value, ty: &Type, trail: &Trail) -> String {
    let found = match value {
        Value::Number(number) if matches!(ty, Type::Int32 | Type::Int64 | Type::IntOrString) => {
            &format!("number {number}")
        }
        _ => json_kind(value),
    };
    let target = match struct_field(trail) {
        Some((owner, fields)) => format!("struct field {owner}{fields}"),
        None => "value".into(),
    };
    format!("json: cannot unmarshal {found} into Go {target} of type {}", go_type(ty))
}

/// The innermost struct, and the fields on the way to it, each after a dot.
fn struct_field(trail: &Trail) -> Option<(&'static str, String)> {
    match trail {
        Trail::Root => None,
        Trail::Key(above, _) | Trail::Index(above, _) => struct_field(above),
        Trail::Field(above, owner, name) => {
            Some((owner.go_name(), format!("{}.{name}", struct_field(above).unwrap_or_default().1)))
        }
    }
}

fn conversion_error(value: &Value, ty: &Type) -> String {
    let found = match value {
        Value::Number(number) if number.is_i64() => "int64",
        Value::Number(_) => "float64",
        Value::String(_) => "string",
        Value::Array(_) => "slice",
        Value::Object(_) => "map",
        Value::Bool(_) | Value::Null => "bool",
    };
    match (ty, found) {
        (Type::Struct(_), _) => format!("cannot restore struct from: {found}"),
        (Type::Map(_), _) => format!("cannot restore map from {found}"),
        (Type::List(_) | Type::Bytes, _) => format!("cannot restore slice from {found}"),
        (Type::String, "int64") | (Type::Int32 | Type::Int64, "float64") => {
            format!("cannot convert {found} to {}", go_type(ty))
        }
        _ => format!("unrecognized type: {}", go_type(ty)),
    }
}

fn go_type(ty: &Type) -> String {
    let name = match ty {
        Type::List(item) => return format!("[]{}", go_type(item)),
        Type::Map(entry) if **entry == Type::Quantity => "v1.ResourceList",
        Type::Map(entry) => return format!("map[string]{}", go_type(entry)),
        Type::Struct(id) => id.get().name.split_once('.').unwrap_or_default().1,
        Type::String | Type::Time | Type::MicroTime => "string",
        Type::Int32 | Type::IntOrString => "int32",
        Type::Int64 => "int64",
        Type::Number => "float64",
        Type::Boolean => "bool",
        Type::Bytes => "[]uint8",
        Type::Quantity => "resource.Quantity",
        Type::Any => "interface {}",
    };
    name.into()
}
