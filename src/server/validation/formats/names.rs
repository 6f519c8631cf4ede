//! Names, keys and other short strings.

const DNS_LABEL: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const QUALIFIED: &str = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const ALPHANUMERIC_ENDS: &str = "and must start and end with an alphanumeric character";

pub fn dns_label(text: &str) -> Vec<String> {
    let mut complaints = length(text, 63);
    if is_dns_label(text) {
    } else if is_subdomain(text) {
        complaints.push("must not contain dots".into());
    } else {
        let rule = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-'";
        complaints.push(mismatch(&format!("{rule}, {ALPHANUMERIC_ENDS}"), &["my-name", "123-abc"], DNS_LABEL));
    }
    complaints
}

pub fn subdomain(text: &str) -> Vec<String> {
    let mut complaints = length(text, 253);
    if !is_subdomain(text) {
        let rule = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.'";
        complaints.push(mismatch(&format!("{rule}, {ALPHANUMERIC_ENDS}"), &["example.com"], &dotted(DNS_LABEL)));
    }
    complaints
}

/// A DNS search domain, which may hold underscores.
pub fn search_domain(text: &str) -> Vec<String> {
    let mut complaints = length(text, 253);
    if !text.split('.').all(|label| is_word(label.strip_prefix('_').unwrap_or(label), is_lower_or_digit, "-_")) {
        let rule = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', '-' or '.'";
        let pattern = dotted("_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?");
        complaints.push(mismatch(&format!("{rule}, {ALPHANUMERIC_ENDS}"), &["example.com"], &pattern));
    }
    complaints
}

pub fn wildcard_subdomain(text: &str) -> Vec<String> {
    let mut complaints = length(text, 253);
    if !text.strip_prefix("*.").is_some_and(is_subdomain) {
        let rule = "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must \
                    consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character";
        complaints.push(mismatch(rule, &["*.example.com"], &format!("\\*\\.{}", dotted(DNS_LABEL))));
    }
    complaints
}

/// A DNS label that starts with a letter, as a Service's name must.
pub fn dns_1035_label(text: &str) -> Vec<String> {
    let mut complaints = length(text, 63);
    if !is_dns_label(text) || text.starts_with(|first: char| first.is_ascii_digit()) {
        let rule = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
                    alphabetic character, and end with an alphanumeric character";
        complaints.push(mismatch(rule, &["my-name", "abc-123"], "[a-z]([-a-z0-9]*[a-z0-9])?"));
    }
    complaints
}

/// A label's key, a finalizer and the like: `example.com/name`.
pub fn qualified_name(text: &str) -> Vec<String> {
    let rule = || {
        let rule = format!("must consist of alphanumeric characters, '-', '_' or '.', {ALPHANUMERIC_ENDS}");
        mismatch(&rule, &["MyName", "my.name", "123-abc"], QUALIFIED)
    };
    let (mut complaints, name) = match text.split_once('/') {
        None => (Vec::new(), text),
        Some((_, name)) if name.contains('/') => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {} {prefix}", rule())];
        }
        Some(("", name)) => (vec!["prefix part must be non-empty".into()], name),
        Some((prefix, name)) => (subdomain(prefix).iter().map(|text| format!("prefix part {text}")).collect(), name),
    };
    if name.is_empty() {
        complaints.push("name part must be non-empty".into());
    }
    complaints.extend(length(name, 63).iter().map(|text| format!("name part {text}")));
    if !is_qualified(name) {
        complaints.push(format!("name part {}", rule()));
    }
    complaints
}

pub fn label_value(text: &str) -> Vec<String> {
    let mut complaints = length(text, 63);
    if !text.is_empty() && !is_qualified(text) {
        let rule = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.'";
        let examples = ["MyValue", "my_value", "12345"];
        complaints.push(mismatch(&format!("{rule}, {ALPHANUMERIC_ENDS}"), &examples, &format!("({QUALIFIED})?")));
    }
    complaints
}

/// The least that any object's name must be: one segment of a URL.
pub fn path_segment(text: &str) -> Vec<String> {
    if matches!(text, "." | "..") {
        return vec![format!("may not be '{text}'")];
    }
    ["/", "%"].iter().filter(|sign| text.contains(**sign)).map(|sign| format!("may not contain '{sign}'")).collect()
}

pub fn port_name(text: &str) -> Vec<String> {
    let rules = [
        (
            text.is_empty() || !text.chars().all(|letter| is_lower_or_digit(letter) || letter == '-'),
            "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)",
        ),
        (!text.contains(|letter: char| letter.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (text.contains("--"), "must not contain consecutive hyphens"),
        (text.starts_with('-') || text.ends_with('-'), "must not begin or end with a hyphen"),
    ];
    let mut complaints = length(text, 15);
    complaints.extend(rules.iter().filter(|(broken, _)| *broken).map(|(_, rule)| rule.to_string()));
    complaints
}

/// A key of a ConfigMap or Secret.
pub fn config_key(text: &str) -> Vec<String> {
    let mut complaints = length(text, 253);
    if !consists_of(text, "-._") {
        let rule = "a valid config key must consist of alphanumeric characters, '-', '_' or '.'";
        complaints.push(mismatch(rule, &["key.name", "KEY_NAME", "key-name"], "[-._a-zA-Z0-9]+"));
    }
    match text {
        "." | ".." => complaints.push(format!("must not be '{text}'")),
        _ if text.starts_with("..") => complaints.push("must not start with '..'".into()),
        _ => {}
    }
    complaints
}

pub fn variable_name(text: &str) -> Vec<String> {
    let rule = "a valid environment variable name must consist only of printable ASCII characters other than '='";
    unless(text.chars().all(|letter| matches!(letter, ' '..='~') && letter != '='), || rule.into())
}

pub fn header_name(text: &str) -> Vec<String> {
    let rule = "a valid HTTP header must consist of alphanumeric characters or '-'";
    unless(consists_of(text, "-"), || mismatch(rule, &["X-Header-Name"], "[-A-Za-z0-9]+"))
}

pub fn percent(text: &str) -> Vec<String> {
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    let rule = "a valid percent string must be a numeric string followed by an ending '%'";
    unless(text.strip_suffix('%').is_some_and(is_number), || mismatch(rule, &["1%", "93%"], "[0-9]+%"))
}

/// A path that stays inside its volume.
pub fn descending_path(text: &str) -> Vec<String> {
    let mut complaints = unless(!text.starts_with('/'), || "must be a relative path".into());
    complaints.extend(no_backsteps(text));
    complaints
}

pub fn no_backsteps(text: &str) -> Vec<String> {
    unless(text.split('/').all(|part| part != ".."), || "must not contain '..'".into())
}

/// The name of a file that the kubelet writes into a volume.
pub fn file_path(text: &str) -> Vec<String> {
    let mut complaints = descending_path(text);
    if text.starts_with("..") && !text.starts_with("../") {
        complaints.push("must not start with '..'".into());
    }
    complaints
}

pub fn sysctl_name(text: &str) -> Vec<String> {
    let segment = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?";
    let fits = text.len() <= 253 && text.split(['.', '/']).all(|part| is_word(part, is_lower_or_digit, "-_"));
    unless(fits, || format!("must have at most 253 characters and match regex ^({segment}[\\./])*{segment}$"))
}

/// The start of a name may end in a hyphen, since more follows.
pub fn completed(prefix: &str) -> String {
    prefix.strip_suffix('-').map_or(prefix.into(), |stem| format!("{stem}a"))
}

pub fn unless(holds: bool, complaint: impl Fn() -> String) -> Vec<String> {
    if holds { Vec::new() } else { vec![complaint()] }
}

fn length(text: &str, limit: usize) -> Vec<String> {
    unless(text.len() <= limit, || format!("must be no more than {limit} characters"))
}

fn mismatch(rule: &str, examples: &[&str], pattern: &str) -> String {
    let examples: Vec<_> = examples.iter().map(|example| format!("'{example}', ")).collect();
    format!("{rule} (e.g. {}regex used for validation is '{pattern}')", examples.join(" or "))
}

fn dotted(pattern: &str) -> String {
    format!("{pattern}(\\.{pattern})*")
}

fn is_lower_or_digit(letter: char) -> bool {
    letter.is_ascii_lowercase() || letter.is_ascii_digit()
}

/// Letters at both ends, and letters or `inner` signs between.
fn is_word(text: &str, is_letter: fn(char) -> bool, inner: &str) -> bool {
    text.starts_with(is_letter)
        && text.ends_with(is_letter)
        && text.chars().all(|letter| is_letter(letter) || inner.contains(letter))
}

fn consists_of(text: &str, signs: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || signs.contains(letter))
}

fn is_dns_label(text: &str) -> bool {
    is_word(text, is_lower_or_digit, "-")
}

fn is_subdomain(text: &str) -> bool {
    text.split('.').all(is_dns_label)
}

fn is_qualified(text: &str) -> bool {
    is_word(text, |letter| letter.is_ascii_alphanumeric(), "-_.")
}
