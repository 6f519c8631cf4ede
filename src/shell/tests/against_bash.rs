//! Scripts played in a real bash and in the interpreter, with the same stand-in for kubectl in both.

use super::generated;
use crate::report::Problem;
use crate::shell::*;
use std::rc::Rc;

const TABLE: &str = "NAME    READY   STATUS    RESTARTS\nweb-b   1/1     Running   10\ndb-0    0/1     Pending   2\nweb-a   1/1     Running   0\n";

/// `get` prints a table, `apply` prints its input, `fail` fails, and any other verb repeats its words.
const STAND_IN: &str = r#"#!/bin/sh
{ printf '[%s]' "$@"; echo; } >> "$CALLS"
case $1 in
  get) printf %s "$TABLE" ;;
  apply) cat ;;
  fail) echo refused >&2; exit 1 ;;
  *) echo "$*" ;;
esac
"#;

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    calls: String,
    stdout: String,
    status: Status,
    unanswered: Vec<String>,
}

impl Host for Outcome {
    fn needs(&self, words: &[String]) -> Option<Needs> {
        let stdin = FileName { name: "-".into(), recursive: false, is_manifest: true };
        let files = if words.get(1).is_some_and(|verb| verb == "apply") { vec![stdin] } else { Vec::new() };
        (words[0] == "kubectl").then_some(Needs { files, may_write: true })
    }

    fn call(&mut self, call: Call) -> Answer {
        let words = &call.words[1..];
        self.calls += &format!("[{}]\n", words.join("]["));
        let stdout = match words.first().map_or("", String::as_str) {
            "get" => TABLE.into(),
            "apply" => call.stdin.unwrap().into(),
            "fail" => return Answer { error: "refused\n".into(), status: Status::FAILURE, ..Answer::default() },
            _ => words.join(" ") + "\n",
        };
        Answer { output: stdout.clone(), stdout, ..Answer::default() }
    }

    fn leave_unanswered(&mut self, problem: Problem, _: bool) {
        self.unanswered.push(problem.message);
    }

    fn print(&mut self, printed: Printed) {
        self.stdout += printed.stdout;
    }

    fn begin_step(&mut self, _: &Place) {}

    fn end_step(&mut self, _: Option<Status>, _: bool) {}

    fn skip(&mut self, _: &Place) {}

    fn sleep(&mut self, _: i64) {}

    fn now(&mut self) -> Time {
        Time::default()
    }

    fn work_done(&self) -> usize {
        0
    }
}

struct EmptyFolder;

impl FileSource for EmptyFolder {
    fn read(&self, path: &str) -> Result<Rc<str>, FileError> {
        match path {
            "/dev/stdin" => Ok("".into()),
            "." => Err(FileError::IsFolder),
            _ => Err(FileError::Missing),
        }
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, bool)>> {
        (folder == ".").then(Vec::new)
    }
}

fn in_kubedry(script: &str) -> Outcome {
    let mut outcome = Outcome::default();
    match run(&mut Session::default(), script, &EmptyFolder, &mut outcome) {
        Ok(status) => outcome.status = status,
        Err(problem) => outcome.unanswered.push(problem.message),
    }
    outcome
}

fn in_bash(script: &str, label: &str) -> Outcome {
    use std::os::unix::fs::PermissionsExt;
    let root = std::env::temp_dir().join(format!("kubedry-shell-{}-{label}", std::process::id()));
    let path = |name: &str| root.join(name);
    std::fs::create_dir_all(path("work")).unwrap();
    std::fs::write(path("kubectl"), STAND_IN).unwrap();
    std::fs::set_permissions(path("kubectl"), PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::write(path("script"), script).unwrap();
    let output = std::process::Command::new("bash")
        .args(["-O", "expand_aliases", "../script"])
        .current_dir(path("work"))
        .env_clear()
        .env("PATH", format!("{}:{}", root.display(), std::env::var("PATH").unwrap()))
        .env("CALLS", path("calls"))
        .envs([("LC_ALL", "C"), ("TABLE", TABLE)])
        .output()
        .unwrap();
    let calls = std::fs::read_to_string(path("calls")).unwrap_or_default();
    std::fs::remove_dir_all(root).unwrap();
    let status = Status::Known(output.status.code().unwrap() as u8);
    Outcome { calls, stdout: String::from_utf8(output.stdout).unwrap(), status, unanswered: Vec::new() }
}

fn assert_alike(scripts: impl Iterator<Item = String>, label: &str) {
    let mut differences = Vec::new();
    for script in scripts {
        let ours = in_kubedry(&script);
        let real = in_bash(&script, label);
        if ours != real {
            differences.push(format!("{script}\n  kubedry: {ours:?}\n  bash:    {real:?}"));
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n\n"));
}

/// Each paragraph of a file is a script.
fn written_scripts(name: &str) -> impl Iterator<Item = String> {
    let text = std::fs::read_to_string(format!("{}/tests/samples/shell/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Vec::from_iter(text.split("\n\n").map(|script| format!("{script}\n"))).into_iter()
}

#[test]
fn the_language_is_that_of_bash() {
    assert_alike(written_scripts("language.sh"), "language");
}

/// Other systems' programs differ from GNU's in details.
#[cfg(target_os = "linux")]
#[test]
fn the_programs_print_what_the_real_ones_do() {
    assert_alike(written_scripts("programs.sh"), "programs");
}

#[cfg(target_os = "linux")]
#[test]
fn generated_scripts_run_the_same_commands_with_the_same_output_and_status() {
    let count = std::env::var("KUBEDRY_SCRIPTS").map_or(100, |count| count.parse().unwrap());
    assert_alike((0..count).map(generated::script), "generated");
}
