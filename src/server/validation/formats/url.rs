//! URLs, split as Go splits them.

use crate::value::go_quote;

/// Each part as it was written, and empty if absent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Url {
    pub scheme: String,
    pub user: String,
    /// With the port.
    pub host: String,
    pub path: String,
    pub query: String,
    pub fragment: String,
}

impl Url {
    /// Takes a relative reference too. The error is in Go's words.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
        Ok(Self { fragment: fragment.into(), ..Self::read(rest, false)? })
    }

    /// An absolute URL or an absolute path, as in an HTTP request.
    pub fn parse_request(text: &str) -> Result<Self, String> {
        Self::read(text, true)
    }

    fn read(text: &str, is_request: bool) -> Result<Self, String> {
        let refuse = |why: &str| Err(format!("parse {}: {why}", go_quote(text)));
        let is_scheme = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_alphabetic())
                && word.chars().all(|sign| sign.is_ascii_alphanumeric() || "+-.".contains(sign))
        };
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let has_authority = !scheme.is_empty() || !(is_request || rest.starts_with("///"));
        let (authority, path) = match rest.strip_prefix("//") {
            Some(rest) if has_authority => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            _ if scheme.is_empty() || rest.starts_with('/') => ("", rest),
            _ => ("", ""),
        };
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        let after_address = host.strip_prefix('[').and_then(|inside| inside.rsplit_once(']')).map(|(_, port)| port);
        let port = after_address.or(host.rfind(':').map(|colon| &host[colon..])).unwrap_or_default();
        let is_foreign = |sign: &char| {
            sign.is_ascii() && !sign.is_ascii_alphanumeric() && !"-_.~!$&'()*+,;=:[]<>\"%".contains(*sign)
        };
        let is_escape = |digits: &&str| digits.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
        let is_relative = scheme.is_empty() && !rest.starts_with('/') && text != "*";
        if text.contains(|sign: char| sign.is_ascii_control()) {
            refuse("net/url: invalid control character in URL")
        } else if text.is_empty() && is_request {
            refuse("empty url")
        } else if text.starts_with(':') {
            refuse("missing protocol scheme")
        } else if is_relative && is_request {
            refuse("invalid URI for request")
        } else if is_relative && rest.split('/').next().is_some_and(|first| first.contains(':')) {
            refuse("first path segment in URL cannot contain colon")
        } else if host.starts_with('[') && after_address.is_none() {
            refuse("missing ']' in host")
        } else if !port.is_empty()
            && !port.strip_prefix(':').is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()))
        {
            refuse(&format!("invalid port {} after host", go_quote(port)))
        } else if let Some(sign) = host.chars().find(is_foreign) {
            refuse(&format!("invalid character {} in host name", go_quote(&sign.to_string())))
        } else if let Some(digits) =
            [host, path].iter().flat_map(|part| part.split('%').skip(1)).find(|digits| !is_escape(digits))
        {
            refuse(&format!("invalid URL escape \"%{}\"", digits.chars().take(2).collect::<String>()))
        } else {
            let [user, host, path, query] = [user, host, path, query].map(String::from);
            Ok(Self { scheme: scheme.to_ascii_lowercase(), user, host, path, query, fragment: String::new() })
        }
    }

    pub fn name_and_port(&self) -> (&str, &str) {
        let (name, port) = match self.host.rsplit_once(':') {
            Some(halves) if !self.host.ends_with(']') => halves,
            _ => (self.host.as_str(), ""),
        };
        (name.trim_matches(['[', ']']), port)
    }
}
