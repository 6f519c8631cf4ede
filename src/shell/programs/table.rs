//! The programs by name, and what is known of those that are not modelled.

use super::process::Program;
use super::{awk, files, grep, jq, lines, printing, sed, sort, text};

pub fn find(name: &str) -> Option<Program> {
    let program: Program = match name {
        "awk" => awk::awk,
        "base64" => text::base64,
        "basename" => files::basename,
        "cat" | "less" | "more" => files::cat,
        "cp" | "mv" => files::copy,
        "cut" => lines::cut,
        "date" => printing::date,
        "dirname" => files::dirname,
        "echo" => printing::echo,
        "envsubst" => text::envsubst,
        "grep" | "egrep" | "fgrep" => grep::grep,
        "head" | "tail" => lines::head_or_tail,
        "jq" => jq::jq,
        "ls" => files::ls,
        "mkdir" => files::mkdir,
        "mktemp" => files::mktemp,
        "printf" => printing::printf,
        "rm" => files::rm,
        "sed" => sed::sed,
        "seq" => printing::seq,
        "sort" => sort::sort,
        "tee" => files::tee,
        "touch" => files::touch,
        "tr" => text::tr,
        "uniq" => lines::uniq,
        "wc" => lines::wc,
        _ => return None,
    };
    Some(program)
}

const EDITORS: &[&str] = &["code", "emacs", "nano", "vi", "vim"];

/// They are not modelled, but never reach a cluster.
const LOCAL: &[&str] = &[
    "bat",
    "column",
    "diff",
    "hostname",
    "kustomize",
    "md5sum",
    "nl",
    "openssl",
    "paste",
    "sha256sum",
    "tac",
    "tree",
    "uname",
    "whoami",
    "yq",
];

/// Whether the program cannot change a cluster.
pub fn is_harmless(name: &str) -> bool {
    find(name).is_some() || EDITORS.contains(&name) || LOCAL.contains(&name)
}

/// The words of a command that is not played, which may name files that it writes.
pub fn files_written<'a>(name: &str, words: &'a [String]) -> Vec<&'a str> {
    let operands = words.iter().map(String::as_str).filter(|word| !word.starts_with('-'));
    let edits_in_place = words.iter().any(|word| word.starts_with("-i") || word.starts_with("--in"));
    match name {
        "mv" | "rm" | "tee" => operands.collect(),
        "cp" => operands.skip(1).collect(),
        "sed" | "yq" | "perl" if edits_in_place => operands.skip(1).collect(),
        _ if EDITORS.contains(&name) => operands.collect(),
        "curl" | "wget" | "openssl" | "sort" | "kustomize" => {
            let is_output = |flag: &str| matches!(flag, "-o" | "-O" | "-out" | "-keyout" | "--output");
            words.windows(2).filter(|pair| is_output(&pair[0])).map(|pair| pair[1].as_str()).collect()
        }
        _ => Vec::new(),
    }
}
