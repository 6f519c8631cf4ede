//! The exported script must stay inside its own run, whatever the scenario holds.

use crate::cluster::tests::*;
use crate::report::Problem;
use crate::scenario::{History, Script, script};
use crate::value::Value;

fn script_of(objects: &[Value], line: &str) -> Result<String, Problem> {
    let history = History::new(&simulate(objects), &[Script { text: line.into(), cut: None }]);
    script(&history).map(|replay| replay.script)
}

#[test]
fn a_command_that_races_the_controllers_is_owned_up_to_at_the_top() {
    let start = simulate(&[object("ConfigMap/a", &[], &[]), object("Secret/b", &["ConfigMap/a"], &[])]);
    let replay = |cut| {
        let first = Script { text: "kubectl delete cm a --cascade=foreground".into(), cut: None };
        let second = Script { text: "kubectl create configmap c".into(), cut };
        script(&History::new(&start, &[first, second])).unwrap()
    };
    assert!(replay(Some(0)).script.lines().nth(1).unwrap().starts_with("# WARNING: This script cannot replay"));
    assert_eq!((replay(Some(0)).limits.len(), replay(Some(99)).limits.len(), replay(None).limits.len()), (1, 0, 0));
}

#[test]
fn a_sweeping_command_becomes_one_request_for_each_object() {
    let objects = [object("Widget/w", &[], &[]), object("Secret/s", &["Widget/w"], &["example.com/hold"])];
    let text = script_of(&objects, "kubectl delete widgets --all -A --cascade=foreground").unwrap();
    let deletes: Vec<_> = text.lines().filter(|line| line.starts_with("kubectl delete")).collect();
    assert_eq!(
        deletes,
        [r#"kubectl delete widget.example.com."$run".test w -n "$run"-demo --cascade=foreground --wait=false"#]
    );
    assert!(text.contains("echo 'Secret s (Terminating)'"));
}

#[test]
fn users_text_stays_text() {
    let finalizer = "a.b/'$(reboot)'\u{e000}`reboot`\u{e000}@COMMANDS@";
    let text = script_of(&[object("Secret/s", &[], &[finalizer])], "kubectl get secrets").unwrap();
    assert!(text.contains(r#"a.b/'\''$(reboot)'\''''`reboot`''@COMMANDS@"#), "{text}");
    assert!(script_of(&[object("Secret/../../x", &[], &[])], "kubectl get secrets").is_err());
}
