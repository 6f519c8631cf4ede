//! The literals and files that a script gives to `create secret`. Playing finds them too, unless that line does not run.

use super::redactor::Redactor;

const WHAT: &str = "a value that goes into a Secret";

fn unquoted(word: &str) -> &str {
    word.trim().trim_matches(['"', '\''])
}

/// The value in `key=value`, `key="a value"` or `"key=a value"`, at the start of `argument`.
fn literal(argument: &str) -> Option<&str> {
    let (key, rest) = argument.split_once('=')?;
    let quote = ['"', '\''].into_iter().find(|quote| key.starts_with(*quote) || rest.starts_with(*quote));
    match quote {
        Some(quote) => rest.trim_start_matches(quote).split(quote).next(),
        None => rest.split([' ', ';']).next(),
    }
}

fn file_name(argument: &str) -> &str {
    unquoted(argument.split(' ').next().and_then(|source| source.rsplit(['=', '/']).next()).unwrap_or_default())
}

/// The lines that `echo`, `printf` and here-documents write to a file of this name.
fn written_to<'a>(script: &'a str, file: &str) -> Vec<&'a str> {
    let mut written = Vec::new();
    let mut lines = script.lines();
    while let Some(line) = lines.next() {
        let Some((command, target)) = line.rsplit_once('>') else { continue };
        if target.split_whitespace().next().and_then(|path| unquoted(path).rsplit('/').next()) != Some(file) {
            continue;
        }
        if let Some((_, opening)) = line.split_once("<<") {
            let end = unquoted(opening.trim_start_matches('-').split_whitespace().next().unwrap_or_default());
            written.extend(lines.by_ref().take_while(|line| line.trim() != end));
        } else {
            let command = command.trim_end_matches('>').trim();
            written.extend(["echo -n ", "echo ", "printf "].iter().find_map(|start| command.strip_prefix(start)));
        }
    }
    written
}

impl Redactor {
    pub(super) fn learn_sources(&mut self, script: &str) {
        self.is_in_script = true;
        let joined = script.replace("\\\n", " ");
        let commands = joined.lines().filter(|line| line.contains("create secret"));
        for (flag, argument) in
            commands.flat_map(|line| line.split(" --")).filter_map(|flag| flag.split_once(['=', ' ']))
        {
            let lines = || written_to(script, file_name(argument)).into_iter().map(unquoted);
            let values: Vec<&str> = match flag {
                "from-literal" => literal(argument).into_iter().collect(),
                "from-env-file" => lines().filter_map(|line| Some(line.split_once('=')?.1)).collect(),
                "from-file" | "key" => lines().filter(|line| !self.vocabulary.is_ordinary_line(line)).collect(),
                _ => continue,
            };
            for value in values {
                self.stand_in(value, WHAT.into());
            }
        }
    }
}
