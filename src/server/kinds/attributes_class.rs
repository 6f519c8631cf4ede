//! A VolumeAttributesClass.

use super::kind::Kind;
use crate::value::edit::include;

pub const RULES: Kind = Kind {
    prepare: |class, old| {
        if old.is_none() {
            include(class, "metadata.finalizers", "kubernetes.io/vac-protection".into());
        }
    },
    ..Kind::PLAIN
};
