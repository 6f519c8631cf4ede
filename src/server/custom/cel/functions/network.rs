//! URLs, IP addresses and ranges.

use super::call::Argument::{self, Special as Typed, Text};
use super::call::{Returned, boolean, integer, list, no_overload, string};
use crate::server::custom::cel::results::error;
use crate::server::custom::cel::special::Special;
use crate::server::validation::formats::{Url, ip};
use crate::value::go_quote;
use cel::ExecutionError;
use cel::common::types::{CelMap, CelMapKey};
use cel::common::value::CowVal;
use std::collections::HashMap;
use std::net::IpAddr;

pub fn call<'v>(name: &str, arguments: &[Argument<'_, 'v>], _: &[CowVal<'_, 'v>]) -> Returned<'v> {
    Ok(match (name, arguments) {
        ("isURL", [Text(text)]) => boolean(Url::parse_request(text).is_ok()),
        ("url", [Text(text)]) => {
            let url = Url::parse_request(text).and_then(|_| Url::parse(text));
            Box::new(Special::Url(
                url.map_err(|why| error(format!("URL parse error during conversion from string: {why}")))?,
            ))
        }
        (_, [Typed(Special::Url(url))]) => return part_of_url(name, url),
        ("isIP", [Text(text)]) => boolean(address(text).is_ok()),
        ("ip", [Text(text)]) => Box::new(Special::Ip(address(text)?)),
        ("ip.isCanonical", [Text(text)]) => boolean(address(text)?.to_string() == *text),
        (_, [Typed(Special::Ip(address))]) => return fact_of_address(name, *address),
        ("isCIDR", [Text(text)]) => boolean(range(text).is_ok()),
        ("cidr", [Text(text)]) => range(text).map(|(address, prefix)| Box::new(Special::Cidr(address, prefix)))?,
        (_, [Typed(Special::Cidr(own, prefix)), rest @ ..]) => {
            let holds = |other| boolean(ip::contains((*own, *prefix), other));
            match (name, rest) {
                ("ip", []) => Box::new(Special::Ip(*own)),
                ("masked", []) => Box::new(Special::Cidr(ip::masked(*own, *prefix), *prefix)),
                ("prefixLength", []) => integer((*prefix).into()),
                ("containsIP", [Text(text)]) => holds((address(text)?, u32::MAX)),
                ("containsIP", [Typed(Special::Ip(other))]) => holds((*other, u32::MAX)),
                ("containsCIDR", [Text(text)]) => holds(range(text)?),
                ("containsCIDR", [Typed(Special::Cidr(other, prefix))]) => holds((*other, *prefix)),
                _ => return no_overload(name),
            }
        }
        _ => return no_overload(name),
    })
}

fn part_of_url<'v>(name: &str, url: &Url) -> Returned<'v> {
    Ok(match name {
        "getScheme" => string(&url.scheme),
        "getHost" => string(&url.host),
        "getHostname" => string(url.name_and_port().0),
        "getPort" => string(url.name_and_port().1),
        "getEscapedPath" => {
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~!$&'()*+,;=:@[]/%".contains(&byte);
            let escaped = |byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") };
            string(url.path.bytes().map(escaped).collect::<String>())
        }
        "getQuery" => {
            let mut query: HashMap<String, Vec<String>> = HashMap::new();
            for pair in url.query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
                let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
                if let Some((key, value)) = unescaped(key).zip(unescaped(value)) {
                    query.entry(key).or_default().push(value);
                }
            }
            let entries =
                query.into_iter().map(|(key, values)| (CelMapKey::from(key), list(values.into_iter().map(string))));
            Box::new(CelMap::from(entries.collect::<HashMap<_, _>>()))
        }
        _ => return no_overload(name),
    })
}

fn unescaped(text: &str) -> Option<String> {
    let text = text.replace('+', " ");
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(piece.get(..2)?, 16).ok()?);
        bytes.extend(piece[2..].bytes());
    }
    Some(String::from_utf8_lossy(&bytes).into())
}

fn fact_of_address<'v>(name: &str, address: IpAddr) -> Returned<'v> {
    let is_broadcast = address == IpAddr::from([255; 4]);
    Ok(boolean(match name {
        "family" => return Ok(integer(if address.is_ipv4() { 4 } else { 6 })),
        "isUnspecified" => address.is_unspecified(),
        "isLoopback" => address.is_loopback(),
        "isLinkLocalUnicast" => ip::is_link_local(address),
        "isLinkLocalMulticast" => ip::is_link_local_multicast(address),
        "isGlobalUnicast" => {
            let is_local = address.is_unspecified() || address.is_loopback() || ip::is_link_local(address);
            !(is_local || is_broadcast || address.is_multicast())
        }
        _ => return no_overload(name),
    }))
}

/// Rules take no leading zeros, and no IPv4 address written as IPv6.
fn address(text: &str) -> Result<IpAddr, ExecutionError> {
    let quoted = go_quote(text);
    match text.parse::<IpAddr>() {
        Ok(address) if address.to_canonical() == address => Ok(address),
        Ok(_) => Err(error(format!("IPv4-mapped IPv6 address {quoted} is not allowed"))),
        Err(_) => Err(error(format!(
            "IP Address {quoted} parse error during conversion from string: ParseAddr({quoted}): unable to parse IP"
        ))),
    }
}

fn range(text: &str) -> Result<(IpAddr, u32), ExecutionError> {
    let (start, digits) = text.split_once('/').unwrap_or_default();
    let range = ip::parse_cidr(text).filter(|(_, prefix)| address(start).is_ok() && prefix.to_string() == digits);
    range.ok_or_else(|| error(format!("network address parse error during conversion from string: {}", go_quote(text))))
}
