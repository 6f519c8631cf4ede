//! The command in Node: www/package/host.js as its host.

use crate::cli::{self, FolderEntry, Host, Outcome, Stream};
use std::io;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type NodeHost;
    type NodeError;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_bytes(this: &NodeHost, path: Option<&str>, limit: usize) -> Result<Vec<u8>, NodeError>;
    #[wasm_bindgen(method, js_name = isFolder)]
    fn has_folder(this: &NodeHost, path: &str) -> bool;
    #[wasm_bindgen(method, catch, js_name = walk)]
    fn entries(this: &NodeHost, folder: &str, recursive: bool) -> Result<JsValue, NodeError>;
    #[wasm_bindgen(method, catch, js_name = save)]
    fn save_text(this: &NodeHost, path: &str, text: &[u8]) -> Result<(), NodeError>;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn write_text(this: &NodeHost, descriptor: u8, text: &[u8]) -> Result<(), NodeError>;
    #[wasm_bindgen(method, js_name = isTerminal)]
    fn is_tty(this: &NodeHost, descriptor: u8) -> bool;
    #[wasm_bindgen(method, js_name = variable)]
    fn environment(this: &NodeHost, name: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = showProgress)]
    fn progress(this: &NodeHost, is_working: bool);

    #[wasm_bindgen(method, getter)]
    fn code(this: &NodeError) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &NodeError) -> String;
}

/// Gives the exit status, or nothing if the playground is to be served.
#[wasm_bindgen(js_name = runCommand)]
pub fn run_command(words: Vec<String>, host: &NodeHost) -> Option<u8> {
    match cli::run(&words, host) {
        Outcome::Exit(status) => Some(status),
        Outcome::Serve => None,
    }
}

impl Host for NodeHost {
    fn read(&self, path: Option<&str>, limit: usize) -> io::Result<Vec<u8>> {
        self.read_bytes(path, limit).map_err(io_error)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.has_folder(path)
    }

    fn walk(&self, folder: &str, recursive: bool) -> io::Result<Vec<FolderEntry>> {
        let entries = self.entries(folder, recursive).map_err(io_error)?;
        serde_wasm_bindgen::from_value(entries).map_err(|error| io::Error::other(error.to_string()))
    }

    fn save(&self, path: &str, text: &str) -> io::Result<()> {
        self.save_text(path, text.as_bytes()).map_err(io_error)
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        self.write_text(stream as u8, text.as_bytes()).map_err(io_error)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        self.is_tty(stream as u8)
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.environment(name)
    }

    fn show_progress(&self, is_working: bool) {
        self.progress(is_working);
    }
}

/// Node words one as `ENOENT: no such file or directory, open 'web.yaml'`.
fn io_error(error: NodeError) -> io::Error {
    let kind = match error.code().as_deref() {
        Some("ENOENT") => io::ErrorKind::NotFound,
        Some("EPIPE") => io::ErrorKind::BrokenPipe,
        _ => io::ErrorKind::Other,
    };
    let message = error.message();
    let words = message.split_once(": ").map_or(message.as_str(), |(_code, words)| words);
    io::Error::new(kind, words.split(", ").next().unwrap_or_default())
}
