//! ConfigMap and Secret.

use super::rules::{KindRules, Selectable};
use crate::server::validation::formats::names::config_key;
use crate::server::validation::node::Node;
use crate::value::edit::{clear, fill, put_in};
use crate::value::{Value, entries_of, text_of};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const RECREATION: &str = "Create one under a new name and point the Pods at it, or delete it and create it again.";

pub const CONFIG_MAP_RULES: KindRules = KindRules {
    recreation: |_, _| RECREATION,
    derived: |map, _| {
        (map["metadata"]["name"] == "kube-root-ca.crt").then_some((&["data"], "from the cluster's certificate"))
    },
    check: check_config_map,
    ..KindRules::MODELLED
};

pub const SECRET_RULES: KindRules = KindRules {
    recreation: |_, _| RECREATION,
    defaults: |secret| fill(secret, "type", "Opaque"),
    convert: move_string_data,
    check: check_secret,
    selectable: &[Selectable::text("type")],
    unchecked: &["whether a TLS Secret's certificate and key parse and match, which draws a warning"],
    ..KindRules::MODELLED
};

const MAX_BYTES: usize = 1024 * 1024;

fn decoded(entry: Node) -> Vec<u8> {
    STANDARD.decode(entry.text()).unwrap_or_default()
}

fn check_frozen(object: Node, fields: &[&str]) {
    if object.get("immutable").old() == true {
        for field in fields.iter().map(|field| object.get(field)).filter(Node::changed) {
            field.forbidden("field is immutable when `immutable` is set");
        }
    }
}

fn check_config_map(object: Node) {
    check_frozen(object, &["immutable", "data", "binaryData"]);
    let data = object.get("data");
    let binary = object.get("binaryData");
    let mut bytes = 0;
    for (key, entry) in data.entries() {
        entry.text_conforms(key, config_key);
        if binary.key(key).is_set() {
            entry.invalid_as(key.into(), "duplicate of key present in binaryData");
        }
        bytes += entry.text().len();
    }
    for (key, entry) in binary.entries() {
        entry.text_conforms(key, config_key);
        bytes += decoded(entry).len();
    }
    if bytes > MAX_BYTES {
        data.named("[]").too_long(MAX_BYTES);
    }
}

fn move_string_data(secret: &mut Value) {
    let texts = secret["stringData"].clone();
    for (key, text) in entries_of(&texts) {
        put_in(secret, "data", key, STANDARD.encode(text_of(text)).into());
    }
    clear(secret, "stringData");
}

fn check_secret(secret: Node) {
    secret.get("type").immutable();
    check_frozen(secret, &["immutable", "data"]);
    let data = secret.get("data");
    for (key, entry) in data.entries() {
        entry.text_conforms(key, config_key);
    }
    if data.entries().map(|(_, entry)| decoded(entry).len()).sum::<usize>() > MAX_BYTES {
        data.too_long(MAX_BYTES);
    }
    let absent = |keys: &'static [&str]| keys.iter().map(|key| data.key(key)).filter(|entry| !entry.is_set());
    match secret.text_at("type").strip_prefix("kubernetes.io/").unwrap_or_default() {
        "service-account-token" => {
            secret.get("metadata.annotations").key("kubernetes.io/service-account.name").require();
        }
        "dockercfg" => check_docker_config(data.key(".dockercfg")),
        "dockerconfigjson" => check_docker_config(data.key(".dockerconfigjson")),
        "basic-auth" if absent(&["username", "password"]).count() == 2 => {
            for entry in absent(&["username", "password"]) {
                entry.required("");
            }
        }
        "ssh-auth" => {
            data.key("ssh-privatekey").require();
        }
        "tls" => {
            for entry in absent(&["tls.crt", "tls.key"]) {
                entry.required("");
            }
            warn_of_missing_pem(data);
        }
        _ => {}
    }
}

fn check_docker_config(config: Node) {
    if !config.is_set() {
        return config.required("");
    }
    let bytes = decoded(config);
    let complaint = match serde_json::from_slice::<Value>(&bytes) {
        Ok(Value::Object(_) | Value::Null) => return,
        Ok(other) => {
            let found = crate::value::json_kind(&other);
            format!("json: cannot unmarshal {found} into Go value of type map[string]interface {{}}")
        }
        Err(error) if error.is_eof() => "unexpected end of JSON input".into(),
        Err(error) => syntax_complaint(&bytes, &error).unwrap_or_else(|| {
            config.doubt("the words in which the server refuses this JSON");
            "invalid character in JSON".into()
        }),
    };
    config.invalid_as("<secret contents redacted>".into(), &complaint);
}

/// In the words of Go's parser, for the common slips.
fn syntax_complaint(json: &[u8], error: &serde_json::Error) -> Option<String> {
    const PLACES: [(&str, &str); 5] = [
        ("expected value", "looking for beginning of value"),
        ("key must be a string", "looking for beginning of object key string"),
        ("expected `:`", "after object key"),
        ("expected `,` or `}`", "after object key:value pair"),
        ("trailing characters", "after top-level value"),
    ];
    let words = error.to_string();
    let (_, place) = PLACES.iter().find(|(opening, _)| words.starts_with(opening))?;
    let line = json.split(|byte| *byte == b'\n').nth(error.line().checked_sub(1)?)?;
    let found = char::from(*line.get(error.column().checked_sub(1)?)?);
    let escape = if matches!(found, '\'' | '\\') { "\\" } else { "" };
    Some(format!("invalid character '{escape}{found}' {place}"))
}

fn warn_of_missing_pem(data: Node) {
    let has_pem = |key| String::from_utf8_lossy(&decoded(data.key(key))).contains("-----BEGIN ");
    if let Some((_, input)) =
        [("tls.crt", "certificate"), ("tls.key", "key")].into_iter().find(|(key, _)| !has_pem(key))
    {
        data.warn_plainly(&format!("tls: failed to find any PEM data in {input} input"));
    }
}
