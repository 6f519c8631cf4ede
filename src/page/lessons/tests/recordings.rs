//! A real control plane has been asked everything that a built-in lesson shows.

use super::*;
use crate::recordings::kept;

/// Each is recorded by one suite of `tests/oracle/record.mjs`, into `lessons/NAME.jsonl`.
const SETS: [&str; 6] = ["patching", "applying", "mutating", "deleting", "workloads", "dead-api"];

fn set_of(lesson: &Entry) -> Option<&'static str> {
    let inputs = lesson.start();
    match lesson.view() {
        View::Patch if inputs.text("document").contains("managedFields") => Some("applying"),
        View::Patch if inputs.text("patch").contains("MutatingAdmissionPolicy") => Some("mutating"),
        View::Patch => Some("patching"),
        View::Delete if inputs.flag("complete") => None,
        View::Delete if inputs.flag("workloads") => Some("workloads"),
        View::Delete if inputs.text("objects").contains("kind: APIService") => Some("dead-api"),
        View::Delete => Some("deleting"),
        _ => None,
    }
}

fn case(set: &str, name: &str, inputs: &Params) -> Option<Value> {
    let commands: Vec<_> = inputs.get_all("command").collect();
    let (mut object, patch) = (read(inputs.text("document")), read(inputs.text("patch")));
    Some(match set {
        "patching" => {
            let metadata = object.get_mut("metadata")?.as_object_mut()?;
            metadata.retain(|field, _| !["resourceVersion", "namespace"].contains(&field.as_str()));
            let (patch_type, subresource) = (inputs.text("type"), inputs.get("subresource"));
            json!({"name": name, "type": patch_type, "subresource": subresource, "object": object, "patch": patch})
        }
        "applying" => json!({
            "name": name, "type": inputs.text("type"), "manager": inputs.get("manager"), "force": inputs.flag("force"),
            "client": inputs.flag("client"), "object": object, "patch": patch,
        }),
        "mutating" => policy_case(name, object, patch),
        "workloads" => {
            let manifests = inputs.text("objects").replace(", namespace: demo", "");
            let step = |command: &&str| match command.split_once(" <<'END'\n") {
                Some((command, rest)) => json!({"command": command, "stdin": rest.trim_end_matches("END")}),
                None if command.contains(" delete ") => json!({"command": format!("{command} --wait=false")}),
                None => json!({"command": command}),
            };
            let first = json!({"command": "kubectl create -n demo -f -", "stdin": manifests});
            let steps: Vec<_> = [first].into_iter().chain(commands.iter().map(step)).collect();
            json!({"name": name, "brokenImages": inputs.get_all("broken").collect::<Vec<_>>(), "steps": steps})
        }
        _ => {
            json!({"name": name, "objects": text::read(inputs.text("objects")).unwrap().documents, "commands": commands})
        }
    })
}

/// All cases share a cluster, so each has a Namespace of its own, to which its policy is bound.
fn policy_case(name: &str, mut object: Value, mut policy: Value) -> Value {
    let own = name.replace('/', "-");
    let api_version = "admissionregistration.k8s.io/v1beta1";
    object["metadata"]["namespace"] = json!(own);
    policy["apiVersion"] = json!(api_version);
    policy["metadata"]["name"] = json!(own);
    let selector = json!({"matchLabels": {"kubernetes.io/metadata.name": own}});
    let binding = json!({
        "apiVersion": api_version, "kind": "MutatingAdmissionPolicyBinding", "metadata": {"name": own},
        "spec": {"policyName": own, "matchResources": {"namespaceSelector": selector}},
    });
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": own}});
    json!({"name": name, "objects": [namespace], "policies": [policy, binding], "object": object})
}

fn cases(set: &str) -> Vec<(Value, Params)> {
    let inputs = all().iter().filter(|lesson| set_of(lesson) == Some(set)).flat_map(with_solution);
    inputs.filter_map(|(name, inputs)| Some((case(set, &name, &inputs)?, inputs))).collect()
}

#[test]
#[ignore = "writes the cases to record into the folder that CASES names"]
fn write_lesson_cases() {
    for set in SETS {
        let lines: String = cases(set).iter().map(|(case, _)| format!("{case}\n")).collect();
        std::fs::write(format!("{}/{set}.jsonl", std::env::var("CASES").unwrap()), lines).unwrap();
    }
}

/// Each case with its recording, and what the lesson's view shows for it.
fn recorded(set: &str, view: View) -> impl Iterator<Item = (Value, Value, Value)> {
    let (cases, recorded) = (cases(set), kept(&format!("lessons/{set}")));
    assert_eq!(recorded.len(), cases.len(), "record the lessons again");
    cases.into_iter().zip(recorded).map(move |((case, inputs), recording)| (case, recording, observe(view, &inputs)))
}

fn assert_is_of(case: &Value, recording: &Value) {
    assert!(entries_of(case).all(|(field, value)| recording[field] == *value), "record {} again", case["name"]);
}

/// The server's own tests replay these answers.
#[test]
fn a_real_server_has_answered_every_patch() {
    for (case, recording, _) in recorded("patching", View::Patch) {
        assert!(["name", "type", "subresource", "patch"].iter().all(|field| case[field] == recording[field]), "{case}");
        assert!(matches(&case["object"], &recording["document"]), "{case}");
    }
}

#[test]
fn a_real_server_answers_every_apply_as_the_lesson_does() {
    let owners = |object: &Value| {
        let entries = items_of(&object["metadata"]["managedFields"]).iter();
        let entry = |it: &Value| (format!("{} {}", it["manager"], it["operation"]), it["fieldsV1"].clone());
        entries.map(entry).collect::<std::collections::BTreeMap<_, _>>()
    };
    for (case, recording, seen) in recorded("applying", View::Patch) {
        assert_is_of(&case, &recording);
        let (name, real) = (&case["name"], &recording["expect"]["result"]);
        assert_eq!(seen["code"], recording["expect"]["code"], "{name}");
        assert_eq!([&seen["result"]["spec"], &seen["result"]["data"]], [&real["spec"], &real["data"]], "{name}");
        assert_eq!(owners(&seen["result"]), owners(real), "{name}");
    }
}

#[test]
fn a_real_server_runs_every_policy_as_the_lesson_does() {
    let cause = |error: &Value| text_of(error).split_once("denied request").map(|(_, cause)| cause.to_owned());
    for (case, recording, seen) in recorded("mutating", View::Patch) {
        assert_is_of(&case, &recording);
        assert_eq!(seen["result"]["spec"], recording["result"]["spec"], "{}", case["name"]);
        assert_eq!(cause(&seen["error"]), cause(&recording["error"]), "{}", case["name"]);
    }
}

#[test]
fn real_controllers_end_every_deletion_as_the_lesson_does() {
    for (case, recording, seen) in recorded("deleting", View::Delete) {
        let (name, steps) = (&case["name"], items_of(&recording["steps"]));
        assert!(steps.iter().map(|step| &step["command"]).eq(items_of(&case["commands"])), "{name}");
        assert_eq!(case["objects"], recording["objects"], "{name}");
        let state = &steps.last().unwrap()["state"];
        assert_eq!(seen["left"], entries_of(state).count(), "{name}");
        for (id, real) in entries_of(state) {
            let owners: Vec<_> = items_of(&real["owners"]).iter().map(|uid| text_of(uid).replace("uid-", "")).collect();
            let pattern = json!({"terminating": real["deleting"] == true, "finalizers": items_of(&real["finalizers"]), "owners": owners});
            assert!(matches(&pattern, &seen["objects"][id.rsplit([' ', '/']).next().unwrap()]), "{name}: {id}");
        }
    }
}

#[test]
fn real_controllers_leave_the_pods_and_claims_that_the_lesson_does() {
    for (case, recording, seen) in recorded("workloads", View::Delete) {
        let (name, steps) = (&case["name"], items_of(&recording["steps"]));
        assert_eq!(steps.len(), items_of(&case["steps"]).len(), "{name}");
        steps.iter().zip(items_of(&case["steps"])).for_each(|(recorded, step)| assert_is_of(step, recorded));
        let census: Vec<Vec<_>> =
            items_of(&steps.last().unwrap()["census"]).iter().map(|line| text_of(line).split(' ').collect()).collect();
        let fact = |line: &[&str], name| line.iter().find(|word| word.starts_with(name)).unwrap().to_string();
        let pods = census.iter().filter(|line| line[0] == "Pod");
        let mut real: Vec<_> = pods.map(|line| [fact(line, "images:"), fact(line, "ready:")]).collect();
        let shown = |pod: &Value| [format!("images:{}", text_of(&pod["image"])), format!("ready:{}", pod["ready"])];
        let mut ours: Vec<_> = items_of(&seen["pods"]).iter().map(shown).collect();
        real.sort();
        ours.sort();
        assert_eq!(ours, real, "{name}");
        assert!(census.iter().all(|line| line[1] == "*" || seen["objects"].get(line[1]).is_some()), "{name}");
        assert_eq!(seen["left"], census.len(), "{name}");
    }
}

#[test]
fn a_real_namespace_is_held_and_freed_as_in_the_lesson() {
    for (case, recording, seen) in recorded("dead-api", View::Delete) {
        assert_is_of(&case, &recording);
        assert!(matches(&recording["expect"]["condition"], &case["objects"][0]["status"]["conditions"][0]));
        assert_eq!(recording["expect"]["removed"], seen["objects"]["demo"].is_null(), "{}", case["name"]);
    }
}
