//! Runs one command line: each stage of its pipeline in turn.

use super::client::Client;
use super::flags;
use super::input::Input;
use super::reply::Reply;
use super::stop::{Done, Stop, error_of};
use super::verbs;
use crate::cluster::Cluster;
use crate::report::{Format, Problem, Severity};
use crate::shell::{self, Stage};
use crate::text::{self, excerpt};
use crate::value::{edit, items_of};

/// Programs that only print what they are given.
const FILTERS: &str = "awk base64 cat column cut echo egrep grep head jq less printf sed sort tail tee tr uniq wc yq";

/// Answers as kubectl does. No controller acts until the cluster is stepped.
pub fn run(cluster: &mut Cluster, line: &str, input: Input) -> Reply {
    let (mut reply, mut stops, mut may_write) = (Reply::default(), Vec::new(), true);
    let outcome = shell::pipeline(line).map_err(Stop::from).and_then(|pipeline| {
        may_write = !pipeline.stages.iter().all(only_reads);
        let joined = (!pipeline.files.is_empty()).then(|| [&pipeline.files, input.files].concat());
        let input = Input { files: joined.as_deref().unwrap_or(input.files), ..input };
        Pipe { cluster, reply: &mut reply, stops: &mut stops }.run(&pipeline.stages, input)
    });
    stops.extend(outcome.err());
    if stops.is_empty() {
        // kubectl got past a refused request, as in `apply --force`.
        reply.advice.iter_mut().for_each(|advice| advice.severity = advice.severity.min(Severity::Warning));
    }
    Reply { error: error_of(stops, may_write), ..reply }
}

fn program(stage: &Stage) -> &str {
    stage.words.first().map_or("", String::as_str)
}

fn kubectl_words(stage: &Stage) -> Option<&[String]> {
    flags::after_kubectl(&stage.words).filter(|_| !stage.words.iter().any(|word| word == "xargs"))
}

fn only_reads(stage: &Stage) -> bool {
    let edits_file = stage.words.iter().any(|word| word == "-i");
    kubectl_words(stage).map_or(!edits_file && FILTERS.split(' ').any(|it| it == program(stage)), verbs::only_reads)
}

struct Pipe<'a> {
    cluster: &'a mut Cluster,
    reply: &'a mut Reply,
    stops: &'a mut Vec<Stop>,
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
            if !self.stops.is_empty() {
                return Ok(());
            }
        }
        self.client(last, Input { stdin: piped.as_deref(), ..input })
    }

    fn client(&mut self, stage: &Stage, input: Input) -> Done {
        let input = Input { stdin: stdin_of(stage, input)?, ..input };
        let words = kubectl_words(stage);
        let mut client = Client::new(self.cluster, words.unwrap_or(&stage.words), input, self.reply, self.stops);
        if words.is_some() { verbs::run(&mut client) } else { verbs::curl(&mut client) }
    }

    /// What a stage before the last one prints.
    fn feed(&mut self, stage: &Stage, input: Input) -> Done<String> {
        if kubectl_words(stage).is_some() {
            let mut own = Reply::default();
            Pipe { cluster: self.cluster, reply: &mut own, stops: self.stops }.client(stage, input)?;
            own.warnings.iter().for_each(|warning| self.reply.warn(warning));
            self.reply.effects.append(&mut own.effects);
            return Ok(own.stdout);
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
