//! The command lines that a simulated cluster takes.

mod create;
mod delete;
mod get;
mod rest;
mod selector;
mod target;

pub use create::CreateCommand;
pub use delete::DeleteCommand;
pub use get::{GetCommand, Layout};
pub use rest::{Body, Method, RestRequest};
pub use target::Target;

use super::{PatchCommand, flags};
use crate::report::Problem;
use crate::shell::{self, Stage};
use crate::text::excerpt;

const SUPPORTED: &str = "kubedry runs `kubectl delete`, `patch`, `get` and `create -f -`, `kubectl replace --raw` on \
                         a Namespace's `/finalize`, and a REST DELETE through `kubectl delete --raw` or `curl`.";

pub enum ClusterCommand {
    Delete(DeleteCommand),
    Get(GetCommand),
    Patch(PatchCommand),
    Create(CreateCommand),
    Rest(RestRequest),
}

impl ClusterCommand {
    pub fn read(line: &str) -> Result<Self, Problem> {
        let stages = shell::pipeline(line)?.stages;
        let Some((last, feeders)) = stages.split_last().filter(|(last, _)| !last.words.is_empty()) else {
            return Err(unsupported("The command is empty"));
        };
        let input = || input(last, feeders);
        let Some(words) = flags::after_kubectl(&last.words) else {
            return match last.words.first().map_or("", String::as_str) {
                "curl" => rest::read_curl(&last.words, input()?).map(Self::Rest),
                program => Err(unsupported(&format!("`{}` is not supported", excerpt(program)))),
            };
        };
        if last.words.iter().any(|word| word == "xargs") {
            return Err(unsupported("`xargs` is not supported"));
        }
        let is_raw = words.iter().any(|word| word == "--raw" || word.starts_with("--raw="));
        match flags::verb(words) {
            Some("delete") if is_raw => rest::read_raw(words, Method::Delete, input()?).map(Self::Rest),
            Some("replace") if is_raw => rest::read_raw(words, Method::Put, input()?).map(Self::Rest),
            Some("delete") => DeleteCommand::read(words).map(Self::Delete),
            Some("get") => GetCommand::read(words).map(Self::Get),
            Some("patch") => PatchCommand::from_words(words, input()?.text()).map(Self::Patch).map_err(as_kubectl),
            Some("create") => CreateCommand::read(words, input()?.text()).map(Self::Create),
            Some(verb) => Err(unsupported(&format!("`kubectl {}` is not supported", excerpt(verb)))),
            None => Err(unsupported("The command has no verb")),
        }
    }
}

/// What the last command of a pipeline reads.
fn input(last: &Stage, feeders: &[Stage]) -> Result<Body, Problem> {
    if let Some(text) = &last.stdin {
        return Ok(Body::Text(text.clone()));
    }
    let Some((source, filters)) = feeders.split_first() else { return Ok(Body::Empty) };
    let words: Vec<_> = source.words.iter().map(String::as_str).collect();
    let text = match words[..] {
        ["echo", text] | ["echo", "-n", text] | ["printf", "%s" | r"%s\n", text] => Some(text),
        ["cat"] | ["cat", "-"] => source.stdin.as_deref(),
        _ => None,
    };
    let is_get = flags::after_kubectl(&source.words).and_then(flags::verb) == Some("get");
    let body = match text {
        Some(text) if filters.is_empty() => Some(Body::Text(text.into())),
        _ if is_get => rest::edited_namespace(filters),
        _ => None,
    };
    body.ok_or_else(|| {
        Problem::new(
            "kubedry cannot run this pipeline. It follows `echo`, a here-document, and \
             `kubectl get namespace NAME -o json | jq '.spec.finalizers = []'`.",
        )
    })
}

pub fn unsupported(what: &str) -> Problem {
    Problem::new(format!("{what}. {SUPPORTED}"))
}

/// An error that kubectl finds by itself.
pub fn kubectl_error(message: &str) -> Problem {
    Problem::new(format!("error: {message}"))
}

fn as_kubectl(problem: Problem) -> Problem {
    Problem { message: format!("error: {}", problem.message), ..problem }
}
