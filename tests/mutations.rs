//! Fuzzes the engines with recorded cases whose values are swapped for odd ones.
//!
//! `KUBEDRY_SEEDS=1000..90000 cargo test --test mutations` goes on past the few seeds that always run.

#![allow(clippy::unwrap_used, clippy::panic, reason = "the helpers of a test")]

use fastrand::Rng;
use kubedry::{Cluster, ClusterOptions, MissingOwners};
use kubedry::{CreateRequest, Mode, PatchRequest, PatchType, Subresource, apply_patch, create_patch, parse};
use serde_json::{Value, json};

#[allow(dead_code)]
#[path = "../src/recordings/files.rs"]
mod recordings;

const TYPES: [PatchType; 3] = [PatchType::Strategic, PatchType::Merge, PatchType::Json];
const ODD_TEXTS: &str = "- / ~ ~2 /spec /metadata /metadata/name /spec/-1 /0/0 0 -1 é é/é aé: 😀😀😀😀😀😀 1e999 9999999999999999999999Ei \
    1e-9999999999 0.5m 100% -1% % 0000-00-00T00:00:00Z 9999-12-31T23:59:59-23:59 2026-01-01T00:00:0éZ ::/0 1.2.3.4/99 */0 \
    18446744073709551615 replace delete merge move copy test None List Pod Namespace Secret Service Job v1 apps/v1 orphan \
    foregroundDeletion kubernetes #/properties/spec #";
const ODD_KEYS: &str = "$patch $retainKeys $setElementOrder/containers $setElementOrder/ $deleteFromPrimitiveList/finalizers \
    name kind items metadata spec status finalizers ownerReferences uid deletionTimestamp resourceVersion generation data \
    stringData from path value $ref default é";

/// Runs `check` on a case for each seed, and names the seeds that panic. `check` counts how often it got as far as each
/// thing that it asserts, and `least` is how often that must be in a hundred seeds.
fn for_seeds<const N: usize>(
    files: &[&str],
    usual: &str,
    least: [usize; N],
    check: fn(&mut Rng, &Value) -> [usize; N],
) {
    let cases: Vec<_> = files.iter().flat_map(|name| recordings::kept(name)).collect();
    let range = std::env::var("KUBEDRY_SEEDS").unwrap_or(usual.into());
    let (first, last) = range.split_once("..").unwrap();
    let seeds = first.parse().unwrap()..last.parse::<u64>().unwrap();
    let (mut failed, mut reached) = (Vec::new(), [0; N]);
    for seed in seeds.clone() {
        let mut random = Rng::with_seed(seed);
        let case = &cases[random.usize(..cases.len())];
        match std::panic::catch_unwind(move || check(&mut random, case)) {
            Ok(counts) => reached.iter_mut().zip(counts).for_each(|(total, count)| *total += count),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "seeds {failed:?}");
    let total = seeds.count();
    assert!(reached.iter().zip(least).all(|(count, least)| count * 100 >= least * total), "{reached:?} of {total}");
}

fn word(random: &mut Rng, words: &str) -> String {
    random.choice(words.split(' ').collect::<Vec<_>>()).unwrap().into()
}

fn odd_value(random: &mut Rng) -> Value {
    let shapes =
        json!([null, true, 0, -1, 1.5, 1e300, i32::MAX, i32::MIN, i64::MAX, i64::MIN, "", [], {}, [null], [[]], [{}]]);
    match random.u8(..8) {
        0..4 => random.choice(shapes.as_array().unwrap()).unwrap().clone(),
        4..6 => word(random, ODD_TEXTS).into(),
        6 => json!([odd_value(random), odd_value(random)]),
        _ => json!({word(random, ODD_KEYS): odd_value(random)}),
    }
}

fn pointers(value: &Value, here: &str, found: &mut Vec<String>) {
    found.push(here.into());
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, &format!("{here}/{index}"), found);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, &format!("{here}/{}", key.replace('~', "~0").replace('/', "~1")), found);
    }
}

fn mutated(random: &mut Rng, original: &Value) -> Value {
    let mut value = original.clone();
    for _ in 0..random.usize(..4) {
        let mut places = Vec::new();
        pointers(&value, "", &mut places);
        let other = value.pointer(random.choice(&places).unwrap()).unwrap().clone();
        match (value.pointer_mut(random.choice(&places).unwrap()).unwrap(), random.u8(..6)) {
            (Value::Object(map), 0 | 1) => drop(map.insert(word(random, ODD_KEYS), odd_value(random))),
            (Value::Object(map), 2) => map.retain(|_, _| random.bool()),
            (Value::Array(items), 0..3) => items.extend(items.clone()),
            (place, 3) => *place = other,
            (place @ Value::String(_), 0 | 1) => *place = word(random, ODD_TEXTS).into(),
            (place, _) => *place = odd_value(random),
        }
    }
    value
}

fn odd_schema(random: &mut Rng) -> Option<String> {
    let item =
        json!({"type": "object", "required": ["name"], "properties": {"name": {"type": "string", "maxLength": 3}}});
    let list = json!({"type": "array", "items": item, "x-kubernetes-patch-strategy": "merge", "x-kubernetes-patch-merge-key": "name"});
    let spec = json!({"type": "object", "default": {}, "properties": {"list": list, "size": {"type": "integer", "default": 1}}});
    let schema = json!({"type": "object", "properties": {"spec": spec, "status": {"$ref": "#/properties/spec"}}});
    (random.u8(..6) == 0).then(|| mutated(random, &schema).to_string())
}

#[test]
fn any_patch_gets_an_answer_and_every_fix_applies() {
    for_seeds(&["server", "local"], "0..600", [20, 20, 3], |random, case| {
        let document = mutated(random, &case["document"]);
        let (patch, patch_type) = match random.u8(..4) {
            0 => (mutated(random, &document), random.choice([&TYPES[..], &[PatchType::Apply]].concat()).unwrap()),
            _ => (mutated(random, &case["patch"]), serde_json::from_value(case["type"].clone()).unwrap()),
        };
        let mut request = PatchRequest::new(document.to_string(), patch.to_string());
        request.patch_type = patch_type;
        request.mode = random.choice([None, None, Some(Mode::Server), Some(Mode::Local), Some(Mode::Rfc)]).unwrap();
        request.subresource = (random.u8(..8) == 0).then_some(Subresource::Status);
        request.schema = odd_schema(random);
        let answer = apply_patch(&request);
        let accepted = usize::from(answer.is_ok());
        let advice = match answer {
            Ok(patched) => {
                assert!(parse(&format!("{{\"result\": {}}}", patched.text)).is_ok());
                patched.advice
            }
            Err(failure) => {
                assert!(!failure.error.message.is_empty());
                failure.advice
            }
        };
        let fixes: Vec<_> = advice.into_iter().filter_map(|advice| advice.fix).collect();
        for fix in fixes.clone() {
            (request.field_manager, request.force) = (fix.field_manager, fix.force);
            (request.patch, request.patch_type, request.subresource) = (fix.patch, fix.patch_type, fix.subresource);
            assert_eq!(apply_patch(&request).err(), None, "{request:?}");
        }
        [accepted, 1 - accepted, fixes.len()]
    });
}

#[test]
fn any_edit_gets_an_answer_and_a_json_patch_makes_it() {
    for_seeds(&["diff", "server", "local/strategic"], "0..600", [10], |random, case| {
        let original = mutated(random, case.get("original").unwrap_or(&case["document"]));
        let modified = mutated(random, case.get("modified").unwrap_or(&original));
        let mut request = CreateRequest::new(original.to_string(), modified.to_string(), random.choice(TYPES).unwrap());
        (request.guards, request.optimistic_lock, request.schema) = (random.bool(), random.bool(), odd_schema(random));
        let is_checked = request.patch_type == PatchType::Json && !request.optimistic_lock && request.schema.is_none();
        let created = create_patch(&request);
        if is_checked {
            let mut applying = PatchRequest::new(request.original, created.unwrap().text);
            (applying.patch_type, applying.mode) = (PatchType::Json, Some(Mode::Rfc));
            assert_eq!(serde_json::from_str::<Value>(&apply_patch(&applying).unwrap().text).unwrap(), modified);
        }
        [usize::from(is_checked)]
    });
}

fn odd_command(random: &mut Rng, recorded: &str) -> String {
    const ODD_WORDS: &str = "get replace create --all -A --force --grace-period=-9223372036854775808 --grace-period=0 \
        --grace-period=9223372036854775807 --cascade --cascade=orphan --wait=false -l -lé=, -o -oyaml -ojsonpath={é --raw \
        /api/v1/namespaces/é/ -f - ns all , / é '' | jq --subresource=status --dry-run=server";
    let mut words: Vec<_> = recorded.split(' ').map(String::from).collect();
    for _ in 0..random.usize(..4).saturating_sub(1) {
        let at = random.usize(1..words.len());
        words.splice(at..at + random.usize(..2), [word(random, ODD_WORDS)]);
    }
    words.join(" ")
}

fn id_of(object: &Value) -> String {
    let text = |pointer| object.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
    match text("/metadata/namespace") {
        "" => format!("{} {}", text("/kind"), text("/metadata/name")),
        namespace => format!("{} {namespace}/{}", text("/kind"), text("/metadata/name")),
    }
}

/// Any commands that are offered for a terminating object must run, and remove it. Tells whether there were any.
fn check_way_out(mut cluster: Cluster, object: &Value) -> bool {
    let stuck = cluster.why_stuck(&id_of(object)).unwrap();
    assert!(!stuck.chain.is_empty(), "{object}");
    for command in &stuck.commands {
        assert_eq!(cluster.run(command).err(), None, "{command} on {}", Value::from(cluster.objects()));
        cluster.settle();
    }
    assert!(stuck.commands.is_empty() || cluster.why_stuck(&id_of(object)).is_none(), "{stuck:?}");
    !stuck.commands.is_empty()
}

#[test]
fn any_cluster_settles_and_can_say_why_an_object_stays() {
    for_seeds(&["deletion"], "0..200", [30, 30, 40], |random, case| {
        let objects = json!({"apiVersion": "v1", "kind": "List", "items": mutated(random, &case["objects"])});
        let mut options = ClusterOptions::default();
        options.missing_owners = if random.bool() { MissingOwners::Gone } else { MissingOwners::Present };
        let Ok(mut cluster) = Cluster::new(&objects.to_string(), options) else { return [0; 3] };
        let (mut accepted, mut freed) = (0, 0);
        for step in case["steps"].as_array().unwrap() {
            accepted += usize::from(cluster.run(&odd_command(random, step["command"].as_str().unwrap())).is_ok());
            let mut steps = std::iter::from_fn(|| cluster.step());
            assert!(steps.nth(10_000).is_none(), "it never settles");
            let stuck =
                cluster.objects().into_iter().filter(|object| object["metadata"]["deletionTimestamp"].is_string());
            for object in stuck.filter(|object| object["metadata"]["deletionTimestamp"] != "") {
                freed += usize::from(check_way_out(cluster.clone(), &object));
            }
        }
        [1, accepted, freed]
    });
}
