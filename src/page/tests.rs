use super::comparison::{Comparison, Row, changed_part};
use super::create::{self, CreateReport};
use super::patch::PatchReport;
use super::state::{Action, Notice, State};
use super::view::View;
use super::work::{self, Question, Report};
use super::writers::{Verdict, WritersReport};
use super::*;
use crate::report::{Format, Mode};
use crate::share::{self, Params};

const DEPLOYMENT: &str = include_str!("../../tests/samples/web-deployment.yaml");
const SHOP: &str = include_str!("../../tests/samples/shop-list.yaml");

fn arrive(state: State, fragment: &str) -> State {
    state.reduce(Action::Arrive { fragment: fragment.into(), edited: None })
}

fn with_draft() -> State {
    arrive(State::default(), "").reduce(Action::Update(Params::of(&[("document", "mine: 1")])))
}

pub fn ask_worker<Q: Question>(question: &Q, params: &Params) -> Q::Answer {
    let request = work::request(question, params);
    let reply = work::reply_to_patch_view(&request).or_else(|| work::reply_to_other_views(&request)).unwrap();
    borsh::from_slice::<Result<_, crate::report::Problem>>(&reply).unwrap().unwrap()
}

fn answer(params: &[(&str, &str)]) -> patch::Answer {
    PatchReport::of(&Params::of(params)).answer.unwrap()
}

#[test]
fn a_link_and_edits_to_it_leave_the_draft_alone() {
    let linked = arrive(with_draft(), "#view=patch&document=theirs");
    assert_eq!(linked.params.text("document"), "theirs");
    let edited = linked.reduce(Action::Update(Params::of(&[("document", "changed")])));
    assert_eq!(arrive(edited, "#view=patch").params.text("document"), "mine: 1");
}

#[test]
fn an_embed_never_shows_the_draft() {
    assert_eq!(*arrive(with_draft(), "#embed=1").params, View::Patch.example());
}

#[test]
fn a_damaged_link_is_reported_over_the_draft() {
    let link = share::write(&with_draft().shared());
    let state = arrive(with_draft(), &link[..link.len() - 9]);
    assert!(matches!(state.notice, Some(Notice::Problem(_))));
    assert_eq!(state.params.text("document"), "mine: 1");
}

#[test]
fn reset_can_be_undone_even_when_pressed_twice() {
    let reset = with_draft().reduce(Action::Reset).reduce(Action::Reset);
    assert_eq!(*reset.params, View::Patch.example());
    assert_eq!(reset.reduce(Action::Undo).params.text("document"), "mine: 1");
}

#[test]
fn a_draft_of_format_1_opens_whole() {
    let params = draft::read(include_str!("../../tests/links/draft-1.json")).unwrap();
    assert_eq!(params.text("type"), "merge");
    assert_eq!(PatchReport::of(&params).answer.unwrap().text.unwrap(), "name: naïve 名\nsize: 2\n");
    assert_eq!(draft::read(r#"{"version": 2, "params": []}"#), None);
}

#[test]
fn a_pasted_command_fills_in_the_patch_and_picks_its_object() {
    let command = r#"kubectl patch deploy web -n shop --type merge -p '{"spec":{"replicas":5}}'"#;
    let state = arrive(State::default(), "").reduce(Action::Update(Params::of(&[("document", SHOP)])));
    let params = state.reduce(Action::PastePatch(command.into())).params;
    assert_eq!((params.text("type"), params.text("patch")), ("merge", r#"{"spec":{"replicas":5}}"#));
    let answer = PatchReport::of(&params).answer.unwrap();
    assert!(answer.text.unwrap().contains("kind: Deployment") && answer.advice.is_empty());
}

#[test]
fn a_fragment_is_patched_as_the_kind_that_fits() {
    let containers = "containers: [{name: a, image: x}, {name: b, image: z}]";
    let report =
        PatchReport::of(&Params::of(&[("document", containers), ("patch", "containers: [{name: b, image: w}]")]));
    assert_eq!((report.choices.kind.as_deref(), report.choices.mode), (Some("PodSpec"), Some(Mode::Local)));
    assert_eq!(report.answer.unwrap().facts, ["1 change"]);
}

#[test]
fn a_change_is_shown_with_its_reason_and_the_rest_is_folded() {
    let patch = "spec: {template: {spec: {containers: [{name: app, image: nginx:1.29}]}}}";
    let answer = answer(&[("document", DEPLOYMENT), ("patch", patch)]);
    assert_eq!(answer.facts, ["3 changes", "rolls the Pods"]);
    let changes = answer.changes.unwrap();
    let (rows, _) = changes.rows(&[], 100);
    assert!(
        rows.contains(&Row::Note { place: "containers[app].image", reason: "containers merges by name: matched app" })
    );
    assert!(rows.iter().any(|row| matches!(row, Row::Fold { label, .. } if label.contains("managedFields"))));
    assert!(rows.len() < 25, "{} rows", rows.len());
}

#[test]
fn opened_folds_give_back_both_documents() {
    let mut rng = fastrand::Rng::with_seed(3);
    let every_fold: Vec<_> = (0..2000).collect();
    for _ in 0..300 {
        let before = crate::patch::tests::any_map(&mut rng, 5);
        let comparison = Comparison::of(&before, &crate::patch::tests::edited(&mut rng, &before), Format::Json, &[]);
        let (mut left, mut right) = (String::new(), String::new());
        for row in comparison.rows(&every_fold, usize::MAX - 1).0 {
            let sides = match row {
                Row::Same { left, right } => [Some(left), Some(right)],
                Row::Changed { left, right, .. } => [left, right],
                other => panic!("{other:?}"),
            };
            for (text, line) in [&mut left, &mut right].into_iter().zip(sides) {
                text.extend(line.map(|line| format!("{}\n", line.text)));
            }
        }
        assert_eq!((left, right), (comparison.left, comparison.right));
    }
}

#[test]
fn the_changed_part_of_a_line_is_whole_words() {
    assert_eq!(changed_part("image: nginx:1.27 é", "image: nginx:1.28 é"), ["image: nginx:1.", "27", " é"]);
    assert_eq!(changed_part("name: a", "port: 1"), ["name: a", "", ""]);
}

#[test]
fn stepping_stops_at_the_operation_that_fails() {
    let patch = r#"[{"op":"add","path":"/b","value":2},{"op":"remove","path":"/c/d"},{"op":"remove","path":"/a"}]"#;
    let at = |step| answer(&[("document", "a: 1"), ("patch", patch), ("type", "json"), ("step", step)]);
    assert_eq!(at("1").changes.unwrap().right, "a: 1\nb: 2\n");
    assert_eq!((at("3").steps.unwrap().current, at("3").changes), (Some(2), None));
}

#[test]
fn the_page_says_when_the_rfc_and_kubernetes_differ() {
    let notes = |path: &str| {
        let patch = format!(r#"[{{"op":"remove","path":"{path}"}}]"#);
        answer(&[("document", "a: [1, 2]"), ("patch", &patch), ("type", "json")]).other_modes
    };
    assert!(notes("/a/-1")[1].contains("negative index"));
    assert!(notes("/a/1").is_empty() && notes("/a/9").is_empty());
}

#[test]
fn the_copy_follows_the_original_until_it_is_edited() {
    let fresh = View::Create.example();
    assert_eq!(create::original_changed(&fresh, "a: 1").text("modified"), "a: 1");
    let edited = fresh.updated(&Params::of(&[("modified", "a: 2")]));
    assert_eq!(create::original_changed(&edited, "a: 1").get("modified"), None);
}

#[test]
fn every_example_works_and_survives_the_trip_through_a_worker() {
    fn through_worker<R: Report>(view: View) -> R {
        ask_worker(&std::marker::PhantomData::<R>, &view.example())
    }
    assert_eq!(through_worker::<PatchReport>(View::Patch).answer.unwrap().advice, []);
    assert!(through_worker::<CreateReport>(View::Create).0.unwrap().made.iter().all(|made| made.text.is_ok()));
    assert_eq!(through_worker::<WritersReport>(View::Writers).0.unwrap().verdict, Verdict::Lost);
}
