//! What `vi FILE` and `kubectl edit` open. Saving is a command, so links, drafts and Undo need nothing of their own.

use super::params::Source;
use crate::cluster::Cluster;
use crate::kubectl::{self, Input, flags};
use crate::scenario::{Execution, Verdict};
use crate::shell::{self, Session, Shell};
use borsh::{BorshDeserialize, BorshSerialize};
use std::cell::RefCell;
use std::path::Path;

const EDITORS: &[&str] = &["code", "emacs", "nano", "vi", "vim"];
const EDITED_OBJECTS: &str = "/tmp/edited.yaml";

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct OpenedText {
    pub text: String,
    target: Target,
}

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
enum Target {
    File(String),
    /// With the `kubectl edit` that opened them.
    Objects(String),
    /// A file or a URL that a command reads, and that nobody has given.
    Lacking {
        name: String,
        reader: Reader,
    },
}

/// The command that lacks a file.
#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
enum Reader {
    /// The index of its `command`.
    Kept(usize),
    Unkept(String),
}

impl OpenedText {
    /// For a line such as `vi web.yaml`. A file that is not there is new.
    pub(super) fn of_file(session: &Session, line: &str) -> Option<Self> {
        let [program, name] = <[String; 2]>::try_from(lone_command(line)?).ok()?;
        if !EDITORS.contains(&program.as_str()) || name.starts_with('-') {
            return None;
        }
        Some(Self { text: session.written_file(&name).unwrap_or_default().into(), target: Target::File(name) })
    }

    /// For a `kubectl edit` that gets as far as its editor.
    pub(super) fn of_objects(cluster: &mut Cluster, session: &Session, line: &str) -> Option<Self> {
        let command = lone_command(line)?;
        let words = flags::after_kubectl(&command).filter(|words| flags::verb(words) == Some("edit"))?;
        let files: Vec<_> = session.written_files().map(|(name, text)| (name, text.to_owned())).collect();
        let opened = RefCell::new(None::<String>);
        let editor = |text: &str| -> Result<String, String> {
            opened.replace(Some(text.into()));
            Ok(text.into())
        };
        kubectl::run_words(cluster, words, Input { stdin: None, files: &files, editor: Some(&editor) });
        let target = Target::Objects(format!("kubectl {}", shell::written(words, None)));
        Some(Self { text: opened.take()?, target })
    }

    /// The first file that an unanswered command names, and that the shell does not have.
    pub(super) fn of_lacking(execution: &Execution, source: Option<Source>, session: &Session) -> Option<Self> {
        if execution.verdict != Verdict::Unanswered {
            return None;
        }
        let script = Shell::Bash.read(execution.sent.as_deref()?).ok()?;
        let needs = script.commands.iter().filter_map(|command| kubectl::needs(&command.texts()));
        let is_lacking = |name: &String| {
            let is_file = name.contains("://") || Path::new(name).extension().is_some();
            is_file && !name.contains('*') && session.written_file(name).is_none()
        };
        let name = needs.flat_map(|needs| needs.files).map(|file| file.name).find(is_lacking)?;
        let reader = match source {
            Some(source) => Reader::Kept(source.script),
            None => Reader::Unkept(execution.typed.clone()),
        };
        Some(Self { text: String::new(), target: Target::Lacking { name, reader } })
    }

    pub fn title(&self) -> &str {
        let (Target::File(title) | Target::Objects(title) | Target::Lacking { name: title, .. }) = &self.target;
        title
    }

    /// What Save does, in a sentence.
    pub fn purpose(&self) -> &'static str {
        match self.target {
            Target::File(_) => "Save runs a command that writes the file.",
            Target::Objects(_) => "Save runs the patch that kubectl works out from your edit.",
            Target::Lacking { .. } => "Paste its content. Save writes it, and runs the command again.",
        }
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { text: text.into(), target: self.target.clone() }
    }

    pub(super) fn is_of_objects(&self) -> bool {
        matches!(self.target, Target::Objects(_))
    }

    /// The index of the `command` that the file has to be written before.
    pub(super) fn needed_by(&self) -> Option<usize> {
        match self.target {
            Target::Lacking { reader: Reader::Kept(index), .. } => Some(index),
            _ => None,
        }
    }

    /// The commands that save the text in its place.
    pub fn script_to_save(&self) -> String {
        let ending = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
        let writing = |name| shell::writing_file(name, &format!("{}{ending}", self.text));
        match &self.target {
            Target::File(name) | Target::Lacking { name, reader: Reader::Kept(_) } => writing(name).trim_end().into(),
            Target::Lacking { name, reader: Reader::Unkept(line) } => writing(name) + line,
            Target::Objects(edit) => format!("{}KUBE_EDITOR='cp {EDITED_OBJECTS}' {edit}", writing(EDITED_OBJECTS)),
        }
    }
}

/// The words of a line that is one command, with nothing for the shell to fill in.
fn lone_command(line: &str) -> Option<Vec<String>> {
    if line.contains(['\n', '$', '`', '|', ';', '&', '<', '>']) {
        return None;
    }
    let script = Shell::Bash.read(line).ok()?;
    Some(script.commands.first()?.texts())
}
