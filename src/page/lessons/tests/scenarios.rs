//! A lesson on a complete cluster has been played on a default control plane, by `tests/oracle/scenarios.mjs`.

use super::*;
use crate::page::delete;
use crate::recordings::kept;
use crate::scenario::{History, Verdict};
use crate::schema::kinds::POD;

fn lessons() -> impl Iterator<Item = &'static Entry> {
    all().iter().filter(|lesson| lesson.view() == View::Delete && lesson.start().flag("complete"))
}

fn scenario(name: &str, inputs: &Params) -> String {
    let objects = inputs.text("objects").trim_end();
    let commands: Vec<_> = inputs.get_all("command").collect();
    format!("## {name}\nkubectl apply -f - <<'OBJECTS'\n{objects}\nOBJECTS\n# paste\n{}\n", commands.join("\n"))
}

#[test]
fn each_lesson_is_recorded_as_it_stands() {
    let mut outdated = Vec::new();
    for lesson in lessons() {
        let script: String = with_solution(lesson).map(|(name, inputs)| scenario(&name, &inputs)).collect();
        let path = format!("tests/recordings/lessons/{}.sh", lesson.id);
        if std::fs::read_to_string(&path).ok().as_ref() != Some(&script) {
            std::fs::write(&path, script).unwrap();
            outdated.push(path);
        }
    }
    assert!(outdated.is_empty(), "These were written anew. Record each into the .jsonl beside it: {outdated:?}");
}

#[test]
fn a_default_cluster_answers_as_the_lesson_does() {
    assert!(lessons().count() > 0);
    for lesson in lessons() {
        let recordings = kept(&format!("lessons/{}", lesson.id));
        assert_eq!(recordings.len(), with_solution(lesson).count(), "{}", lesson.id);
        for ((name, inputs), recording) in with_solution(lesson).zip(recordings) {
            let history = History::new(&delete::load(&inputs).unwrap().cluster, &delete::scripts(&inputs));
            assert_eq!(verdicts(&history), real_verdicts(&recording), "{name}");
            let real_pods = items_of(&recording["ending"]).iter().filter(|line| text_of(line).starts_with("Pod "));
            assert_eq!(history.end().all_of(POD).count(), real_pods.count(), "{name}");
        }
    }
}

fn verdicts(history: &History) -> Vec<(String, bool)> {
    let executions = history.commands().iter().map(|command| &command.execution);
    executions.map(|execution| (execution.typed.clone(), execution.verdict == Verdict::Accepted)).collect()
}

fn real_verdicts(recording: &Value) -> Vec<(String, bool)> {
    let steps = items_of(&recording["steps"]).iter();
    steps.map(|step| (text_of(&step["command"]).into(), step["status"] == 0)).collect()
}
