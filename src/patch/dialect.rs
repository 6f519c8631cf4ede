//! Where Kubernetes' patch libraries part from the RFCs.

use crate::value::Value;

/// Whose reading of RFC 6902 and RFC 7386 to follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Rfc,
    Kubernetes,
}

/// Takes the null members out of every map in `value`, and tells whether there were any.
pub fn drop_nulls(value: &mut Value) -> bool {
    match value {
        Value::Object(map) => {
            let before = map.len();
            map.retain(|_, member| !member.is_null());
            let dropped = map.len() < before;
            map.values_mut().fold(dropped, |dropped, member| drop_nulls(member) | dropped)
        }
        Value::Array(items) => items.iter_mut().fold(false, |dropped, item| drop_nulls(item) | dropped),
        _ => false,
    }
}
