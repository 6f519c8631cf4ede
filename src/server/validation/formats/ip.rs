//! IP addresses and ranges. The server still accepts leading zeros in most fields, with a warning.

use super::names::unless;
use crate::value::go_quote;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

const FUTURE: &str = "will be considered invalid in a future Kubernetes release: use";

pub fn parse_ip(text: &str) -> Option<IpAddr> {
    if text.contains(':') {
        return text.parse::<Ipv6Addr>().ok().map(|address| address.to_canonical());
    }
    let octets: Vec<u8> = text.split('.').map(small_number).collect::<Option<_>>()?;
    <[u8; 4]>::try_from(octets).ok().map(IpAddr::from)
}

/// An address and the length of its prefix.
pub fn parse_cidr(text: &str) -> Option<(IpAddr, u32)> {
    let (address, prefix) = text.split_once('/')?;
    let is_mapped = address.contains(':') && parse_ip(address)?.is_ipv4();
    let address = parse_ip(address)?;
    // The prefix of an IPv4-mapped address counts the 96 bits before it.
    let prefix = u32::from(small_number(prefix)?).checked_sub(if is_mapped { 96 } else { 0 })?;
    (prefix <= width(address)).then_some((address, prefix))
}

pub fn ip_address(text: &str) -> Vec<String> {
    unless(parse_ip(text).is_some(), || "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)".into())
}

/// Why a strict server refuses an address that can be read.
pub fn ambiguous_ip(text: &str) -> Option<&'static str> {
    let address = parse_ip(text)?;
    match text.parse::<IpAddr>() {
        Err(_) => Some("must not have leading 0s"),
        Ok(as_written) if as_written != address => Some("must not be an IPv4-mapped IPv6 address"),
        Ok(_) => None,
    }
}

/// The same for a range.
pub fn ambiguous_range(text: &str) -> Option<&'static str> {
    let (address, prefix) = parse_cidr(text)?;
    let (start, length) = text.split_once('/')?;
    match start.parse::<IpAddr>() {
        Ok(as_written) if as_written != address => Some("must not have an IPv4-mapped IPv6 address"),
        Ok(_) if length == prefix.to_string() => {
            (masked(address, prefix) != address).then_some("must not have bits set beyond the prefix length")
        }
        _ => Some("must not have leading 0s in IP or prefix length"),
    }
}

pub fn ip_warning(text: &str) -> Option<String> {
    let address = parse_ip(text).filter(|address| address.to_string() != text)?;
    let text = go_quote(text);
    Some(match address {
        IpAddr::V4(_) => format!("non-standard IP address {text} {FUTURE} \"{address}\""),
        IpAddr::V6(_) => format!("IPv6 address {text} should be in RFC 5952 canonical format (\"{address}\")"),
    })
}

pub fn cidr_warnings(text: &str) -> Vec<String> {
    let Some((address, prefix)) = parse_cidr(text) else { return Vec::new() };
    let network = masked(address, prefix);
    let quoted = go_quote(text);
    let mut warnings = Vec::new();
    if network != address {
        let choices = format!("\"{network}/{prefix}\" or \"{address}/{}\"", width(address));
        warnings.push(format!("CIDR value {quoted} is ambiguous in this context (should be {choices}?)"));
    }
    if text != format!("{address}/{prefix}") {
        let canonical = format!("\"{network}/{prefix}\"");
        if address.is_ipv4() {
            warnings.push(format!("non-standard CIDR value {quoted} {FUTURE} {canonical}"));
        } else if warnings.is_empty() {
            warnings.push(format!("IPv6 CIDR value {quoted} should be in RFC 5952 canonical format ({canonical})"));
        }
    }
    warnings
}

fn small_number(digits: &str) -> Option<u8> {
    if digits.starts_with('+') { None } else { digits.parse().ok() }
}

fn width(address: IpAddr) -> u32 {
    if address.is_ipv4() { 32 } else { 128 }
}

pub fn masked(address: IpAddr, prefix: u32) -> IpAddr {
    let mask = u128::MAX.checked_shl(width(address) - prefix).unwrap_or(0);
    match address {
        IpAddr::V4(address) => Ipv4Addr::from(address.to_bits() & mask as u32).into(),
        IpAddr::V6(address) => Ipv6Addr::from(address.to_bits() & mask).into(),
    }
}

/// Whether every address of the second range is in the first.
pub fn contains((network, prefix): (IpAddr, u32), (other, other_prefix): (IpAddr, u32)) -> bool {
    network.is_ipv4() == other.is_ipv4() && prefix <= other_prefix && masked(network, prefix) == masked(other, prefix)
}

pub fn is_link_local(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

pub fn is_link_local_multicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.octets().starts_with(&[224, 0, 0]),
        IpAddr::V6(address) => address.segments()[0] & 0xff0f == 0xff02,
    }
}
