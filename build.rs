//! Lists the files of `www/lessons`, so that adding a lesson is adding its file.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=www/lessons");
    let mut rows = Vec::new();
    for folder in fs::read_dir("www/lessons")?.flatten().filter(|entry| entry.path().is_dir()) {
        for file in fs::read_dir(folder.path())? {
            if let Some(name) = file?.file_name().to_string_lossy().strip_suffix(".yaml") {
                rows.push((folder.file_name().to_string_lossy().into_owned(), name.to_owned()));
            }
        }
    }
    rows.sort();
    let mut list = String::new();
    for (folder, name) in rows {
        let path = format!("/www/lessons/{folder}/{name}.yaml");
        write!(list, "({folder:?}, {name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("lessons.rs"), format!("&[{list}]"))?)
}
