//! `head`, `tail`, `cut`, `uniq` and `wc`.

use super::options::Options;
use super::process::{Process, lines_of};
use crate::shell::escapes::text_of_bytes;
use crate::shell::interrupt::Run;
use std::ops::{Range, RangeInclusive};

pub fn head_or_tail(process: &mut Process) -> Run<u8> {
    // `-5` is `-n5`.
    let mut words = process.words.to_vec();
    if let Some(first) = words.first_mut()
        && first.strip_prefix('-').is_some_and(|digits| digits.parse::<usize>().is_ok())
    {
        first.insert(1, 'n');
    }
    let options = Options::read(process.name, &words, "", "nc", &[("lines", 'n'), ("bytes", 'c')])?;
    let text = process.read_one(&options.operands)?;
    let kept = if let Some(amount) = options.value('c') {
        text_of_bytes(text.as_bytes()[kept_range(process, amount, text.len())?].to_vec())?
    } else {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        lines[kept_range(process, options.value('n').unwrap_or("10"), lines.len())?].concat()
    };
    process.print(&kept)?;
    Ok(0)
}

fn kept_range(process: &Process, amount: &str, total: usize) -> Run<Range<usize>> {
    let count: usize = amount.trim_start_matches('-').parse().map_err(|_| process.not_modelled())?;
    Ok(match (process.name, amount.chars().next()) {
        ("head", Some('-')) => 0..total.saturating_sub(count),
        ("head", _) => 0..count.min(total),
        (_, Some('+')) => count.saturating_sub(1).min(total)..total,
        _ => total.saturating_sub(count)..total,
    })
}

pub fn cut(process: &mut Process) -> Run<u8> {
    let options = process.options("s", "dfcb", &[("delimiter", 'd'), ("fields", 'f'), ("characters", 'c')])?;
    let list = options.value('f').or(options.value('c')).or(options.value('b')).unwrap_or_default();
    let ranges: Option<Vec<_>> = list.split(',').map(range_of).collect();
    let delimiter = options.value('d').unwrap_or("\t");
    let Some(ranges) = ranges.filter(|_| delimiter.len() == 1) else { return Err(process.not_modelled()) };
    let is_wanted = |index: usize| ranges.iter().any(|range| range.contains(&(index + 1)));
    for line in lines_of(&process.read_all(&options.operands)?) {
        if !options.has('f') {
            let bytes = line.bytes().enumerate().filter(|(index, _)| is_wanted(*index));
            process.print_line(&text_of_bytes(bytes.map(|(_, byte)| byte).collect())?)?;
        } else if line.contains(delimiter) {
            let fields = line.split(delimiter).enumerate().filter(|(index, _)| is_wanted(*index));
            process.print_line(&fields.map(|(_, field)| field).collect::<Vec<_>>().join(delimiter))?;
        } else if !options.has('s') {
            process.print_line(line)?;
        }
    }
    Ok(0)
}

/// `2`, `2-`, `-2` or `2-4`.
fn range_of(text: &str) -> Option<RangeInclusive<usize>> {
    let range = match text.split_once('-') {
        None => text.parse().ok()?..=text.parse().ok()?,
        Some(("", last)) => 1..=last.parse().ok()?,
        Some((first, "")) => first.parse().ok()?..=usize::MAX,
        Some((first, last)) => first.parse().ok()?..=last.parse().ok()?,
    };
    if *range.start() == 0 || range.is_empty() { None } else { Some(range) }
}

pub fn uniq(process: &mut Process) -> Run<u8> {
    let options = process.options("cdu", "", &[("count", 'c')])?;
    let text = process.read_one(&options.operands)?;
    for alike in lines_of(&text).chunk_by(|first, second| first == second) {
        if options.has(if alike.len() == 1 { 'd' } else { 'u' }) {
            continue;
        }
        if options.has('c') {
            process.print(&format!("{:>7} ", alike.len()))?;
        }
        process.print_line(alike[0])?;
    }
    Ok(0)
}

pub fn wc(process: &mut Process) -> Run<u8> {
    let options = process.options("lwc", "", &[("lines", 'l'), ("words", 'w'), ("bytes", 'c')])?;
    let text = process.read_one(&options.operands)?;
    let mut counts =
        vec![('l', text.matches('\n').count()), ('w', text.split_ascii_whitespace().count()), ('c', text.len())];
    if counts.iter().any(|(letter, _)| options.has(*letter)) {
        counts.retain(|(letter, _)| options.has(*letter));
    }
    let width = match (counts.len(), options.operands.len()) {
        (1, _) => 1,
        (_, 0) => 7,
        _ => text.len().to_string().len(),
    };
    let mut columns: Vec<String> = counts.iter().map(|(_, count)| format!("{count:>width$}")).collect();
    columns.extend(options.operands.iter().map(|name| name.to_string()));
    process.print_line(&columns.join(" "))?;
    Ok(0)
}
