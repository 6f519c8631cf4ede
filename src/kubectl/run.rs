//! Runs one command line: each stage of its pipeline in turn.

use super::input::Input;
use super::programs::{run_curl, run_words};
use super::reply::{ErrorKind, Reply};
use super::stop::{Done, Stop, error_of};
use super::{curl, flags, verbs};
use crate::cluster::Cluster;
use crate::report::{Format, Problem};
use crate::shell::{self, Stage};
use crate::text::{self, excerpt};
use crate::value::{edit, items_of};

/// Programs that only print what they are given.
const FILTERS: &str = "awk base64 cat column cut echo egrep grep head jq less printf sed sort tail tee tr uniq wc yq";

/// Answers as kubectl does. No controller acts until the cluster is stepped.
pub fn run(cluster: &mut Cluster, line: &str, input: Input) -> Reply {
    let pipeline = match shell::pipeline(line) {
        Ok(pipeline) => pipeline,
        Err(problem) => return Reply { error: error_of(vec![problem.into()], true), ..Reply::default() },
    };
    let joined = (!pipeline.files.is_empty()).then(|| [&pipeline.files, input.files].concat());
    let input = Input { files: joined.as_deref().unwrap_or(input.files), ..input };
    let mut pipe = Pipe { cluster, reply: Reply::default() };
    let outcome = pipe.run(&pipeline.stages, input);
    let mut reply = pipe.reply;
    if let Err(stop) = outcome {
        reply.error = error_of(vec![stop], true);
    }
    if let Some(error) = &mut reply.error {
        error.may_write = error.kind == ErrorKind::NotModelled && !pipeline.stages.iter().all(only_reads);
    }
    reply
}

fn program(stage: &Stage) -> &str {
    stage.words.first().map_or("", String::as_str)
}

fn kubectl_words(stage: &Stage) -> Option<&[String]> {
    flags::after_kubectl(&stage.words).filter(|_| !stage.words.iter().any(|word| word == "xargs"))
}

fn only_reads(stage: &Stage) -> bool {
    if let ("curl", [_, words @ ..]) = (program(stage), &stage.words[..]) {
        return curl::only_reads(words);
    }
    let edits_file = stage.words.iter().any(|word| word == "-i");
    kubectl_words(stage).map_or(!edits_file && FILTERS.split(' ').any(|it| it == program(stage)), verbs::only_reads)
}

struct Pipe<'a> {
    cluster: &'a mut Cluster,
    reply: Reply,
}

impl Pipe<'_> {
    fn run(&mut self, stages: &[Stage], input: Input) -> Done {
        let Some((last, feeders)) = stages.split_last() else {
            return Err(Problem::new(format!("The command is empty. {}", verbs::MODELLED)).into());
        };
        if kubectl_words(last).is_none() && program(last) != "curl" {
            return Err(unknown_program(last));
        }
        let mut piped = input.stdin.map(String::from);
        for stage in feeders {
            piped = Some(self.feed(stage, Input { stdin: piped.as_deref(), ..input })?);
            if self.reply.error.is_some() {
                return Ok(());
            }
        }
        let mut own = self.client(last, Input { stdin: piped.as_deref(), ..input })?;
        self.reply.output.push_str(&own.output);
        self.reply.stdout = std::mem::take(&mut own.stdout);
        self.reply.advice = std::mem::take(&mut own.advice);
        self.reply.caveats = std::mem::take(&mut own.caveats);
        self.reply.waits = own.waits;
        self.reply.differs = own.differs;
        self.reply.absorb(own);
        Ok(())
    }

    fn client(&mut self, stage: &Stage, input: Input) -> Done<Reply> {
        let input = Input { stdin: stdin_of(stage, input)?, ..input };
        Ok(match kubectl_words(stage) {
            Some(words) => run_words(self.cluster, words, input),
            None => run_curl(self.cluster, stage.words.get(1..).unwrap_or_default(), input),
        })
    }

    /// What a stage before the last one prints.
    fn feed(&mut self, stage: &Stage, input: Input) -> Done<String> {
        if kubectl_words(stage).is_some() || program(stage) == "curl" {
            let mut own = self.client(stage, input)?;
            for warning in &own.warnings {
                self.reply.print_to_stderr(&format!("Warning: {warning}"));
            }
            let printed = std::mem::take(&mut own.stdout);
            self.reply.absorb(own);
            return Ok(printed);
        }
        let stdin = stdin_of(stage, input)?;
        let words: Vec<_> = stage.words.iter().map(String::as_str).collect();
        let printed = match words[..] {
            ["echo", text] | ["echo", "-n", text] | ["printf", "%s" | r"%s\n", text] => Some(text.into()),
            ["cat"] | ["cat", "-"] => stdin.map(String::from),
            ["cat", path] => Some(input.file(path)?.into()),
            ["tr", "-d", r"\n"] => stdin.map(|text| text.replace('\n', "")),
            ["jq" | "sed" | "grep", .., recipe] => stdin.and_then(|text| without_finalizers(text, recipe)),
            _ => None,
        };
        printed.ok_or_else(|| {
            Stop::not_modelled(&format!("This use of `{}` in a pipeline", excerpt(program(stage)))).and(
                "kubedry follows `echo`, `cat`, a here-document, kubectl, and \
                 `kubectl get namespace NAME -o json | jq '.spec.finalizers = []'`.",
            )
        })
    }
}

fn unknown_program(stage: &Stage) -> Stop {
    let name = if flags::after_kubectl(&stage.words).is_some() { "xargs" } else { program(stage) };
    Stop::not_modelled(&format!("`{}`", excerpt(name))).and(verbs::MODELLED)
}

fn stdin_of<'a>(stage: &'a Stage, input: Input<'a>) -> Done<Option<&'a str>> {
    match stage.input.as_deref() {
        Some("/dev/null") => Ok(Some("")),
        Some(path) => input.file(path).map(Some),
        None => Ok(stage.stdin.as_deref().or(input.stdin)),
    }
}

/// What the well-known `jq`, `sed` and `grep` recipes make of a Namespace.
fn without_finalizers(text: &str, recipe: &str) -> Option<String> {
    const EMPTY: &str = r#".spec.finalizers=[] .spec.finalizers|=[] .spec.finalizers=null .spec={} del(.spec)
        .spec={"finalizers":[]} .spec={finalizers:[]} del(.spec.finalizers) del(.spec.finalizers[])
        s/"finalizers":\[[^]]\+\]/"finalizers":[]/"#;
    const DROP: &str = r#".spec.finalizers-=["kubernetes"] del(.spec.finalizers[]|select(.=="kubernetes"))
        s/"kubernetes"// s/"kubernetes"//g /"kubernetes"/d"#;
    let recipe: String = recipe.split_whitespace().collect();
    let is_among = |recipes: &str| recipes.split_whitespace().any(|known| known == recipe);
    let mut namespace = text::read(text).ok()?.documents.pop().filter(|object| object["kind"] == "Namespace")?;
    let others = items_of(&namespace["spec"]["finalizers"]).iter().filter(|name| *name != "kubernetes");
    let kept = if is_among(EMPTY) { Vec::new() } else { is_among(DROP).then(|| others.cloned().collect())? };
    edit::set(&mut namespace, "spec.finalizers", kept);
    Some(text::write(&namespace, Format::Json))
}
