//! kubectl and curl as the programs of a shell.

use super::contexts::Contexts;
use super::input::Input;
use super::pipeline::Pipeline;
use super::programs::{run_curl, run_words};
use super::reply::{Error, ErrorKind, Reply};
use super::{flags, named_files, verbs};
use crate::cluster::Cluster;
use crate::controllers::effort;
use crate::report::Problem;
use crate::server::validation::formats::time;
use crate::shell::{self, Answer, Call, FileSource, GivenFiles, Host, Needs, Place, Printed, Session, Status, Time};

/// Holds the cluster that a script is played on, and decides when its controllers act.
pub trait Player {
    fn cluster(&mut self) -> &mut Cluster;
    fn before_pipeline(&mut self) {}
    fn after_pipeline(&mut self, pipeline: Pipeline);
    /// For `sleep`.
    fn settle(&mut self);
    /// How many writes the controllers have made so far.
    fn controller_steps(&self) -> usize;
    /// The rest of the script is of no use.
    fn has_had_enough(&self) -> bool {
        false
    }
}

pub struct Ending {
    pub status: Status,
    /// What was printed after the last pipeline.
    pub printed: String,
}

pub fn run_script(player: &mut dyn Player, session: &mut Session, script: &str, files: &dyn FileSource) -> Ending {
    let mut terminal = Terminal { player, open: None, printed: String::new(), contexts: Contexts::default(), work: 0 };
    let status = shell::run(session, script, files, &mut terminal).unwrap_or_else(|problem| {
        terminal.player.before_pipeline();
        let mut unread = unreadable(script, problem);
        unread.started_at = terminal.player.cluster().now();
        terminal.player.after_pipeline(unread);
        Status::Unknown
    });
    Ending { status, printed: terminal.printed }
}

fn unreadable(text: &str, problem: Problem) -> Pipeline {
    let mut pipeline = Pipeline::joined(text, Vec::new(), "", Status::Unknown);
    pipeline.calls.push(text.into());
    pipeline.add_error(Error { kind: ErrorKind::Input, problem, may_write: false });
    pipeline
}

/// Runs a text, at most up to the end of its `most`th pipeline. No controller acts, unless the text sleeps.
pub fn run_pipelines(
    cluster: &mut Cluster,
    session: &mut Session,
    text: &str,
    files: &dyn FileSource,
    most: usize,
) -> (Vec<Pipeline>, Ending) {
    let mut collector = Collector { cluster, pipelines: Vec::new(), most, controller_steps: 0 };
    let ending = run_script(&mut collector, session, text, files);
    (collector.pipelines, ending)
}

/// Runs a text as one command.
pub fn run_whole(cluster: &mut Cluster, session: &mut Session, text: &str, files: &dyn FileSource) -> Pipeline {
    if text.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('#')) {
        return unreadable(text, Problem::new(format!("The command is empty. {}", verbs::MODELLED)));
    }
    let (pipelines, ending) = run_pipelines(cluster, session, text, files, usize::MAX);
    Pipeline::joined(text, pipelines, &ending.printed, ending.status)
}

/// Answers a line in a new shell.
pub fn run(cluster: &mut Cluster, line: &str, input: Input) -> Reply {
    let files = GivenFiles::new(input.stdin, input.files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    run_whole(cluster, &mut Session::default(), line, &files).reply
}

struct Collector<'a> {
    cluster: &'a mut Cluster,
    pipelines: Vec<Pipeline>,
    most: usize,
    controller_steps: usize,
}

impl Player for Collector<'_> {
    fn cluster(&mut self) -> &mut Cluster {
        self.cluster
    }

    fn after_pipeline(&mut self, pipeline: Pipeline) {
        self.pipelines.push(pipeline);
    }

    fn settle(&mut self) {
        self.controller_steps += self.cluster.settle();
    }

    fn controller_steps(&self) -> usize {
        self.controller_steps
    }

    fn has_had_enough(&self) -> bool {
        self.pipelines.len() >= self.most
    }
}

struct Terminal<'a> {
    player: &'a mut dyn Player,
    open: Option<Pipeline>,
    /// Since the last pipeline.
    printed: String,
    contexts: Contexts,
    /// The calls and their requests so far.
    work: usize,
}

impl Terminal<'_> {
    fn reply_to(&mut self, call: &Call) -> Reply {
        let input = Input { stdin: call.stdin, files: call.files, editor: call.editor.map(|(_, editor)| editor) };
        let Some(words) = flags::after_kubectl(call.words).filter(|_| call.words[0] != "curl") else {
            return run_curl(self.player.cluster(), &call.words[1..], input);
        };
        match self.contexts.check(words, call.kubeconfig) {
            Ok(()) => run_words(self.player.cluster(), words, input),
            Err(why) => {
                let error = Error { kind: ErrorKind::NotModelled, problem: Problem::new(why), may_write: false };
                Reply { error: Some(error), ..Reply::default() }
            }
        }
    }
}

impl Host for Terminal<'_> {
    fn needs(&self, words: &[String]) -> Option<Needs> {
        named_files::needs(words)
    }

    fn begin_step(&mut self, place: &Place) {
        self.player.before_pipeline();
        let printed_before = std::mem::take(&mut self.printed);
        let started_at = self.player.cluster().now();
        self.open = Some(Pipeline { place: place.clone(), printed_before, started_at, ..Pipeline::default() });
    }

    fn call(&mut self, call: Call) -> Answer {
        let mut reply = self.reply_to(&call);
        self.work += reply.requests.len().max(1);
        if call.is_in_background {
            reply.waits = false;
            reply.advice.retain(|advice| advice.rule != "delete-waits");
        }
        if !call.shows_stderr {
            reply.warnings.clear();
        }
        let answer = Answer {
            stdout: std::mem::take(&mut reply.stdout),
            stderr: std::mem::take(&mut reply.stderr),
            output: std::mem::take(&mut reply.output),
            error: reply.error.as_ref().map(|error| format!("{}\n", error.problem.message)).unwrap_or_default(),
            status: status_of(&reply, call.words),
        };
        if let Some(pipeline) = &mut self.open {
            pipeline.status = answer.status;
            pipeline.calls.push(standalone(&call));
            pipeline.given_files.extend_from_slice(call.given_files);
            pipeline.absorb(reply);
        }
        answer
    }

    fn leave_unanswered(&mut self, problem: Problem, may_write: bool) {
        if let Some(pipeline) = &mut self.open {
            pipeline.add_error(Error { kind: ErrorKind::NotModelled, problem, may_write });
        }
    }

    fn end_step(&mut self, status: Option<Status>, is_handled: bool) {
        if let Some(pipeline) = self.open.take() {
            self.player.after_pipeline(Pipeline { status: status.unwrap_or(pipeline.status), is_handled, ..pipeline });
        }
    }

    fn skip(&mut self, place: &Place) {
        self.begin_step(place);
        if let Some(pipeline) = self.open.take() {
            self.player.after_pipeline(Pipeline { is_skipped: true, ..pipeline });
        }
    }

    fn print(&mut self, printed: Printed) {
        let Some(Pipeline { reply, .. }) = &mut self.open else {
            return self.printed.push_str(printed.output);
        };
        reply.output += printed.output;
        reply.stdout += printed.stdout;
        reply.stderr += printed.stderr;
    }

    fn sleep(&mut self, seconds: i64) {
        let start = self.player.cluster().now();
        self.player.settle();
        self.player.cluster().wait_until(start + seconds);
        self.player.settle();
    }

    fn now(&mut self) -> Time {
        let seconds = self.player.cluster().now();
        Time { seconds, text: time::text(seconds) }
    }

    fn work_done(&self) -> usize {
        self.work + self.player.controller_steps()
    }

    fn has_had_enough(&self) -> bool {
        effort::spend_on_command();
        effort::is_given_up() || self.player.has_had_enough()
    }
}

/// `kubectl diff` keeps 1 for "it differs", and fails with 2.
fn status_of(reply: &Reply, words: &[String]) -> Status {
    match &reply.error {
        Some(error) if error.kind == ErrorKind::NotModelled => Status::Unknown,
        Some(_) if flags::after_kubectl(words).and_then(flags::verb) == Some("diff") => Status::Known(2),
        Some(_) => Status::FAILURE,
        None => Status::of(!reply.differs),
    }
}

fn standalone(call: &Call) -> String {
    let mut words = call.words.to_vec();
    if let Some((editor, _)) = call.editor
        && words.iter().any(|word| word.starts_with("edit"))
    {
        words.splice(..0, ["env".into(), format!("KUBE_EDITOR={editor}")]);
    }
    let files: String = call.files.iter().map(|(name, text)| shell::writing_file(name, text)).collect();
    files + &shell::written(&words, call.stdin)
}
