//! `echo`, `printf`, `seq` and `date`.

use super::process::Process;
use crate::shell::escapes::{Escapes, unescape};
use crate::shell::interrupt::{Interrupt, Run, check_length};

const MAX_NUMBERS: i64 = 1_000_000;

pub fn echo(process: &mut Process) -> Run<u8> {
    let is_option = |word: &&String| {
        word.strip_prefix('-')
            .is_some_and(|letters| !letters.is_empty() && letters.chars().all(|letter| "neE".contains(letter)))
    };
    let (options, operands) = process.words.split_at(process.words.iter().take_while(is_option).count());
    let letters = options.concat();
    let text = operands.join(" ");
    let has_escapes = letters.rfind('e') > letters.rfind('E');
    process.print(&if has_escapes { unescape(&text, Escapes::Echo)? } else { text })?;
    if !letters.contains('n') {
        process.print("\n")?;
    }
    Ok(0)
}

pub fn printf(process: &mut Process) -> Run<u8> {
    let (format, operands) = match process.words {
        [dashes, format, operands @ ..] if dashes == "--" => (format, operands),
        [format, operands @ ..] if !format.starts_with('-') => (format, operands),
        _ => return Err(process.not_modelled()),
    };
    let mut operands = operands.iter();
    loop {
        let before = operands.len();
        let mut rest = format.as_str();
        while let Some((text, directive)) = rest.split_once('%') {
            process.print(&unescape(text, Escapes::C)?)?;
            let after_size =
                directive.trim_start_matches(|letter: char| letter.is_ascii_digit() || "-.".contains(letter));
            let size = directive.strip_suffix(after_size).unwrap_or_default();
            let mut letters = after_size.chars();
            let conversion = letters.next().ok_or_else(|| process.not_modelled())?;
            let operand = if conversion == '%' { "%" } else { operands.next().map_or("", String::as_str) };
            process.print(&converted(conversion, size, operand)?)?;
            rest = letters.as_str();
        }
        process.print(&unescape(rest, Escapes::C)?)?;
        if operands.len() == 0 || operands.len() == before {
            return Ok(0);
        }
    }
}

/// `size` is such as `-20`, `03` or `.8`.
fn converted(conversion: char, size: &str, operand: &str) -> Run<String> {
    let not_modelled = || Interrupt::not_modelled(&format!("printf %{size}{conversion} {operand}"));
    let (width, precision) = size.split_once('.').map_or((size, None), |(width, precision)| (width, Some(precision)));
    let is_zero_padded = width.starts_with('0');
    let width: usize = width.trim_start_matches('-').parse().unwrap_or(0);
    check_length(width)?;
    let text = match (conversion, precision) {
        ('s' | '%', None) => operand.into(),
        ('s', Some(precision)) => operand.chars().take(precision.parse().unwrap_or(0)).collect(),
        ('b', None) => unescape(operand, Escapes::Echo)?,
        ('d' | 'i', None) if operand.len() < 2 || !operand.starts_with('0') => {
            let number: i64 =
                if operand.is_empty() { 0 } else { operand.trim().parse().map_err(|_| not_modelled())? };
            let digits =
                if is_zero_padded { u16::try_from(width).map_err(|_| not_modelled())?.into() } else { 0_usize };
            format!("{number:0digits$}")
        }
        _ => return Err(not_modelled()),
    };
    let padding = " ".repeat(width.saturating_sub(text.len()));
    Ok(if size.starts_with('-') { text + &padding } else { padding + &text })
}

pub fn seq(process: &mut Process) -> Run<u8> {
    let numbers: Result<Vec<i64>, _> = process.words.iter().map(|word| word.parse::<i32>().map(i64::from)).collect();
    let (first, step, last) = match numbers.as_deref() {
        Ok(&[last]) => (1, 1, last),
        Ok(&[first, last]) => (first, 1, last),
        Ok(&[first, step, last]) if step != 0 => (first, step, last),
        _ => return Err(process.not_modelled()),
    };
    let count = if (last - first).signum() == -step.signum() { 0 } else { (last - first) / step + 1 };
    if count > MAX_NUMBERS {
        return Err(Interrupt::limit("1,000,000 numbers from `seq`"));
    }
    for index in 0..count {
        process.print_line(&(first + index * step).to_string())?;
    }
    process.work += count as usize / 50;
    Ok(0)
}

/// It tells the cluster's time, in UTC.
pub fn date(process: &mut Process) -> Run<u8> {
    const DAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let format = match process.options("u", "", &[("utc", 'u')])?.operands[..] {
        [] => "%a %b %e %T %Z %Y",
        [format] => format.strip_prefix('+').ok_or_else(|| process.not_modelled())?,
        _ => return Err(process.not_modelled()),
    };
    let now = process.shell.now();
    let part = |start: usize, end: usize| now.text.get(start..end).unwrap_or_default().to_string();
    let mut text = String::new();
    let mut letters = format.chars();
    while let Some(letter) = letters.next() {
        if letter != '%' {
            text.push(letter);
            continue;
        }
        text += &match letters.next() {
            Some('Y') => part(0, 4),
            Some('y') => part(2, 4),
            Some('m') => part(5, 7),
            Some('d') => part(8, 10),
            Some('e') => format!("{:>2}", part(8, 10).trim_start_matches('0')),
            Some('H') => part(11, 13),
            Some('M') => part(14, 16),
            Some('S') => part(17, 19),
            Some('F') => part(0, 10),
            Some('T') => part(11, 19),
            Some('s') => now.seconds.to_string(),
            Some('a') => DAYS[now.seconds.div_euclid(86_400).rem_euclid(7) as usize].into(),
            Some('b') => MONTHS[(part(5, 7).parse().unwrap_or(1_usize) + 11) % 12].into(),
            Some('Z') => "UTC".into(),
            Some('z') => "+0000".into(),
            _ => return Err(process.not_modelled()),
        };
    }
    process.print_line(&text)?;
    Ok(0)
}
