//! Regular expressions, named formats, and the functions that build long texts.

use super::call::Argument::{self, Int, List, Special as Typed, Text};
use super::call::{Returned, boolean, list, no_overload, optional, string};
use crate::server::custom::cel::results::text_of;
use crate::server::custom::cel::special::Special;
use crate::server::custom::cel::{cost, pattern};
use crate::server::custom::formats::has_format;
use crate::server::validation::formats::{Format, Url, names};
use crate::value::escape_token;
use cel::common::value::CowVal;

pub fn call<'v>(name: &str, arguments: &[Argument<'_, 'v>], _: &[CowVal<'_, 'v>]) -> Returned<'v> {
    let limit = match arguments.last() {
        Some(Int(most)) => usize::try_from(*most).unwrap_or(usize::MAX),
        _ => usize::MAX,
    };
    let pay_for_copies =
        |count: usize, text: &str| cost::charge(count.saturating_mul(text.len()) / cost::BYTES_PER_UNIT);
    Ok(match (name, arguments) {
        ("matches", [Text(text), Text(source)]) => boolean(pattern::with(source, text, |regex| regex.is_match(text))?),
        ("find", [Text(text), Text(source)]) => {
            string(pattern::with(source, text, |regex| regex.find(text).map_or("", |found| found.as_str()))?)
        }
        ("findAll", [Text(text), Text(source)] | [Text(text), Text(source), Int(_)]) => {
            // Each search may read to the end of the text.
            let is_paid = |_: &_| pay_for_copies(1, text).is_ok();
            pattern::with(source, text, |regex| {
                list(regex.find_iter(text).take(limit).take_while(is_paid).map(|found| string(found.as_str())))
            })?
        }
        ("replace", [Text(text), Text(old), Text(new)] | [Text(text), Text(old), Text(new), Int(_)]) => {
            pay_for_copies(text.matches(old).take(limit).count(), new)?;
            string(text.replacen(old, new, limit))
        }
        ("join", [List(items), rest @ ..]) => {
            let separator = if let [Text(separator)] = rest { separator } else { "" };
            let Some(texts) = items.iter().map(|item| text_of(*item)).collect::<Option<Vec<_>>>() else {
                return no_overload(name);
            };
            pay_for_copies(texts.len(), separator)?;
            string(texts.join(separator))
        }
        ("jsonpatch.escapeKey", [Text(key)]) => string(escape_token(key)),
        ("format.named", [Text(format)]) => {
            optional(complaints(format, "").map(|_| Box::new(Special::Format((*format).into())) as _))
        }
        (_, []) if name.starts_with("format.") => Box::new(Special::Format(name["format.".len()..].into())),
        ("validate", [Typed(Special::Format(format)), Text(text)]) => {
            let complaints = complaints(format, text).filter(|complaints| !complaints.is_empty());
            optional(complaints.map(|complaints| list(complaints.into_iter().map(string))))
        }
        _ => return no_overload(name),
    })
}

/// `None` if there is no such format.
fn complaints(format: &str, text: &str) -> Option<Vec<String>> {
    let unless_valid = |complaint: &str| Some(names::unless(has_format(text, format), || complaint.into()));
    let check: Format = match format.strip_suffix("Prefix").filter(|name| name.starts_with("dns")).unwrap_or(format) {
        "dns1123Label" => names::dns_label,
        "dns1123Subdomain" => names::subdomain,
        "dns1035Label" => names::dns_1035_label,
        "qualifiedName" => names::qualified_name,
        "labelValue" => names::label_value,
        "uri" => |text| Url::parse_request(text).err().into_iter().collect(),
        "uuid" => return unless_valid("does not match the UUID format"),
        "byte" => return unless_valid("invalid base64"),
        "date" => return unless_valid("invalid date"),
        "datetime" => return unless_valid("invalid datetime"),
        _ => return None,
    };
    Some(if format.ends_with("Prefix") { check(&names::completed(text)) } else { check(text) })
}
