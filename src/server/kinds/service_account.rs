//! A ServiceAccount.

use super::rules::KindRules;
use crate::value::edit::each;

pub const RULES: KindRules = KindRules {
    prepare: |account, _| {
        each(account, "secrets[]", &mut |secret| {
            if let Some(reference) = secret.as_object_mut() {
                reference.retain(|field, _| field == "name");
            }
        })
    },
    returns_deleted: true,
    ..KindRules::MODELLED
};
