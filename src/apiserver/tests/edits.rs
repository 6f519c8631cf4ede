//! A controller's edit skips decoding and validation, and has to give what the same patch gives.

use super::*;
use crate::apiserver::{Edit, Outcome};
use crate::value::equal;
use fastrand::Rng;

/// An edit, and the merge patch that says the same of this object.
fn random_edit(rng: &mut Rng, stored: &Value) -> (Edit, Value) {
    let list = |field: &str| stored["metadata"][field].as_array().cloned().unwrap_or_default();
    let mut finalizers = list("finalizers");
    let mut owners = list("ownerReferences");
    let edit = match rng.u8(..6) {
        0 if stored["metadata"]["deletionTimestamp"].is_null() && !finalizers.contains(&json!("example.com/new")) => {
            finalizers.push("example.com/new".into());
            Edit::AddFinalizer("example.com/new")
        }
        0 | 1 => {
            finalizers.retain(|name| name != "example.com/hold");
            Edit::DropFinalizer("example.com/hold")
        }
        2 => {
            owners.retain(|owner| owner["uid"] != "o1");
            Edit::DropOwners(vec!["o1".into()])
        }
        3 => {
            owners.iter_mut().for_each(|owner| owner["blockOwnerDeletion"] = false.into());
            Edit::UnblockOwners
        }
        4 => {
            let owner = object("Secret/x", &["Secret/new"], &[])["metadata"]["ownerReferences"][0].clone();
            owners.retain(|other| other["uid"] != "new");
            owners.push(owner.clone());
            Edit::AddOwner(owner)
        }
        _ => {
            let fields =
                json!({"message": rng.bool().then_some("waiting"), "phase": rng.choice(["Pending", "Running"])});
            return (Edit::Status(fields.clone()), json!({"status": fields}));
        }
    };
    (edit, json!({"metadata": {"finalizers": finalizers, "ownerReferences": owners}}))
}

#[test]
fn an_edit_equals_the_same_patch() {
    let mut outcomes = Vec::new();
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let owners = &["Secret/o1", "Secret/o2?"][..rng.usize(..3)];
        let mut pod = object("Pod/p", owners, &["example.com/hold", "example.com/other"][..rng.usize(..3)]);
        pod["spec"] = json!({"containers": [{"name": "app", "image": "app:1"}]});
        let mut server = server_with(&[object("Secret/s", &[], &[])]);
        let is_tracked = rng.bool();
        let identity = identity(&server, &pod);
        let from = |manager: &str, verb| Request {
            field_manager: is_tracked.then(|| manager.into()),
            ..Request::new(identity.clone(), verb)
        };
        server.request(&from("test", Verb::Create(pod.clone()))).accepted().unwrap();
        if rng.bool() {
            send(&mut server, &pod, Verb::delete(None)).unwrap();
        }
        for _ in 0..3 {
            let Ok(stored) = send(&mut server, &pod, Verb::Get) else { break };
            let (edit, patch) = random_edit(rng, &stored.object.value());
            let slow = Request { subresource: edit.subresource(), ..from("other", Verb::merge(patch)) };
            let patched = server.clone().request(&slow).accepted().unwrap();
            let edited = server.request(&from("other", edit.clone().into())).accepted().unwrap();
            assert_eq!(edited.outcome, patched.outcome, "seed {seed}: {edit:?}");
            let edited_value = edited.object.value();
            let patched_value = patched.object.value();
            assert!(
                edited.outcome == Outcome::Removed || equal(&edited_value, &patched_value),
                "seed {seed}: {edit:?}\n{edited_value}\n{patched_value}"
            );
            outcomes.push(edited.outcome);
        }
    }
    for outcome in [Outcome::Changed, Outcome::Unchanged, Outcome::Removed] {
        assert!(outcomes.iter().filter(|other| **other == outcome).count() >= 5, "{outcome:?}");
    }
}
