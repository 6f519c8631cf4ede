//! What no real bash can be asked: steps, unknown values, limits, and what lasts between commands.

use crate::api::{Cluster, ClusterOptions, CommandInput, Playback, Verdict, Verdict::*};
use crate::cluster::Options;
use crate::scenario::{History, Script, load};

fn cluster() -> Cluster {
    let mut cluster = Cluster::new("", ClusterOptions::default()).unwrap();
    cluster.run("kubectl create configmap a; kubectl create configmap b").unwrap();
    cluster
}

fn play(script: &str) -> Playback {
    cluster().play(script, &CommandInput::default())
}

fn lines(script: &str) -> Vec<(usize, Verdict)> {
    play(script).steps.iter().map(|step| (step.line, step.verdict)).collect()
}

#[test]
fn printed_text_stands_in_one_step_only() {
    let played = play(
        "echo start\nN=$(kubectl get cm a -o name)\nkubectl get $N -o name > f\necho \"is $(kubectl get cm b -o name)\"\n\
         for n in a b; do\n  kubectl get cm $n -o name\ndone | sort -r\nkubectl get cm a -o name |\n  tr a-z A-Z\ncat f",
    );
    let steps: Vec<_> = played.steps.iter().map(|step| (step.line, step.stdout.as_str())).collect();
    let sorted = "configmap/b\nconfigmap/a\n";
    let wanted =
        [(2, ""), (3, ""), (4, ""), (4, "is configmap/b\n"), (6, ""), (6, ""), (5, sorted), (8, "CONFIGMAP/A\n")];
    assert_eq!(steps, wanted);
    assert_eq!((played.steps[0].printed_before.as_str(), played.printed_after.as_str()), ("start\n", "configmap/a\n"));
}

#[test]
fn a_step_is_shown_as_it_was_typed() {
    let here = "cat <<EOF | kubectl create -f -\n{apiVersion: v1, kind: Secret, metadata: {name: é}}\nEOF";
    let played = play(&format!("# é\n$ {here}\ntrue && \\\n  kubectl get cm a # note\n"));
    let typed: Vec<_> = played.steps.iter().map(|step| (step.line, step.command.as_str())).collect();
    assert_eq!(typed, [(2, here), (6, "kubectl get cm a")]);
    assert_eq!(play("me@host:~$ echo a\n(echo b) > f\n(( 3 % 2 )) && cat f # kubectl get cm").printed_after, "a\nb\n");
}

#[test]
fn the_status_is_that_of_bash_unless_that_hides_a_refusal() {
    let same = "kubectl diff -f - <<< '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}'";
    for (script, status) in [
        ("kubectl get cm a; exit 7", 7),
        ("kubectl get cm nope", 1),
        ("kubectl get cm nope || true; kubectl get cm a", 0),
        ("kubectl get cm nope; kubectl get cm a", 1),
        ("#!/bin/bash -e\nkubectl get cm nope\nkubectl get cm a", 1),
        (&format!("set -e\n{same}\nkubectl get cm a"), 1),
        ("helm list; true", 2),
        ("kubectl delete cm", 2),
        ("kubectl get secret -o name | xargs kubectl delete || true", 0),
    ] {
        let played = play(script);
        assert_eq!((played.status, played.ok), (status, status == 0), "{script}");
    }
    let unmatched = &play("kubectl get cm | grep nothing").steps[0];
    assert!(!unmatched.ok && unmatched.verdict == Accepted);
    let handled = play("if kubectl get cm nope 2>/dev/null; then exit 1; fi");
    assert!(handled.ok && handled.steps[0].is_handled && handled.steps[0].error.is_some());
}

#[test]
fn nothing_is_played_on_what_is_not_known() {
    for script in [
        "N=$(helm list -q)\nkubectl delete cm $N",
        "N=a; helm status web || N=b\nkubectl delete cm $N",
        "if helm status web; then\nkubectl delete cm a; else kubectl delete cm b; fi",
        "helm status web\n[ $? = 0 ] && kubectl delete cm a",
        "helm template . > f\nkubectl delete -f f",
        "echo a > f; yq -i .a f\nkubectl delete cm $(cat f)",
        "helm list -q | grep a | while read n; do\nkubectl delete cm $n; done",
        "for n in a b; do helm status $n || continue\nkubectl delete cm $n; done",
        "f() { helm status web || return\nkubectl delete cm a; }; f",
        "case $STAGE in\nprod) kubectl delete cm a ;; esac",
        "cd absent &&\nkubectl delete cm a",
        "echo a > f; cd $HERE\nkubectl delete cm $(cat f)",
        "\nkubectl delete cm $1",
        "\nkubectl get cm -o name | awk '{n++} END {print n}' | xargs kubectl delete",
        "kubectl --context a get cm\nkubectl --context b delete cm a",
    ] {
        let played = play(script);
        let last = played.steps.last().unwrap();
        assert!(played.summary.removed.is_empty() && played.status == 2, "{script}: {played:#?}");
        assert_eq!((last.line, last.verdict), (2, Unanswered), "{script}");
    }
}

#[test]
fn what_does_not_depend_on_it_is_played() {
    assert_eq!(lines("echo \"as $USER\"\nkubectl delete cm ${NAME:-a}"), [(2, Accepted)]);
    assert_eq!(lines("for n in $ALL; do break; done\nkubectl delete cm a"), [(2, Accepted)]);
    assert_eq!(lines("cd absent\necho a > f; kubectl delete cm $(cat f)"), [(1, Unanswered), (2, Accepted)]);
    assert_eq!(play("OUT=$(helm uninstall web)\nkubectl get cm").steps[1].depends_on, Some(1));
    assert_eq!(play("[ -z \"$GO\" ] && exit\nkubectl get cm").steps[1].depends_on, Some(1));
}

#[test]
fn a_script_without_end_stops_at_a_limit_with_its_line() {
    for endless in [
        "while true; do :; done",
        "until kubectl get cm nope; do sleep 1; done",
        "while :; do echo line; done | head -1",
        "x=a; while :; do x=$x$x; done",
        "echo a > f; while :; do cat f f > g; mv g f; done",
        "f() { f; f; }; f",
        "echo '. ./self' > self; . ./self",
        "echo {1..1000}{1..1000}",
        "seq 1000000000",
    ] {
        let played = play(&format!("true\n{endless}\nkubectl delete cm a"));
        let last = played.steps.last().unwrap();
        assert!(last.line == 2 && last.error.as_ref().unwrap().message.contains("limit"), "{endless}: {last:?}");
    }
}

#[test]
fn a_placeholder_is_a_word_and_is_said_to_be_one() {
    let step = play("kubectl get pod <your-pod-name> -o yaml").steps.remove(0);
    assert_eq!((step.verdict, step.advice[0].rule.as_str()), (Refused, "placeholder"));
}

#[test]
fn a_script_that_cannot_be_read_says_where() {
    for (script, line, cause) in [
        ("true\nkubectl apply -f - <<EOF\na: 1\n  EOF\nkubectl get cm", 4, "blanks around it"),
        ("true\nkubectl get 'cm\ntrue", 2, "never closed"),
        ("true\necho (a)\ntrue", 2, "cannot read the syntax"),
        (&"$(".repeat(1000), 1, "too deeply"),
        (&"if ".repeat(1000), 1, "too deeply"),
    ] {
        let error = play(script).steps.remove(0).error.unwrap();
        assert!(error.line == Some(line) && error.message.contains(cause), "{script}: {error:?}");
    }
    assert!(play("# kubectl delete cm a").steps.is_empty());
}

#[test]
fn the_whole_commands_above_a_fault_in_the_syntax_are_played() {
    assert_eq!(lines("kubectl get cm\nkubectl get cm (a)\nkubectl get cm"), [(1, Accepted), (2, Unanswered)]);
    assert_eq!(lines("kubectl get cm\nkubectl delete cm --all \\\n  -l (a)"), [(1, Accepted), (3, Unanswered)]);
    assert_eq!(lines("kubectl get cm\nif true; then\n  kubectl delete cm a"), [(1, Accepted), (3, Unanswered)]);
    assert_eq!(lines("kubectl get cm; exit\nkubectl get cm (a)"), [(1, Accepted)]);
}

#[test]
fn a_script_as_windows_saves_it_plays_like_the_plain_one() {
    let plain = "kubectl create \\\n  -f - <<EOF\napiVersion: v1\nkind: Secret\nmetadata: {name: c}\nEOF\nN=c\nkubectl get secret $N\n";
    let saved = format!("\u{feff}```bash\n{plain}```\n").replace('\n', "\r\n");
    assert_eq!(lines(&saved), [(2, Accepted), (9, Accepted)]);
}

#[test]
fn the_shell_lasts_from_one_command_to_the_next() {
    let lines = ["N=a; alias g='kubectl get'", "mkdir d; cd d", "g cm $N -o yaml > a.yaml", "kubectl delete -f a.yaml"];
    let mut cluster = cluster();
    let outputs = lines.map(|line| cluster.run(line).unwrap().stdout);
    assert!(outputs[3].starts_with("configmap \"a\" deleted"), "{outputs:?}");
    assert_eq!(Vec::from_iter(cluster.files().map(|(path, _)| path)), ["d/a.yaml"]);

    let start = load("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", Options::default()).unwrap().cluster;
    let history = History::new(&start, &lines.map(|line| Script { text: line.into(), cut: None }));
    assert!(history.commands()[3].execution.reply.wrote());
}

#[test]
fn sleep_moves_the_clock_also_when_a_history_is_made_again() {
    assert_eq!(play("a=$(date +%s); sleep 1m; echo $(($(date +%s) - a))").printed_after, "60\n");
    let start = load("", Options::default()).unwrap().cluster;
    let text = "sleep 90; kubectl create configmap a; kubectl create configmap b".into();
    let history = History::new(&start, &[Script { text, cut: None }]);
    assert_eq!(history.cluster(history.commands()[0].step).now(), start.now() + 90);
}

#[test]
fn a_step_stands_alone_with_what_it_read() {
    let map = |name: &str| format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n");
    let files = [("k8s/c.yaml".into(), map("c")), ("d.yml".into(), map("d"))].into();
    let input = CommandInput { stdin: Some(map("e").trim_end().into()), files };
    let played = cluster().play("O=name; kubectl create -o $O -f k8s -f '*.yml' -f -", &input);
    let wanted = "configmap/c\nconfigmap/d\nconfigmap/e\n";
    assert_eq!(played.steps[0].stdout, wanted);
    assert_eq!(play(&played.steps[0].standalone).steps[0].stdout, wanted);
}

#[test]
fn a_delete_in_the_background_does_not_block() {
    let held = r#"kubectl patch cm a -p '{"metadata":{"finalizers":["example.com/x"]}}'"#;
    let blocks = |sign: &str| {
        let played = play(&format!("{held}\nkubectl delete cm a {sign}\nkubectl get cm"));
        played.steps[1].advice.iter().any(|advice| advice.rule == "delete-waits")
    };
    assert_eq!((blocks(""), blocks("&")), (true, false));
}
