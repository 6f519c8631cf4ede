//! Lists the lessons and the recordings, so that adding one is adding its file.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;

    let mut lessons = String::new();
    for (folder, name) in files_by_folder("www/lessons", ".yaml")? {
        let path = format!("/www/lessons/{folder}/{name}.yaml");
        write!(lessons, "({folder:?}, {name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")?;
    }
    fs::write(Path::new(&out).join("lessons.rs"), format!("&[{lessons}]"))?;

    let mut tests = String::new();
    for (suite, name) in files_by_folder("tests/recordings", ".jsonl")? {
        // The lessons have a test of their own, and the package replays the scenarios.
        if suite != "lessons" && suite != "scenarios" {
            let test = format!("{suite}_{name}").replace(['-', '.'], "_");
            writeln!(tests, "#[test] fn {test}() {{ replay_kept({suite:?}, {name:?}) }}")?;
        }
    }
    fs::write(Path::new(&out).join("recordings.rs"), tests)?;
    Ok(())
}

/// The folder and the name of each `ROOT/FOLDER/NAME.ENDING`, in order.
fn files_by_folder(root: &str, ending: &str) -> io::Result<Vec<(String, String)>> {
    println!("cargo::rerun-if-changed={root}");
    let mut files = Vec::new();
    for folder in fs::read_dir(root)?.flatten().filter(|entry| entry.path().is_dir()) {
        for file in fs::read_dir(folder.path())? {
            if let Some(name) = file?.file_name().to_string_lossy().strip_suffix(ending) {
                files.push((folder.file_name().to_string_lossy().into_owned(), name.to_owned()));
            }
        }
    }
    files.sort();
    Ok(files)
}
