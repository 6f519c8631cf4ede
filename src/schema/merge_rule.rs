//! How a strategic patch treats a field.

/// A field's `patchStrategy` and `patchMergeKey`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MergeRule<'a> {
    pub strategy: Strategy,
    pub key: Option<&'a str>,
    /// Created patches list the keys to keep, because the field's members are alternatives.
    pub retain_keys: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Strategy {
    /// A map is merged, and a list is replaced.
    #[default]
    Unmarked,
    Merge,
    Replace,
}

impl<'a> MergeRule<'a> {
    pub(super) fn new<'w>(strategies: impl Iterator<Item = &'w str>, key: Option<&'a str>) -> Self {
        let mut rule = Self { key, ..Self::default() };
        for word in strategies {
            match word.trim() {
                "merge" => rule.strategy = Strategy::Merge,
                "replace" => rule.strategy = Strategy::Replace,
                "retainKeys" => rule.retain_keys = true,
                _ => {}
            }
        }
        rule
    }
}
