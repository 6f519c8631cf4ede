//! `tr`, `base64` and `envsubst`.

use super::options::Options;
use super::process::Process;
use crate::shell::escapes::{Escapes, text_of_bytes, unescape};
use crate::shell::interrupt::{Interrupt, Run};
use crate::shell::patterns::compile;
use base64::prelude::{BASE64_STANDARD, Engine};

pub fn tr(process: &mut Process) -> Run<u8> {
    let options = Options::leading("tr", process.words, "cds", "", &[("delete", 'd')])?;
    let sets: Option<Vec<Vec<u8>>> = options.operands.iter().map(|set| bytes_in(set)).collect();
    let mut sets = sets.ok_or_else(|| process.not_modelled())?;
    if let Some(first) = sets.first_mut()
        && options.has('c')
    {
        *first = (0..=u8::MAX).filter(|byte| !first.contains(byte)).collect();
    }
    let mut table: Vec<Option<u8>> = (0..=u8::MAX).map(Some).collect();
    match &sets[..] {
        [from] if options.has('d') => {
            for byte in from {
                table[usize::from(*byte)] = None;
            }
        }
        [_] if options.has('s') => {}
        [from, to] if !options.has('d') && !to.is_empty() => {
            for (index, byte) in from.iter().enumerate() {
                table[usize::from(*byte)] = to.get(index).or(to.last()).copied();
            }
        }
        _ => return Err(process.not_modelled()),
    }
    let mut bytes: Vec<u8> = process.read("-")?.bytes().filter_map(|byte| table[usize::from(byte)]).collect();
    if let Some(squeezed) = sets.last()
        && options.has('s')
    {
        bytes.dedup_by(|later, earlier| later == earlier && squeezed.contains(later));
    }
    process.print(&text_of_bytes(bytes)?)?;
    Ok(0)
}

/// For a set such as `a-z\n` or `[:space:]`.
fn bytes_in(set: &str) -> Option<Vec<u8>> {
    const CLASSES: [(&str, &str); 7] = [
        ("[:alnum:]", "0-9A-Za-z"),
        ("[:alpha:]", "A-Za-z"),
        ("[:blank:]", "\t "),
        ("[:digit:]", "0-9"),
        ("[:lower:]", "a-z"),
        ("[:space:]", "\t-\r "),
        ("[:upper:]", "A-Z"),
    ];
    let set = CLASSES.iter().fold(set.to_string(), |set, (name, ranges)| set.replace(name, ranges));
    if set.contains("[:") || set.contains("*]") || set.contains("\\-") {
        return None;
    }
    let set = unescape(&set, Escapes::C).ok()?;
    let mut bytes = Vec::new();
    let mut rest = set.as_bytes();
    loop {
        rest = match rest {
            [first, b'-', last, later @ ..] => {
                bytes.extend(*first..=*last);
                later
            }
            [byte, later @ ..] => {
                bytes.push(*byte);
                later
            }
            [] => return Some(bytes),
        };
    }
}

pub fn base64(process: &mut Process) -> Run<u8> {
    let options = process.options("dD", "w", &[("decode", 'd'), ("wrap", 'w')])?;
    let text = process.read_one(&options.operands)?;
    if options.has('d') || options.has('D') {
        // The real one prints what it could decode before it fails.
        let invalid = |_| Interrupt::NotModelled("What `base64` gets here is not valid base64.".into());
        let bytes = BASE64_STANDARD.decode(text.replace('\n', "")).map_err(invalid)?;
        process.print(&text_of_bytes(bytes)?)?;
        return Ok(0);
    }
    let encoded = BASE64_STANDARD.encode(text);
    match options.number('w')?.unwrap_or(76) {
        0 => process.print(&encoded)?,
        width => {
            for line in encoded.as_bytes().chunks(width) {
                process.print_line(&String::from_utf8_lossy(line))?;
            }
        }
    }
    Ok(0)
}

/// With an operand, only the variables that it names are filled in.
pub fn envsubst(process: &mut Process) -> Run<u8> {
    let operands = process.options("", "", &[])?.operands;
    let reference = compile(r"\$([A-Za-z_]\w*|\{[A-Za-z_]\w*\})")?;
    let name_in = |typed: &str| typed.trim_matches(['$', '{', '}']).to_string();
    let chosen = operands.first().map(|list| reference.find_iter(list).map(|found| name_in(found.as_str())));
    let chosen: Option<Vec<String>> = chosen.map(Iterator::collect);
    let text = process.read("-")?;
    let mut done = 0;
    for found in reference.find_iter(&text) {
        let name = name_in(found.as_str());
        if chosen.as_ref().is_none_or(|chosen| chosen.contains(&name)) {
            let value = process.shell.environment(&name)?;
            process.print(text.get(done..found.start()).unwrap_or_default())?;
            process.print(&value)?;
            done = found.end();
        }
    }
    process.print(text.get(done..).unwrap_or_default())?;
    Ok(0)
}
