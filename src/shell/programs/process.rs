//! One run of a program.

use super::options::Options;
use crate::shell::folder::Folder;
use crate::shell::host::Time;
use crate::shell::interrupt::{Interrupt, Run, check_length};

/// A regular expression takes about one unit of work for this many bytes.
const BYTES_PER_UNIT: usize = 100;

/// Gives the exit status.
pub type Program = fn(&mut Process) -> Run<u8>;

/// What the shell gives a program.
pub trait Surroundings {
    fn read_input(&mut self) -> Run<String>;
    fn now(&mut self) -> Time;
    fn folder(&mut self) -> Folder<'_>;
    fn environment(&self, name: &str) -> Run<String>;
}

pub struct Process<'a> {
    pub name: &'a str,
    pub words: &'a [String],
    pub shell: &'a mut dyn Surroundings,
    pub stdout: String,
    pub stderr: String,
    /// In the units of the shell's limit.
    pub work: usize,
}

impl<'a> Process<'a> {
    pub fn new(name: &'a str, words: &'a [String], shell: &'a mut dyn Surroundings) -> Self {
        Self { name, words, shell, stdout: String::new(), stderr: String::new(), work: 0 }
    }

    pub fn options(&self, flags: &str, valued: &str, long: &[(&str, char)]) -> Run<Options<'a>> {
        Options::read(self.name, self.words, flags, valued, long)
    }

    /// `-` is the standard input.
    pub fn read(&mut self, operand: &str) -> Run<String> {
        let text = match operand {
            "-" | "/dev/stdin" => self.shell.read_input()?,
            path => self.shell.folder().read(self.name, path)?.to_string(),
        };
        self.work += text.len() / BYTES_PER_UNIT;
        Ok(text)
    }

    /// The files one after the other, or without any the standard input.
    pub fn read_all(&mut self, operands: &[&str]) -> Run<String> {
        if operands.is_empty() {
            return self.read("-");
        }
        let mut text = String::new();
        for operand in operands {
            text += &self.read(operand)?;
            check_length(text.len())?;
        }
        Ok(text)
    }

    /// For a program that prints the names of several files, which is not modelled.
    pub fn read_one(&mut self, operands: &[&str]) -> Run<String> {
        if operands.len() > 1 { Err(self.not_modelled()) } else { self.read_all(operands) }
    }

    pub fn print(&mut self, text: &str) -> Run<()> {
        self.stdout.push_str(text);
        check_length(self.stdout.len())
    }

    pub fn print_line(&mut self, line: &str) -> Run<()> {
        self.print(line)?;
        self.print("\n")
    }

    /// Reports a failure after which the program goes on, and gives its status.
    pub fn go_on_after(&mut self, result: Run<()>) -> Run<u8> {
        match result {
            Err(Interrupt::Fails(status, message)) => {
                self.stderr.extend([message.as_str(), "\n"]);
                Ok(status)
            }
            other => other.map(|()| 0),
        }
    }

    pub fn not_modelled(&self) -> Interrupt {
        Interrupt::not_modelled(&format!("{} {}", self.name, self.words.join(" ")))
    }
}

/// Unlike `str::lines`, it leaves a carriage return in its line.
pub fn lines_of(text: &str) -> Vec<&str> {
    text.split_terminator('\n').collect()
}
