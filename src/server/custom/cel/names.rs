//! How a rule writes the name of a schema's property. The keys of a map are written as they are.

const RESERVED: &str = "true false null in as break const continue else for function if import let loop package \
                        namespace return var void while";

/// `max-age` is `max__dash__age`.
pub fn escaped(property: &str) -> String {
    property.replace("__", "__underscores__").replace('.', "__dot__").replace('-', "__dash__").replace('/', "__slash__")
}

/// A word that CEL reserves may be written as `__namespace__`.
pub fn unreserved(field: &str) -> &str {
    let word = field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    word.filter(|word| RESERVED.split(' ').any(|reserved| reserved == *word)).unwrap_or(field)
}
