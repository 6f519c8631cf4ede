//! The files that a script writes for `create secret`. Playing finds them too, unless that line does not run.

use super::redactor::Redactor;

const WHAT: &str = "a file that goes into a Secret";

fn unquoted(word: &str) -> &str {
    word.trim().trim_matches(['"', '\''])
}

/// Each with whether it holds `NAME=value` lines.
fn files_for_secrets(script: &str) -> Vec<(String, bool)> {
    let mut files = Vec::new();
    for line in script.replace("\\\n", " ").lines().filter(|line| line.contains("create secret")) {
        for argument in line.split(" --") {
            if let Some((flag @ ("from-file" | "from-env-file" | "key"), rest)) = argument.split_once(['=', ' ']) {
                let path = rest.split(' ').next().and_then(|source| source.rsplit(['=', '/']).next());
                files.push((unquoted(path.unwrap_or_default()).into(), flag == "from-env-file"));
            }
        }
    }
    files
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
    pub(super) fn learn_files(&mut self, script: &str) {
        self.is_in_script = true;
        for (file, has_variables) in files_for_secrets(script) {
            for line in written_to(script, &file).into_iter().map(unquoted) {
                if has_variables {
                    self.stand_in(line.split_once('=').map_or("", |(_, value)| value), WHAT.into());
                } else if !self.vocabulary.is_ordinary_line(line) {
                    self.stand_in(line, WHAT.into());
                }
            }
        }
    }
}
