//! Words as bash reads them back.

/// A word that bash, zsh and sh all read back as it is.
pub fn quote(word: &str) -> String {
    if is_bare(word, "_-./:,@%+=") && !word.starts_with('=') {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

pub(super) fn is_bare(word: &str, harmless: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || harmless.contains(letter))
}
