//! What follows the `#`: `name=value&…`, or the same compressed as `v=1&z=…`.

use super::Params;
use crate::report::Problem;
use crate::text::{excerpt, percent_encoded};
use crate::value::MAX_TEXT_BYTES;
use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use std::borrow::Cow;

const VERSION: u64 = 1;
const MAX_PARAMS: usize = 10_000;
/// Chromium opens no address above 2 MB. A little is left for the part before the `#`.
const MAX_FRAGMENT_CHARS: usize = (2 << 20) - 2048;
/// Higher levels are much slower and save under a percent.
const COMPRESSION_LEVEL: u8 = 6;
/// The last character of a cut-off link has bits to spare.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::URL_SAFE, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

const CUT_OFF: &str = "This link is cut off: its end is missing. Copy the whole link, or ask for it again.";
const DAMAGED: &str = "This link is damaged: some of its characters have changed. Ask for it again.";

const ESCAPED: &str = "This link was changed on its way: its `=` and `&` have become `%3D` and `%26`, and cannot be \
    told from those in its texts. Ask for it again, made with the Share button.";

/// The compressed form, without the `#`.
pub fn write(params: &Params) -> String {
    let query =
        join(params, |text| text.replace('%', "%25").replace('&', "%26").replace('+', "%2B").replace('=', "%3D"));
    let mut data = BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(query.as_bytes(), COMPRESSION_LEVEL));
    // Chat tools leave final punctuation out of a link. Bits after the end of the data are ignored.
    if data.ends_with(['-', '_']) {
        data.push('A');
    }
    format!("v={VERSION}&z={data}")
}

/// The form that anyone can build and read, without the `#`.
pub fn write_plain(params: &Params) -> String {
    join(params, percent_encoded)
}

fn join(params: &Params, encode: fn(&str) -> String) -> String {
    params.0.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value))).collect::<Vec<_>>().join("&")
}

/// As [`write`], unless the link would not open.
pub fn write_checked(params: &Params) -> Result<String, Problem> {
    let refuse = |reason: String| Err(Problem::new(format!("This is too much for a link: {reason}.")));
    if params.0.len() > MAX_PARAMS {
        return refuse(format!("it has {} parameters and commands, and the limit is 10,000", params.0.len()));
    }
    let escapes = |text: &str| 2 * text.bytes().filter(|byte| b"%&+=".contains(byte)).count();
    let plain_bytes: usize = params.0.iter().map(|(name, value)| name.len() + value.len() + escapes(value) + 2).sum();
    if plain_bytes > MAX_TEXT_BYTES {
        return refuse(format!("its texts are above the limit of {} MB", MAX_TEXT_BYTES >> 20));
    }
    let fragment = write(params);
    if fragment.len() > MAX_FRAGMENT_CHARS {
        return refuse(format!("it would be {} kB long, and Chrome opens no address above 2 MB", fragment.len() >> 10));
    }
    Ok(fragment)
}

/// Reads either form, with or without its `#`. Plain parameters beside `z` replace those of their name inside it.
pub fn read(fragment: &str) -> Result<Params, Problem> {
    // A percent escape is three characters for one byte.
    if fragment.len() > 3 * MAX_TEXT_BYTES {
        return Err(too_large());
    }
    let mut plain = parse(unescaped(fragment.strip_prefix('#').unwrap_or(fragment))?.as_bytes())?;
    let inner = match (plain.get("v"), plain.get("z")) {
        (None, None) => return Ok(plain),
        (Some(version), _) if version.parse().is_ok_and(|number: u64| number > VERSION) => {
            return Err(Problem::new(format!(
                "This link was made by a newer version of kubedry (link format {}). Reload the page, or open the link \
                 on the site that made it.",
                excerpt(version)
            )));
        }
        (Some("1"), Some(data)) => parse(&inflate(data)?)?,
        (Some("1"), None) if plain.get("view").or(plain.get("example")).is_some() => Params::default(),
        (Some("1" | ""), None) => return Err(Problem::new(CUT_OFF)),
        _ => return Err(Problem::new(DAMAGED)),
    };
    plain.0.retain(|(name, _)| name != "v" && name != "z");
    let kept: Vec<_> = inner.0.into_iter().filter(|(name, _)| plain.get(name).is_none()).collect();
    Ok(Params(kept.into_iter().chain(plain.0).collect()))
}

/// Undoes what mail and chat tools do to a link's `&` and `=`, where there is only one way to read it.
fn unescaped(fragment: &str) -> Result<Cow<'_, str>, Problem> {
    let mut fragment = Cow::Borrowed(fragment);
    // No parameter's name starts so.
    while fragment.contains("&amp;") {
        fragment =
            fragment.split("&amp;").map(|part| part.trim_start_matches("amp;")).collect::<Vec<_>>().join("&").into();
    }
    let signs = |text: &str| text.replace("%3D", "=").replace("%3d", "=").replace("%26", "&");
    // The compressed data holds no escapes of its own.
    let head = fragment.get(..fragment.len().min("v%3D1%26z%3D".len())).unwrap_or_default();
    if head.contains('%') && signs(head).starts_with("v=1&z=") {
        let rest = fragment.get(head.len()..).unwrap_or_default();
        let (data, plain) = rest.split_at(rest.find('&').unwrap_or(rest.len()));
        return Ok(format!("{}{plain}", decode(format!("{head}{data}").as_bytes())?).into());
    }
    if fragment.contains('=') || !fragment.contains("%3D") {
        return Ok(fragment);
    }
    if fragment.contains('&') {
        return Ok(fragment.split('&').map(|pair| pair.replacen("%3D", "=", 1)).collect::<Vec<_>>().join("&").into());
    }
    // Every sign is escaped. Unless the texts' own escapes were escaped too, a sign may as well be part of a text.
    let is_escaped_twice = fragment.contains("%25") && !fragment.contains('+');
    let whole = if is_escaped_twice { decode(fragment.as_bytes())? } else { signs(&fragment) };
    let is_pair = |pair: &str| {
        let halves = pair.split_once('=');
        halves.is_some_and(|(name, value)| name.bytes().all(|byte| byte.is_ascii_lowercase()) && !value.contains('='))
    };
    if whole.split('&').all(is_pair) { Ok(whole.into()) } else { Err(Problem::new(ESCAPED)) }
}

fn too_large() -> Problem {
    Problem::new(format!("This link holds more than the limit of {} MB, so it was not opened.", MAX_TEXT_BYTES >> 20))
}

fn inflate(data: &str) -> Result<Vec<u8>, Problem> {
    // The sentence around a link and the line breaks of an e-mail are no part of it.
    let mut data = data.trim_end_matches(|letter| ".,;:!?)]>'\"= …".contains(letter)).replace([' ', '\n', '\r'], "");
    if data.len() % 4 == 1 {
        data.pop();
    }
    let compressed = BASE64.decode(data).map_err(|_| Problem::new(DAMAGED))?;
    decompress_to_vec_zlib_with_limit(&compressed, MAX_TEXT_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => too_large(),
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => Problem::new(CUT_OFF),
        _ => Problem::new(DAMAGED),
    })
}

fn parse(query: &[u8]) -> Result<Params, Problem> {
    if matches!(query, [.., b'%', digit] if digit.is_ascii_hexdigit()) {
        return Err(Problem::new(CUT_OFF));
    }
    let mut params = Params::default();
    for pair in query.split(|byte| *byte == b'&').filter(|pair| !pair.is_empty()) {
        if params.0.len() == MAX_PARAMS {
            return Err(Problem::new("This link has more than the limit of 10,000 parameters, so it was not opened."));
        }
        let mut halves = pair.splitn(2, |byte| *byte == b'=');
        let name = decode(halves.next().unwrap_or_default())?;
        let value = decode(halves.next().unwrap_or_default())?;
        params.0.push((name, value));
    }
    Ok(params)
}

/// As `URLSearchParams` does: `+` is a space, and a `%` that starts no escape is itself.
fn decode(mut rest: &[u8]) -> Result<String, Problem> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::with_capacity(rest.len());
    while let [first, tail @ ..] = rest {
        rest = tail;
        if let (b'%', [high, low, after @ ..]) = (first, tail)
            && let (Some(high), Some(low)) = (digit(high), digit(low))
        {
            bytes.push((high * 16 + low) as u8);
            rest = after;
        } else {
            bytes.push(if *first == b'+' { b' ' } else { *first });
        }
    }
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(too_large());
    }
    let is_cut = |error: &std::string::FromUtf8Error| error.utf8_error().error_len().is_none();
    String::from_utf8(bytes).map_err(|error| Problem::new(if is_cut(&error) { CUT_OFF } else { DAMAGED }))
}
