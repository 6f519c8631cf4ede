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

/// A command that bash reads back as it is, with the text on its standard input.
pub fn written(words: &[String], stdin: Option<&str>) -> String {
    let command = words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
    feeding(&command, stdin)
}

/// The lines that write a file.
pub fn writing_file(path: &str, text: &str) -> String {
    feeding(&format!("cat > {}", quote(path)), Some(text)) + "\n"
}

fn feeding(command: &str, stdin: Option<&str>) -> String {
    let Some(text) = stdin else { return command.into() };
    if !text.ends_with('\n') {
        return format!("printf %s {} | {command}", quote(text));
    }
    let longest = text.lines().filter(|line| line.starts_with("EOF")).map(str::len).max();
    let terminator = format!("EOF{}", "_".repeat(longest.map_or(0, |length| length - 2)));
    format!("{command} <<'{terminator}'\n{text}{terminator}")
}
