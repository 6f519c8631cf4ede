//! What credentials look like, by their names and by their own form.

const NAME_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "accountkey",
    "encryptionkey",
    "signingkey",
    "licensekey",
    "masterkey",
    "keydata",
    "credential",
    "credentials",
    "authorization",
    "connectionstring",
];
/// `existingSecret` and its like hold the name of a Secret.
const REFERENCES: &[&str] = &["existing", "pull", "tls", "ref", "use"];

const TOKEN_STARTS: &[&str] = &[
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xapp-",
    "sk_live_",
    "rk_live_",
    "sk-proj-",
    "sk-ant-",
    "AIza",
    "ya29.",
    "npm_",
    "pypi-AgE",
    "hvs.",
    "dckr_pat_",
    "SG.",
    "AGE-SECRET-KEY-",
];
/// `-----BEGIN` in base64, then the kinds of private key.
const ENCODED_KEY_START: &str = "LS0tLS1CRUdJTi";
const ENCODED_KEY_KINDS: &[&str] = &["BQUklWQVRF", "BSU0EgUFJJ", "BFQyBQUklW", "BPUEVOU1NI", "BFTkNSWVBU"];

pub fn is_credential_name(name: &str) -> bool {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
    let last_word = name.rsplit(['_', '-', '.']).next().filter(|word| word.len() < name.len()).unwrap_or_default();
    let is_reference = |start: &str| REFERENCES.iter().any(|word| start.ends_with(word));
    ["pass", "pwd", "pw"].iter().any(|word| last_word.eq_ignore_ascii_case(word))
        || NAME_ENDINGS.iter().any(|ending| letters.strip_suffix(ending).is_some_and(|start| !is_reference(start)))
}

/// A switch, a path, or a place that something else fills in.
pub fn is_harmless(value: &str) -> bool {
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['(', '{']) || name.chars().all(|letter| letter.is_ascii_uppercase() || letter == '_')
    });
    let is_path =
        ["/etc/", "/var/", "/run/", "/mnt/", "/vault/", "/secret"].iter().any(|start| value.starts_with(start));
    is_variable
        || is_path
        || value.starts_with("{{")
        || value.starts_with('<') && value.ends_with('>')
        || ["true", "false", "null", "yes", "no", "~"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

pub fn is_token_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '.' | '+' | '/')
}

/// What a run of token letters is, if its form gives it away.
pub fn token_kind(word: &str) -> Option<&'static str> {
    const SHORTEST: usize = 20;
    if word.len() < SHORTEST {
        return None;
    }
    let is_random = || word.contains(|letter: char| letter.is_ascii_digit()) && word.contains(char::is_uppercase);
    let is_private_key = |rest: &str| ENCODED_KEY_KINDS.iter().any(|kind| rest.starts_with(kind));
    Some(if word.starts_with("eyJ") && word.matches('.').count() >= 2 {
        "a JSON Web Token"
    } else if word.len() == SHORTEST && (word.starts_with("AKIA") || word.starts_with("ASIA")) {
        "an AWS access key"
    } else if word.strip_prefix(ENCODED_KEY_START).is_some_and(is_private_key) {
        "a private key"
    } else if word.starts_with("//hooks.slack.com/services/") {
        "a Slack webhook"
    } else if TOKEN_STARTS.iter().any(|start| word.starts_with(start)) && is_random() {
        "an access token"
    } else {
        return None;
    })
}

pub fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Whether the text is `$NAME` or `${NAME}`, and no more.
pub fn is_variable(text: &str) -> bool {
    text.trim()
        .strip_prefix('$')
        .is_some_and(|name| is_variable_name(name.trim_start_matches('{').trim_end_matches('}')))
}
