//! A ServiceAccount.

use super::kind::Kind;
use crate::value::edit::each;

pub const RULES: Kind = Kind {
    prepare: |account, _| {
        each(account, "secrets[]", &mut |secret| {
            if let Some(reference) = secret.as_object_mut() {
                reference.retain(|field, _| field == "name");
            }
        })
    },
    returns_deleted: true,
    ..Kind::MODELLED
};
