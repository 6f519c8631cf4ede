//! The built-in lessons that the reader has solved, as ids in the browser's storage.

use web_sys::Storage;

const KEY: &str = "kubedry.solved";

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn ids() -> Vec<String> {
    let stored = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    stored.unwrap_or_default().split_whitespace().map(String::from).collect()
}

pub fn add(id: &str) {
    let mut ids = ids();
    if !ids.iter().any(|known| known == id) {
        ids.push(id.into());
        storage().and_then(|storage| storage.set_item(KEY, &ids.join(" ")).ok());
    }
}
