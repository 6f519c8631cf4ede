//! The files that a call would read, so that the shell can give it exactly those.

use super::{curl, flags, verbs};
use crate::shell::{FileName, Needs};

/// Flags whose value is a file's name.
const FILE_FLAGS: &[&str] = &["cert", "from-env-file", "key", "patch-file"];

/// `None` unless the words call kubectl or curl.
pub fn needs(words: &[String]) -> Option<Needs> {
    if let [program, words @ ..] = words
        && program == "curl"
    {
        let files = curl::files_named(words).iter().map(|name| plain_file(name)).collect();
        return Some(Needs { files, may_write: !curl::only_reads(words) });
    }
    let words = flags::after_kubectl(words)?;
    Some(Needs { files: files_of_kubectl(words), may_write: !verbs::only_reads(words) })
}

fn plain_file(name: &str) -> FileName {
    FileName { name: name.into(), recursive: false, is_manifest: false }
}

fn files_of_kubectl(words: &[String]) -> Vec<FileName> {
    let Some(arguments) = verbs::arguments(words) else { return Vec::new() };
    let names_in = |flag: &str| arguments.all(flag).into_iter().flat_map(|names| names.split(',')).collect::<Vec<_>>();
    let recursive = arguments.is_on("recursive");
    let mut files = Vec::new();
    for name in names_in("filename") {
        files.push(FileName { name: name.into(), recursive, is_manifest: true });
    }
    for source in names_in("from-file") {
        files.push(plain_file(source.split_once('=').map_or(source, |(_key, name)| name)));
    }
    files.extend(FILE_FLAGS.iter().flat_map(|flag| names_in(flag)).map(plain_file));

    let output = arguments.text("output").unwrap_or_default();
    let template = if output.ends_with("file") { arguments.text("template") } else { None };
    files.extend(
        output
            .split_once("file=")
            .filter(|(format, _)| !format.contains('='))
            .map(|(_, name)| name)
            .or(template)
            .map(plain_file),
    );
    if arguments.is_on("interactive") || words.iter().any(|word| matches!(word.as_str(), "-" | "--env=-")) {
        files.push(plain_file("-"));
    }
    files
}
