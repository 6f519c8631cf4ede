//! The first draft of a lesson: it passes its own check, and nothing short of its solution solves it.

use crate::page::lessons::catalog::all;
use crate::page::lessons::{Lesson, Progress, first_draft, review};
use crate::page::view::View;
use crate::share::Params;
use crate::value::Value;
use serde_json::json;

/// Each as a JSON Pointer and its new value. Null removes.
fn changes() -> Vec<(&'static str, Value)> {
    vec![
        ("/spec/replicas", json!(5)),
        ("/spec/minReadySeconds", json!(9)),
        ("/spec/revisionHistoryLimit", json!(3)),
        ("/metadata/labels/tier", json!("back")),
        ("/metadata/labels/old", Value::Null),
        ("/metadata/annotations/status", json!("new")),
        ("/spec/template/metadata/labels/type", json!("b")),
        ("/spec/template/spec/containers/0/image", json!("app:2")),
        ("/spec/template/spec/containers/1/image", json!("proxy:2")),
        ("/spec/template/spec/containers/1/args", json!(["-v", "-x"])),
    ]
}

fn deployment(changes: &[(&str, Value)]) -> Value {
    let containers = json!([{"name": "app", "image": "app:1"}, {"name": "proxy", "image": "proxy:1", "args": ["-v"]}]);
    let mut deployment = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "web", "labels": {"tier": "front", "old": "a"}, "annotations": {"status": "old"}},
        "spec": {
            "replicas": 1,
            "selector": {"matchLabels": {"app": "web"}},
            "template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": containers}},
        },
    });
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let parent = deployment.pointer_mut(parent).unwrap().as_object_mut().unwrap();
        if value.is_null() {
            parent.shift_remove(key);
        } else {
            parent.insert(key.into(), value.clone());
        }
    }
    deployment
}

/// The inputs that make these changes, in one of four ways.
fn inputs(way: usize, changes: &[(&str, Value)]) -> (View, Params) {
    let operation = |(path, value): &(&str, Value)| match value {
        Value::Null => json!({"op": "remove", "path": path}),
        _ => json!({"op": "add", "path": path, "value": value}),
    };
    let patch = changes.iter().map(operation).collect::<Value>().to_string();
    let old = deployment(&[]).to_string();
    let new = deployment(changes).to_string();
    let command = format!("kubectl patch deployment web --type=json -p '{patch}'");
    match way {
        0 => (View::Patch, Params::of(&[("document", &old), ("patch", &patch), ("type", "json")])),
        1 => (View::Patch, Params::of(&[("document", &old), ("patch", &new), ("type", "apply"), ("force", "1")])),
        2 => (View::Create, Params::of(&[("original", &old), ("modified", &new)])),
        _ => (View::Delete, Params::of(&[("objects", &old), ("command", &command), ("workloads", "1")])),
    }
}

fn checked_draft(view: View, params: &Params) -> Lesson {
    let draft = first_draft(view, params);
    let (lesson, faults) = review(&draft).unwrap_or_else(|problem| panic!("{problem}\n{draft}"));
    assert!(faults.is_empty() && lesson.task().is_some(), "{faults:?}\n{draft}");
    lesson
}

#[test]
fn undoing_any_one_change_of_the_solution_unsolves_it() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let way = seed as usize % 4;
        let mut changes = changes();
        // An apply removes only what its manager owns.
        changes.retain(|(_, value)| way != 1 || !value.is_null());
        random.shuffle(&mut changes);
        if seed >= 4 {
            changes.truncate(random.usize(1..changes.len()));
        }
        let (view, solved) = inputs(way, &changes);
        let lesson = checked_draft(view, &solved);
        assert!(Progress::of(&lesson, &solved).is_solved(), "seed {seed}");
        for index in 0..changes.len() {
            let mut others = changes.clone();
            let (undone, _) = others.remove(index);
            let progress = Progress::of(&lesson, &inputs(way, &others).1);
            assert!(progress.off_course.is_none() && !progress.is_solved(), "seed {seed}: {undone} {progress:?}");
        }
    }
}

#[test]
fn a_draft_from_any_lessons_solution_passes_its_own_check() {
    for lesson in all() {
        checked_draft(lesson.view(), &lesson.solution());
    }
}

#[test]
fn a_draft_from_two_writers_asks_for_each_of_its_options() {
    let plain = View::Writers.example();
    checked_draft(View::Writers, &plain);
    checked_draft(View::Writers, &plain.clone().with("type", "apply"));
    let solved = plain.with("lock", "1").with("retry", "1");
    let lesson = checked_draft(View::Writers, &solved);
    for option in ["lock", "retry"] {
        assert!(!Progress::of(&lesson, &solved.without(&[option])).is_solved(), "{option}");
    }
}

#[test]
fn a_draft_from_a_status_patch_asks_for_the_status() {
    let document = deployment(&[]).to_string();
    let solved = Params::of(&[("document", &document), ("subresource", "status"), ("patch", "status: {replicas: 2}")]);
    let lesson = checked_draft(View::Patch, &solved);
    assert!(!Progress::of(&lesson, &solved.with("patch", "status: {replicas: 3}")).is_solved());
}
