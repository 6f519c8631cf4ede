//! One bash pipeline, as its programs receive it.

use super::expansion::assignment;
use super::script::{Command, Word};
use super::{Shell, quote};
use crate::report::Problem;
use crate::text::excerpt;

pub struct Pipeline {
    pub stages: Vec<Stage>,
    /// The name and content of each file that the line itself writes, or makes with `<( )`.
    pub files: Vec<(String, String)>,
}

/// One command of a pipeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub words: Vec<String>,
    /// From a here-document or `<<<`.
    pub stdin: Option<String>,
    /// The file after `<`.
    pub input: Option<String>,
}

/// Variables and files may be set first. It refuses a second command, and anything that only a real shell could fill in.
pub fn pipeline(line: &str) -> Result<Pipeline, Problem> {
    let script = Shell::Bash.read(line.trim_start_matches('\u{feff}'))?;
    let prepares = |command: &&Command| {
        assignment(&command.words).is_some() || command.output.as_ref().is_some_and(|path| script.file(path).is_some())
    };
    let commands: Vec<_> = script.commands.iter().skip_while(prepares).collect();
    if commands.iter().skip(1).any(|command| !command.is_piped) {
        return Err(Problem::new("This is more than one command. Give one at a time."));
    }
    let mut files = Vec::new();
    for (name, content) in script.known.iter().filter(|(name, _)| !name.starts_with('$')) {
        check(content)?;
        files.push((name.clone(), content.text.clone()));
    }
    Ok(Pipeline { stages: commands.into_iter().map(Stage::of).collect::<Result<_, _>>()?, files })
}

impl Stage {
    pub(super) fn of(command: &Command) -> Result<Self, Problem> {
        command.words.iter().chain(&command.stdin).try_for_each(check)?;
        if let Some(word) = command.words.iter().find(|word| word.has_brace_list) {
            let word = excerpt(&word.text);
            let message = format!("bash makes several words of `{word}`, since its braces are not in quotes.");
            return Err(Problem::new(message + " Put it in single quotes, or write each word."));
        }
        let stdin = command.stdin.as_ref().map(|word| word.text.clone());
        let input = command.input.clone().filter(|_| stdin.is_none());
        Ok(Self { words: command.words.iter().flat_map(Word::fields).collect(), stdin, input })
    }
}

pub(super) fn check(word: &Word) -> Result<(), Problem> {
    let Some(unknown) = word.unknowns.first() else { return Ok(()) };
    let unknown = excerpt(unknown);
    Err(Problem::new(format!("Only a real shell can fill in `{unknown}`. Write its value, or use single quotes.")))
}

/// A pipeline as a line that bash reads back as it is.
pub fn written(stages: &[Stage]) -> String {
    let (mut commands, mut bodies) = (Vec::new(), String::new());
    for stage in stages {
        let words: Vec<_> = stage.words.iter().map(|word| quote(word)).collect();
        let (redirection, body) = stage.stdin.as_deref().map(feed).unwrap_or_default();
        let input = stage.input.as_ref().map(|path| format!(" < {}", quote(path))).unwrap_or_default();
        commands.push(words.join(" ") + &input + &redirection);
        bodies += &body;
    }
    commands.join(" | ") + &bodies
}

/// The line that writes a file, for [`pipeline`] to find before its command.
pub fn writing_file(path: &str, text: &str) -> String {
    let (redirection, body) = feed(text);
    format!("cat > {}{redirection}{body}\n", quote(path))
}

/// The redirection that gives a command this text, and what must follow its line.
fn feed(text: &str) -> (String, String) {
    if !text.ends_with('\n') {
        return (format!(" <<< {}", quote(text)), String::new());
    }
    let longest = text.lines().filter(|line| line.starts_with("EOF")).map(str::len).max();
    let terminator = format!("EOF{}", "_".repeat(longest.map_or(0, |length| length - 2)));
    (format!(" <<'{terminator}'"), format!("\n{text}{terminator}"))
}

/// The words of one bash command.
#[cfg(any(test, fuzzing))]
pub fn words(line: &str) -> Result<Vec<String>, Problem> {
    let mut stages = pipeline(line)?.stages.into_iter();
    match (stages.next(), stages.next()) {
        (stage, None) => Ok(stage.map(|stage| stage.words).unwrap_or_default()),
        _ => Err(Problem::new("This is a pipeline. Give one command.")),
    }
}
