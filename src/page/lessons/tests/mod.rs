mod drafts;
mod recordings;
mod scenarios;

use super::catalog::all;
use super::file::{FILES, read};
use super::observe::observe;
use super::pattern::matches;
use super::*;
use crate::page::action::Action;
use crate::page::state::{Notice, State};
use crate::page::view::View;
use crate::share::Params;
use crate::text;
use crate::value::{Value, entries_of, items_of, text_of};
use serde_json::json;

/// Every set of inputs in a lesson, with a name, and the outcome that the lesson states for it.
fn trials(lesson: &'static Entry) -> Vec<(String, Params, Value)> {
    let outcomes = items_of(&lesson.data["variants"]).iter().map(|variant| variant["outcome"].clone());
    let variants = lesson.variants().zip(outcomes).enumerate();
    let variants =
        variants.map(|(index, (variant, outcome))| (format!("{}/{}", lesson.id, index + 1), variant.inputs, outcome));
    let mut trials = vec![(lesson.id.into(), lesson.start(), lesson.data["outcome"].clone())];
    trials.extend(variants);
    trials
}

fn with_solution(lesson: &'static Entry) -> impl Iterator<Item = (String, Params)> {
    let trials = trials(lesson).into_iter().map(|(name, inputs, _)| (name, inputs));
    trials.chain([(format!("{}/solution", lesson.id), lesson.solution())])
}

fn lesson(id: &str) -> &'static Entry {
    all().iter().find(|entry| entry.id == id).unwrap()
}

fn files_named(id: &str) -> usize {
    all().iter().filter(|entry| entry.id == id).count()
}

#[test]
fn every_file_is_a_whole_lesson() {
    for lesson in all() {
        let texts = [lesson.title(), lesson.summary(), lesson.paragraphs().next().unwrap(), lesson.task().unwrap()];
        assert!(texts.iter().all(|text| !text.is_empty()) && lesson.topics().count() > 0, "{}", lesson.id);
        assert!(lesson.question().is_some_and(|it| !it.reveal.is_empty()), "{}", lesson.id);
        assert!(lesson.variants().all(|it| !it.label.is_empty() && !it.says.is_empty()), "{}", lesson.id);
    }
    let files: Vec<_> = FILES.iter().filter(|file| file.0 != "objects").collect();
    assert_eq!(files.len(), all().len(), "a folder is no track");
    for (_, id, yaml) in files {
        assert_eq!(files_named(id), 1, "{id}");
        assert_eq!(review(yaml).map(|(_, faults)| faults), Ok(Vec::new()), "{id}");
    }
}

#[test]
fn published_ids_stay() {
    let published = std::fs::read_to_string("tests/links/lesson-ids.txt").unwrap();
    assert_eq!(published.lines().filter(|id| files_named(id) == 1).count(), 53);
}

#[test]
fn every_stated_outcome_holds() {
    let mut wrong = Vec::new();
    for lesson in all() {
        for (name, inputs, outcome) in trials(lesson) {
            let seen = observe(lesson.view(), &inputs);
            if entries_of(&outcome).next().is_none() || !matches(&outcome, &seen) {
                wrong.push(format!("{name}: {seen}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn only_the_solution_solves_a_task() {
    for lesson in all() {
        let solved = with_solution(lesson).filter(|(_, inputs)| Progress::of(lesson, inputs).is_solved());
        assert_eq!(solved.map(|(name, _)| name).collect::<Vec<_>>(), [format!("{}/solution", lesson.id)]);
    }
}

#[test]
fn editing_the_document_solves_nothing() {
    let lesson = lesson("empty-finalizers");
    let progress = Progress::of(
        lesson,
        &lesson.start().with("document", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"),
    );
    assert!(progress.off_course.is_some() && !progress.is_solved());
}

#[test]
fn no_task_is_solved_by_changing_the_mode() {
    for lesson in all().iter().filter(|lesson| lesson.view() == View::Patch) {
        for mode in ["local", "rfc"].into_iter().filter(|mode| lesson.solution().text("mode") != *mode) {
            assert!(!Progress::of(lesson, &lesson.start().with("mode", mode)).is_solved(), "{} in {mode}", lesson.id);
        }
    }
}

#[test]
fn a_first_draft_is_a_lesson_that_its_solution_solves() {
    for id in ["merge-drops-sidecar", "slash-in-key", "orphan-deletion", "two-way-patch"] {
        let draft = first_draft(lesson(id).view(), &lesson(id).solution());
        assert_eq!(review(&draft).map(|(_, faults)| faults), Ok(Vec::new()), "{draft}");
        let opened = expand(&Params::of(&[("source", &draft)])).unwrap();
        assert!(of(&opened).unwrap().awaits_guess(&opened.without(&["view"])), "{id}");
    }
}

#[test]
fn a_faulty_lesson_gets_its_line_and_cause() {
    const START: &str = "title: 补丁\ninputs:\n  document: 'a: 1'\n  patch: 'a: 2'\n  type: merge\n";
    let faults = [
        ("txet: x", 6, "no key `txet`"),
        ("question:\n  ask: x\n  choices: [a, b]\n  answer: c", 9, "one of the `choices`"),
        ("question:\n  ask: x\n  choices: [200]\n  answer: c", 8, "must be text"),
        ("task:\n  ask: x", 6, "needs `goals`"),
        ("task:\n  ask: x\n  goals: {g: {$any: 1}}\n  solution: {patch: x}", 8, "no test `$any`"),
        ("task:\n  ask: x\n  goals:\n    g: {/result/a: 3}\n  solution: {patch: 'a: 4'}", 9, "does not meet"),
        ("  tpye: json", 6, "Did you mean `type`"),
        ("  mode: locl", 6, "takes one of"),
        ("title: again", 6, "duplicate key"),
        ("  schema: |\n    a: 1\n    b: c: d\n", 8, "In `schema`"),
        (
            "task:\n  ask: x\n  goals: {g: {ok: true}}\n  solution:\n    patch: |\n      a: 1\n      b: c: d\n",
            12,
            "In `patch`",
        ),
        ("outcome: {ok: false}", 6, "do not lead"),
        (&"#".repeat(64_000), 1, "over the limit"),
    ];
    for (rest, line, cause) in faults {
        let problem = review(&format!("{START}{rest}")).map_or_else(|it| it, |(_, mut all)| all.remove(0));
        assert!(problem.line == Some(line) && problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn what_a_lesson_lets_kubernetes_say_finds_that_lesson() {
    for lesson in all() {
        let said: String =
            with_solution(lesson).map(|(_, inputs)| observe(lesson.view(), &inputs).to_string()).collect();
        for error in lesson.errors() {
            assert!(said.replace('\\', "").contains(error), "{}: {error}", lesson.id);
            assert!(search(&format!("Error from server: \"x\": {error}.")).iter().any(|found| found.id == lesson.id));
        }
    }
}

#[test]
fn search_takes_topics_words_and_pasted_errors() {
    let ids = |query| search(query).iter().map(|lesson| lesson.id).collect::<Vec<_>>();
    assert_eq!(ids("").len(), all().len());
    assert_eq!(ids("volumes"), ["claim-in-use", "retain-and-delete", "volume-will-not-bind"]);
    assert_eq!(ids("  CreateTwoWay node"), ["two-way-patch"]);
    let pasted = "The Deployment \"shop\" is invalid: spec.strategy.rollingUpdate: Forbidden: may not be specified \
                  when strategy `type`\nis 'Recreate'";
    assert_eq!(ids(pasted), ["switch-to-recreate"]);
    assert!(ids("mongodb replica").is_empty());
    let wanted = [
        ("409", "resource-version"),
        ("conflict", "optimistic-lock"),
        ("ownerReferences", "owner-references"),
        ("pvc stuck", "claim-in-use"),
        ("pod stuck terminating", "force-keeps-finalizers"),
        ("patched (no change)", "empty-finalizers"),
        ("containers[0].image: Required value", "wrong-container-name"),
        (
            "The Deployment \"a\" is invalid: spec.template.spec.containers[2].image: Required value",
            "wrong-container-name",
        ),
        ("error: Apply failed with 2 conflicts: conflicts with \"helm\"", "apply-conflict"),
        ("json: cannot unmarshal number into Go struct field ObjectMeta.metadata.labels", "numeric-label"),
        ("Warning  OwnerRefInvalidNamespace  configmap/a", "cross-namespace-owner"),
        ("add operation does not apply: doc is missing path: \"/a/b\": missing value", "append-to-missing-list"),
    ];
    for (query, id) in wanted {
        assert!(ids(query).contains(&id) && ids(query).len() < 15, "{query}: {:?}", ids(query));
    }
}

#[test]
fn merge_rules_come_from_the_schema() {
    assert_eq!(lesson("merge-keys").merge_rules(), [["containers", "merge", "name"], ["tolerations", "replace", ""]]);
}

#[test]
fn a_link_opens_a_lesson_and_may_change_its_inputs() {
    let arrive = |fragment: &str| State::default().reduce(Action::Arrive { fragment: fragment.into(), edited: None });
    let opened = arrive("#example=two-owners&view=lessons");
    assert_eq!(opened.view, View::Delete);
    assert!(lesson("two-owners").awaits_guess(&opened.params));

    let changed = arrive("#example=merge-keys&type=merge");
    assert!(shows(&changed.params, &lesson("merge-keys").variants().next().unwrap().inputs));
    assert_eq!(arrive("#example=merge-keys&document=a").params.get("patch"), None);

    let unknown = arrive("#example=nothing");
    assert!(unknown.view == View::Lessons && matches!(unknown.notice, Some(Notice::Problem(_))));
}

#[test]
fn switching_inputs_leaves_nothing_of_the_last_ones_but_the_guess() {
    let lesson = lesson("resource-version");
    let before = lesson.start().with("subresource", "status").with("guess", "1");
    let after = before.updated(&switch_to(&before, &lesson.solution()));
    assert!(shows(&after, &lesson.solution()) && after.text("guess") == "1");
}

#[test]
fn a_lesson_that_was_tried_can_be_shared_as_it_starts() {
    let draft = first_draft(View::Patch, &lesson("merge-drops-sidecar").solution());
    let opened = expand(&Params::of(&[("source", &draft)])).unwrap();
    let own = of(&opened).unwrap();
    let tried = opened.updated(&switch_to(&opened, &own.solution()));
    assert_eq!((unattempted(&opened), unattempted(&tried)), (None, Some(opened)));
    assert!(!own.is_given_away(&tried) && own.is_given_away(&tried.with(PEEKED, "1")));
}

#[test]
fn looking_at_the_cluster_does_not_make_a_shown_solution_the_readers() {
    let lesson = lesson("two-owners");
    let mut params = lesson.solution().with(PEEKED, "1").with("unsent", "kubectl");
    params.push("command", "kubectl get configmaps");
    assert!(lesson.is_given_away(&params));
}

#[test]
fn patterns_can_fail() {
    let value = json!({"list": [{"a": 1}, {"a": 2}], "text": "abc", "nothing": null});
    let fitting = json!([{"/list/1/a": 2}, {"list": {"$all": [{"a": 2}]}}, {"$has": "nothing"}, {"other": null}]);
    let unfitting =
        json!([{"list": [{"a": 1}]}, {"list": {"$none": {"a": 1}}}, {"other": {}}, {"text": {"$text": "d"}}]);
    assert!(items_of(&fitting).iter().all(|pattern| matches(pattern, &value)));
    assert!(!items_of(&unfitting).iter().any(|pattern| matches(pattern, &value)));
}
