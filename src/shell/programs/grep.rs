//! `grep`

use super::options::Options;
use super::process::{Process, lines_of};
use crate::shell::interrupt::{Interrupt, Run};
use crate::shell::patterns::{Dialect, compile, posix_source};
use regex_lite::Regex;

const LONG: &[(&str, char)] = &[
    ("after-context", 'A'),
    ("before-context", 'B'),
    ("color", 'a'),
    ("context", 'C'),
    ("count", 'c'),
    ("extended-regexp", 'E'),
    ("fixed-strings", 'F'),
    ("ignore-case", 'i'),
    ("invert-match", 'v'),
    ("only-matching", 'o'),
    ("quiet", 'q'),
];

pub fn grep(process: &mut Process) -> Run<u8> {
    let options = process.options("EFachinoqsvwx", "ABCem", LONG)?;
    let mut files = options.operands.clone();
    let mut patterns = options.values('e');
    if patterns.is_empty() && !files.is_empty() {
        patterns.push(files.remove(0));
    }
    if patterns.is_empty() {
        return Err(process.not_modelled());
    }
    let regex = regex_for(process.name, &options, &patterns)?;
    let names_files = files.len() > 1 && !options.has('h');
    if files.is_empty() {
        files.push("-");
    }
    let mut has_found = false;
    let mut has_failed = false;
    for file in files {
        match process.read(file) {
            Ok(text) => has_found |= search(process, &options, &regex, &text, names_files.then_some(file))?,
            Err(Interrupt::Fails(..)) if options.has('s') => has_failed = true,
            Err(interrupt) => has_failed = process.go_on_after(Err(interrupt))? != 0,
        }
    }
    if options.has('q') {
        process.stdout.clear();
        has_failed &= !has_found;
    }
    Ok(if has_failed { 2 } else { (!has_found).into() })
}

fn regex_for(name: &str, options: &Options, patterns: &[&str]) -> Run<Regex> {
    let dialect = if name == "egrep" || options.has('E') { Dialect::Extended } else { Dialect::Basic };
    let mut sources = Vec::new();
    for pattern in patterns.iter().flat_map(|pattern| pattern.split('\n')) {
        let is_fixed = name == "fgrep" || options.has('F');
        sources.push(if is_fixed { regex_lite::escape(pattern) } else { posix_source(pattern, dialect)? });
    }
    let (before, after) = if options.has('x') {
        ("^", "$")
    } else if options.has('w') {
        (r"\b{start-half}", r"\b{end-half}")
    } else {
        ("", "")
    };
    let case = if options.has('i') { "(?i)" } else { "" };
    compile(&format!("{case}{before}(?:{}){after}", sources.join("|")))
}

/// Tells whether a line was selected.
fn search(process: &mut Process, options: &Options, regex: &Regex, text: &str, file: Option<&str>) -> Run<bool> {
    let lines = lines_of(text);
    let is_inverted = options.has('v');
    let selected = (0..lines.len()).filter(|index| regex.is_match(lines[*index]) != is_inverted);
    let selected: Vec<usize> = selected.take(options.number('m')?.unwrap_or(usize::MAX)).collect();
    let label = |sign: char| file.map(|file| format!("{file}{sign}")).unwrap_or_default();
    if options.has('c') {
        process.print_line(&format!("{}{}", label(':'), selected.len()))?;
        return Ok(!selected.is_empty());
    }

    let before = options.number('B')?.or(options.number('C')?);
    let after = options.number('A')?.or(options.number('C')?);
    let mut next_unprinted = 0;
    for index in &selected {
        let first = index.saturating_sub(before.unwrap_or(0)).max(next_unprinted);
        let end = index.saturating_add(after.unwrap_or(0)).min(lines.len() - 1) + 1;
        let has_gap = first > next_unprinted || next_unprinted == 0;
        if before.or(after).is_some() && has_gap && !process.stdout.is_empty() {
            process.print_line("--")?;
        }
        for (shown, line) in lines.iter().enumerate().take(end).skip(first) {
            let sign = if selected.binary_search(&shown).is_ok() { ':' } else { '-' };
            let number = if options.has('n') { format!("{}{sign}", shown + 1) } else { String::new() };
            let parts = if options.has('o') {
                regex.find_iter(line).map(|found| found.as_str()).filter(|part| !part.is_empty()).collect()
            } else {
                vec![*line]
            };
            for part in parts {
                process.print_line(&format!("{}{number}{part}", label(sign)))?;
            }
        }
        next_unprinted = end;
    }
    Ok(!selected.is_empty())
}
