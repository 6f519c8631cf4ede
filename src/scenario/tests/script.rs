//! The exported script must stay inside its own run, whatever the scenario holds.

use crate::cluster::tests::*;
use crate::report::Problem;
use crate::scenario::script;
use crate::value::Value;

fn script_of(objects: &[Value], line: &str) -> Result<String, Problem> {
    let start = simulate(objects);
    let mut end = start.clone();
    let reply = end.run(line);
    end.settle();
    script(&start.store, &[(line, &reply.effects)], &end.store)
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
