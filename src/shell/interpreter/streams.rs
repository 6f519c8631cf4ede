//! Where a command reads and writes.

use crate::shell::interrupt::{Interrupt, Run};
use std::cell::RefCell;
use std::rc::Rc;

/// The stages of a pipeline run one after the other, so a pipe is a text.
#[derive(Clone, Default)]
pub struct Pipe(Rc<RefCell<Buffer>>);

#[derive(Default)]
struct Buffer {
    text: String,
    /// How many bytes have been read.
    taken: usize,
    /// Why the text is not known, in a sentence.
    unknown: Option<String>,
}

impl Pipe {
    pub fn of(text: String) -> Self {
        Self(Rc::new(RefCell::new(Buffer { text, ..Buffer::default() })))
    }

    pub fn unknown(why: String) -> Self {
        Self(Rc::new(RefCell::new(Buffer { unknown: Some(why), ..Buffer::default() })))
    }

    /// Returns the new length.
    pub fn write(&self, text: &str) -> usize {
        let mut buffer = self.0.borrow_mut();
        buffer.text.push_str(text);
        buffer.text.len()
    }

    pub fn forget(&self) {
        let why = "This reads the output of a command that kubedry could not play.";
        self.0.borrow_mut().unknown.get_or_insert_with(|| why.into());
    }

    /// All that is left.
    pub fn take_all(&self) -> Run<String> {
        self.take(str::len)
    }

    /// With its line break, if it has one.
    pub fn take_line(&self) -> Run<String> {
        self.take(|rest| rest.find('\n').map_or(rest.len(), |end| end + 1))
    }

    fn take(&self, length_of: fn(&str) -> usize) -> Run<String> {
        let mut buffer = self.0.borrow_mut();
        if let Some(why) = &buffer.unknown {
            return Err(Interrupt::Unknown(why.clone()));
        }
        let rest = buffer.text.get(buffer.taken..).unwrap_or_default();
        let text = rest.get(..length_of(rest)).unwrap_or_default().to_string();
        buffer.taken += text.len();
        Ok(text)
    }
}

#[derive(Clone)]
pub enum Sink {
    /// The script's own.
    Stdout,
    Stderr,
    Null,
    Pipe(Pipe),
    File(String),
}

impl Sink {
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout | Self::Stderr)
    }
}

#[derive(Clone)]
pub struct Streams {
    /// `None` is the script's own standard input.
    pub input: Option<Pipe>,
    pub output: Sink,
    pub errors: Sink,
}

impl Default for Streams {
    fn default() -> Self {
        Self { input: None, output: Sink::Stdout, errors: Sink::Stderr }
    }
}
