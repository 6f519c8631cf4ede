//! The files that a command line would read, so that a caller can give exactly those.

use super::input::Input;
use super::{curl, flags, verbs};
use crate::shell::{self, Pipeline, Stage};

/// Each name, with whether a folder of that name is read to its depths. `-` is standard input.
pub fn files_named(line: &str) -> Vec<(String, bool)> {
    let Ok(pipeline) = shell::pipeline(line) else { return Vec::new() };
    let mut named = Vec::new();
    for (position, stage) in pipeline.stages.iter().enumerate() {
        let is_fed = position > 0 || stage.stdin.is_some() || stage.input.is_some();
        let (names, recursive) = read_by(stage);
        for name in names.iter().chain(&stage.input) {
            let name = if name == "/dev/stdin" { "-" } else { name };
            let is_written = pipeline.files.iter().any(|(written, _)| written == name.trim_start_matches("./"));
            let is_piped = name == "-" && is_fed;
            let is_no_file = name == "/dev/null" || name.contains("://");
            if !is_written && !is_piped && !is_no_file {
                named.push((name.into(), recursive));
            }
        }
    }
    named
}

/// The same command as a script that needs no files and no standard input.
pub fn standalone(line: &str, input: Input) -> String {
    let Ok(Pipeline { mut stages, mut files }) = shell::pipeline(line) else { return line.into() };
    let named = files_named(line);
    for (name, recursive) in &named {
        match stages.first_mut() {
            Some(first) if name == "-" => first.stdin = first.stdin.take().or(input.stdin.map(String::from)),
            _ => {
                let found = input.files_at(name, *recursive).unwrap_or_default();
                files.extend(found.into_iter().map(|(name, text)| (name.into(), text.into())));
            }
        }
    }
    if named.is_empty() {
        return line.into();
    }
    files.iter().map(|(name, text)| shell::writing_file(name, text)).collect::<String>() + &shell::written(&stages)
}

/// The names that one stage reads, and whether it reads folders to their depths.
fn read_by(stage: &Stage) -> (Vec<String>, bool) {
    let Some(arguments) = flags::after_kubectl(&stage.words).and_then(verbs::arguments) else {
        let names = match &stage.words[..] {
            [program, path] if program == "cat" => vec![path.clone()],
            [program, words @ ..] if program == "curl" => curl::files_named(words),
            _ => Vec::new(),
        };
        return (names, false);
    };
    let mut names: Vec<&str> = arguments.all("filename").into_iter().flat_map(|paths| paths.split(',')).collect();
    names.extend(arguments.text("patch-file"));
    for source in arguments.all("from-file") {
        names.push(source.split_once('=').map_or(source, |(_key, path)| path));
    }
    (names.into_iter().map(String::from).collect(), arguments.is_on("recursive"))
}
