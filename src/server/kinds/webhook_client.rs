//! How the server reaches a webhook, for admission and for a custom resource's conversion.

use crate::server::validation::formats::Url;
use crate::server::validation::formats::names::{dns_1035_label, subdomain};
use crate::server::validation::node::Node;
use std::collections::HashSet;

pub fn check_client(client: Node) {
    if client.count_of(&["url", "service"]) != 1 {
        return client.required("exactly one of url or service is required");
    }
    client.with("url", check_url);
    client.with("service", check_service);
}

fn check_url(field: Node) {
    const FORM: &str = "; desired format: https://host[/path]";
    let url = match Url::parse(field.text()) {
        Ok(url) => url,
        Err(why) => return field.required(&format!("url must be a valid URL: {why}{FORM}")),
    };
    let refuse = |part: &str, rule: &str| field.invalid_as(part.into(), rule);
    if url.scheme != "https" {
        refuse(&url.scheme, &format!("'https' is the only allowed URL scheme{FORM}"));
    }
    if url.host.is_empty() {
        refuse("", &format!("host must be specified{FORM}"));
    }
    for (part, subject) in
        [(&url.user, "user information is"), (&url.fragment, "fragments are"), (&url.query, "query parameters are")]
    {
        if !part.is_empty() {
            refuse(part, &format!("{subject} not permitted in the URL"));
        }
    }
}

fn check_service(service: Node) {
    // The server blames each of the two on the other.
    service.get("namespace").named("name").require();
    service.get("name").named("namespace").require();
    let port = service.get("port");
    let path = service.get("path");
    if !(1..=65535).contains(&port.int()) {
        port.invalid("port is not valid: must be between 1 and 65535, inclusive");
    }
    if matches!(path.text(), "" | "/") {
        return;
    }
    if path.text() == "//" {
        return path.invalid("segment[0] may not be empty");
    }
    if !path.text().starts_with('/') {
        path.invalid("must start with a '/'");
    }
    // The server drops the first letter, whether it is a slash or not.
    let inner = path.text().get(1..).unwrap_or_default();
    for (index, segment) in inner.strip_suffix('/').unwrap_or(inner).split('/').enumerate() {
        match segment {
            "" => path.invalid(&format!("segment[{index}] may not be empty")),
            _ => {
                for complaint in &subdomain(segment) {
                    path.invalid(&format!("segment[{index}]: {complaint}"));
                }
            }
        }
    }
}

pub fn check_review_versions(versions: Node, when_absent: &str) {
    if versions.len() == 0 {
        return versions.required(when_absent);
    }
    let mut seen = HashSet::new();
    for version in versions.items() {
        if seen.insert(version.text().to_owned()) {
            version.conforms(dns_1035_label);
        } else {
            version.invalid("duplicate version");
        }
    }
    if !seen.contains("v1") && !seen.contains("v1beta1") {
        versions.invalid("must include at least one of v1, v1beta1");
    }
}
