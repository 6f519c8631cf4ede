//! The syntax of Go's regular expressions, which have no look-around and no back-references.

const MAX_REPEATS: u64 = 1000;

/// Go's complaint about a pattern, if it has one.
pub fn regexp_error(pattern: &str) -> Option<String> {
    scan(pattern).err()
}

/// The length of what was read, or the complaint.
type Scanned = Result<usize, String>;

fn complaint<T>(what: &str, text: &str) -> Result<T, String> {
    Err(format!("{what}: `{text}`"))
}

fn scan(pattern: &str) -> Result<(), String> {
    let mut position = 0;
    let mut depth = 0usize;
    let mut has_operand = false;
    let mut last_repeat = None;
    while let Some(first) = pattern[position..].chars().next() {
        let rest = &pattern[position..];
        if let Some(length) = repeat(rest)? {
            if let Some(start) = last_repeat {
                return complaint("invalid nested repetition operator", &pattern[start..position + length]);
            }
            if !has_operand {
                return complaint("missing argument to repetition operator", &rest[..length]);
            }
            last_repeat = Some(position);
            position += length;
            continue;
        }
        let length = match first {
            '\\' if rest.starts_with("\\Q") => rest.find("\\E").map_or(rest.len(), |end| end + 2),
            '\\' => escape(rest, "AbBz")?,
            '[' => class(rest)?,
            '(' => group_opening(rest)?,
            ')' if depth == 0 => return complaint("unexpected )", pattern),
            _ => first.len_utf8(),
        };
        let opens_group = first == '(' && !rest[..length].ends_with(')');
        depth = depth + usize::from(opens_group) - usize::from(first == ')');
        has_operand = !opens_group && first != '|';
        last_repeat = None;
        position += length;
    }
    if depth > 0 { complaint("missing closing )", pattern) } else { Ok(()) }
}

/// The length of the operator that the text starts with. A brace without a count is a plain character.
fn repeat(text: &str) -> Result<Option<usize>, String> {
    let mut length = 1;
    if let Some(braced) = text.strip_prefix('{') {
        let Some((counts, _)) = braced.split_once('}') else { return Ok(None) };
        let (least, most) = counts.split_once(',').unwrap_or((counts, counts));
        let most = if most.is_empty() { least } else { most };
        let (Some(least), Some(most)) = (count(least), count(most)) else { return Ok(None) };
        length = counts.len() + 2;
        if most > MAX_REPEATS || least > most {
            return complaint("invalid repeat count", &text[..length]);
        }
    } else if !text.starts_with(['*', '+', '?']) {
        return Ok(None);
    }
    Ok(Some(length + usize::from(text[length..].starts_with('?'))))
}

fn count(digits: &str) -> Option<u64> {
    digits.parse().ok().filter(|number: &u64| number.to_string() == digits)
}

/// `anchors` has the letters that may be escaped at this place only.
fn escape(text: &str, anchors: &str) -> Scanned {
    let Some(letter) = text[1..].chars().next() else {
        return complaint("trailing backslash at end of expression", "");
    };
    let length = 1 + letter.len_utf8();
    let after = &text[length..];
    match letter {
        'p' | 'P' | 'x' if after.starts_with('{') => Ok(text.find('}').map_or(text.len(), |end| end + 1)),
        '1'..='7' if after.starts_with(|digit: char| digit.is_digit(8)) => Ok(length),
        _ if letter.is_ascii() && !letter.is_ascii_alphanumeric() => Ok(length),
        _ if "0afnrtvxdDsSwWpP".contains(letter) || anchors.contains(letter) => Ok(length),
        _ => complaint("invalid escape sequence", &text[..length]),
    }
}

fn class(text: &str) -> Scanned {
    let start = if text.starts_with("[^") { 2 } else { 1 };
    let mut position = start;
    // The digits of an escape such as `\x41` are not the start of a range.
    let mut has_escapes = false;
    while let Some(first) = text[position..].chars().next() {
        let rest = &text[position..];
        let mut following = rest.chars().skip(1);
        position += match (first, following.next(), following.next()) {
            (']', ..) if position > start => return Ok(position + 1),
            ('\\', ..) => {
                has_escapes = true;
                escape(rest, "")?
            }
            ('[', Some(':'), _) => rest.find(":]").map_or(1, |end| end + 2),
            (low, Some('-'), Some(high)) if !matches!(high, ']' | '\\') && !has_escapes => {
                let length = low.len_utf8() + 1 + high.len_utf8();
                if high < low {
                    return complaint("invalid character class range", &rest[..length]);
                }
                length
            }
            _ => first.len_utf8(),
        };
    }
    complaint("missing closing ]", text)
}

fn group_opening(text: &str) -> Scanned {
    let Some(rest) = text.strip_prefix("(?") else { return Ok(1) };
    if let Some(named) = rest.strip_prefix("P<").or(rest.strip_prefix('<')) {
        let length = text.find('>').map_or(text.len(), |end| end + 1);
        let name = named.split_once('>').map_or("", |(name, _)| name);
        let is_word = !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        return if is_word { Ok(length) } else { complaint("invalid named capture", &text[..length]) };
    }
    let after_flags = rest.trim_start_matches(['i', 'm', 's', 'U', '-']);
    let length = text.len() - after_flags.len() + after_flags.chars().next().map_or(0, char::len_utf8);
    if after_flags.starts_with([':', ')']) {
        return Ok(length);
    }
    complaint("invalid or unsupported Perl syntax", &text[..length])
}
