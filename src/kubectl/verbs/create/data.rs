//! The keys and values that a new ConfigMap or Secret gets from files and literals.

use crate::kubectl::client::Client;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::generator::check_variable_name;
use crate::text::excerpt;
use crate::value::{Value, edit, go_json, text_of};
use serde_json::json;
use sha2::{Digest, Sha256};

/// A key and its text.
pub type Entry<'t> = (&'t str, &'t str);

/// Those of `--from-file`, `--from-literal` and `--from-env-file`.
pub fn entries<'c>(client: &'c Client) -> Done<Vec<Entry<'c>>> {
    let files = client.arguments.list("from-file");
    let literals = client.arguments.all("from-literal");
    let env_files = client.arguments.list("from-env-file");
    if !env_files.is_empty() && (!files.is_empty() || !literals.is_empty()) {
        return Err(Stop::usage("from-env-file cannot be combined with from-file or from-literal"));
    }
    let mut entries = Vec::new();
    for source in files {
        entries.extend(of_file(client, source)?);
    }
    for source in literals {
        match source.split_once('=') {
            Some((key, text)) if !key.is_empty() => entries.push((key, text)),
            _ => return Err(Stop::usage(format!("invalid literal source {source}, expected key=value"))),
        }
    }
    for path in env_files {
        entries.extend(of_env_file(client.input.file(path)?)?);
    }
    Ok(entries)
}

/// `source` is `PATH`, `KEY=PATH` or a folder.
pub fn of_file<'c>(client: &'c Client, source: &'c str) -> Done<Vec<Entry<'c>>> {
    match source.split('=').collect::<Vec<_>>()[..] {
        [path] => match client.input.folder(path) {
            Some(files) => Ok(files),
            None => Ok(vec![(path.rsplit('/').next().unwrap_or(path), client.input.file(path)?)]),
        },
        ["", path] => Err(Stop::usage(format!("key name for file path {path} missing"))),
        [key, ""] => Err(Stop::usage(format!("file path for key name {key} missing"))),
        [_, path] if client.input.folder(path).is_some() => {
            Err(Stop::usage("cannot give a key name for a directory path"))
        }
        [key, path] => Ok(vec![(key, client.input.file(path)?)]),
        _ => Err(Stop::usage("key names or file paths cannot contain '='")),
    }
}

/// Quotes are a part of the value, as in kubectl.
fn of_env_file(text: &str) -> Done<Vec<Entry<'_>>> {
    let mut entries = Vec::new();
    for line in text.trim_start_matches('\u{feff}').lines().map(str::trim_start) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let Some((key, value)) = line.split_once('=') else {
            check_variable_name(line)?;
            return Err(Stop::not_modelled(&format!("Taking `{}` from the environment", excerpt(line))));
        };
        check_variable_name(key)?;
        entries.push((key, value));
    }
    Ok(entries)
}

/// With `--append-hash`, the name ends in a hash of the content.
pub fn append_hash(client: &Client, object: &mut Value) {
    /// Hexadecimal digits, less those with which words could be spelled.
    const DIGITS: &[u8; 16] = b"gh2k456789mbcdtf";
    if !client.arguments.is_on("append-hash") {
        return;
    }
    let name = text_of(&object["metadata"]["name"]);
    let mut content = json!({"kind": object["kind"], "name": name, "data": object["data"]});
    edit::copy(&mut content, "type", object);
    let mut hashed = format!("{name}-");
    for byte in Sha256::digest(go_json(&content)).iter().take(5) {
        hashed.extend([byte >> 4, byte & 15].map(|digit| char::from(DIGITS[usize::from(digit)])));
    }
    edit::set(object, "metadata.name", hashed);
}
