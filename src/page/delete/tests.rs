use super::current_step::CurrentStep;
use super::export::Export;
use super::form::{BlankForm, NEW_KINDS};
use super::graph::{BOX_HEIGHT, BOX_WIDTH, Graph};
use super::inspection::Details;
use super::params::statement_replaced;
use super::timeline::Row;
use super::*;
use crate::page::action::Action;
use crate::page::tests::ask_worker;
use crate::page::view::View;
use crate::page::work::{Question, if_quick};
use crate::report::Severity;
use crate::scenario::{StepKind, Verdict};
use crate::share::Params;
use serde_json::json;

const RUNNING: &str = include_str!("../../../tests/samples/running-list.yaml");

fn example() -> Params {
    View::Delete.example_under(&Params::default())
}

fn running(script: &str) -> Params {
    Params::of(&[("objects", RUNNING), ("workloads", "1"), ("command", script)])
}

fn current(params: &Params) -> CurrentStep {
    cache::current_step(params).unwrap()
}

fn scene(params: &Params) -> Scene {
    ask_worker(&Look::default(), params)
}

fn command_views(params: &Params) -> Vec<CommandView> {
    let rows = scene(params).timeline.rows.into_iter();
    rows.filter_map(|row| if let Row::Step(narration) = row { narration.command } else { None }).collect()
}

/// The parameters after a line that is kept, or else its answer.
fn run(params: &Params, line: &str) -> Result<Params, Box<CommandView>> {
    kept(params, ask_worker(&Run::Now(line.into()), params))
}

fn kept(params: &Params, ran: Ran) -> Result<Params, Box<CommandView>> {
    match ran {
        Ran::Aside(view) => Err(view),
        Ran::Opened(_) => panic!("it opens an editor"),
        Ran::Kept(branch) => match branch.action() {
            Action::Update(changes) | Action::Rewrite { changes, .. } => Ok(params.updated(&changes)),
            _ => panic!("a branch changes the parameters"),
        },
    }
}

/// ConfigMaps `o0`, `o1` and so on, with the owners that `owners_of` gives each.
fn graph_of(count: usize, owners_of: impl Fn(usize) -> Vec<usize>) -> Params {
    let reference = |index| json!({"apiVersion": "v1", "kind": "ConfigMap", "name": format!("o{index}")});
    let object = |index| {
        let owners: Vec<_> = owners_of(index).into_iter().map(reference).collect();
        let metadata = json!({"name": format!("o{index}"), "ownerReferences": owners});
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
    };
    Params::of(&[("objects", &(0..count).map(|index| object(index).to_string()).collect::<Vec<_>>().join("\n"))])
}

fn places(graph: &Graph) -> Vec<(usize, usize)> {
    graph.nodes.iter().map(|node| (node.x, node.y)).collect()
}

#[test]
fn the_example_opens_on_a_stuck_deployment() {
    let current = current(&example());
    assert_eq!(load(&example()).unwrap().warnings, []);
    assert_eq!((current.label(current.selected.unwrap()).as_str(), current.panel), ("Deployment web", Panel::Why));
    assert_eq!(current.summary(), [(Standing::Stuck, 3), (Standing::Removed, 3)]);
}

#[test]
fn what_the_controllers_are_about_to_do_is_no_root_cause() {
    let roots =
        |step| scene(&example().with("step", step)).picture.figures.iter().filter(|it| it.is_root_cause).count();
    assert_eq!((roots("1"), roots("")), (0, 1));
}

#[test]
fn acting_from_any_step_keeps_the_history_up_to_it() {
    let whole = current(&example());
    for step in 0..=whole.step {
        let line = "kubectl delete namespace demo";
        let branch = current(&run(&example().with("step", &step.to_string()), line).ok().unwrap());
        let written = |it: &CurrentStep| {
            (0..=step).flat_map(|step| it.history.writes(step)).map(|write| write.key).collect::<Vec<_>>()
        };
        assert_eq!(written(&branch), written(&whole));
        assert!(matches!(branch.history.kind_of(step + 1), StepKind::Command(sent) if sent.execution.typed == line));
    }
}

#[test]
fn a_line_that_fails_or_looks_at_an_earlier_step_is_not_kept() {
    assert_eq!(run(&example(), "kubectl get pods").ok().unwrap().get_all("command").count(), 2);
    assert!(
        run(&example().with("step", "1"), "kubectl get deploy -o yaml")
            .unwrap_err()
            .played
            .stdout
            .contains("foregroundDeletion")
    );
    assert!(run(&example(), "kubectl delete pod typo").unwrap_err().played.error.is_some());
}

#[test]
fn a_fix_takes_the_place_of_its_line_in_a_runbook() {
    let params =
        running("# Label it\nkubectl patch deploy web -p '{\"metadata\":{\"labels\":{\"v\":2}}}'\nkubectl get pods");
    let refused = &command_views(&params)[0];
    let fix = refused.played.advice.iter().find_map(|advice| advice.fix.as_ref()?.command.as_ref()).unwrap();
    let fixed = params.updated(&statement_replaced(&params, refused.source.unwrap(), fix));
    assert!(fixed.text("command").starts_with("# Label it\n") && fixed.text("command").ends_with("\nkubectl get pods"));
    assert_eq!(
        command_views(&fixed).iter().map(|view| view.played.verdict).collect::<Vec<_>>(),
        [Verdict::Accepted; 2]
    );
}

#[test]
fn acting_from_within_a_runbook_keeps_its_lines_up_to_there() {
    let params = running("N=1\nkubectl label svc web a=$N\nkubectl label svc web b=2").with("step", "1");
    let branch = run(&params, "kubectl label svc web c=3").ok().unwrap();
    assert_eq!(
        branch.get_all("command").collect::<Vec<_>>(),
        ["N=1\nkubectl label svc web a=$N", "kubectl label svc web c=3"]
    );
}

#[test]
fn what_a_command_creates_moves_no_box() {
    let layout = |script: &str| places(&Graph::new(&current(&running(script)).history, &[]));
    let rollout = "kubectl rollout restart deploy/web";
    let (before, once, twice) = (
        layout("kubectl get pods"),
        layout(rollout),
        layout(&format!("{rollout}\nkubectl scale deploy web --replicas=13")),
    );
    assert!(before.iter().all(|place| once.contains(place)) && once.iter().all(|place| twice.contains(place)));
    assert!(before.len() < once.len() && once.len() < 10);
}

#[test]
fn the_standings_tell_waiting_from_hanging() {
    let deleting = running("kubectl delete deploy web --cascade=foreground").with("workloads", "");
    assert_eq!(current(&deleting).summary(), [(Standing::Stuck, 3), (Standing::Stopping, 11), (Standing::Live, 1)]);
    let stalled = current(&running("kubectl set image deploy/web '*=bad'").with("broken", "bad")).summary();
    assert!([Standing::NotReady, Standing::New].iter().all(|it| stalled.iter().any(|(standing, _)| standing == it)));
}

#[test]
fn a_deletion_moves_no_box() {
    let layout = |line| places(&Graph::new(&current(&example().with("command", line)).history, &[]));
    for line in ["kubectl delete deploy web", "kubectl delete deploy web --cascade=orphan", "kubectl delete ns demo"] {
        assert_eq!(layout(line), layout("kubectl get pods"));
    }
}

#[test]
fn boxes_never_overlap_and_hold_every_object_once() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let count = rng.usize(1..40);
        let owners: Vec<_> = (0..count).map(|_| rng.clone().choose_multiple(0..count, rng.usize(..3))).collect();
        let graph = Graph::new(&current(&graph_of(count, |index| owners[index].clone())).history, &[]);
        assert_eq!(graph.nodes.iter().map(|node| node.keys.len()).sum::<usize>(), count, "seed {seed}");
        let places = places(&graph);
        for (index, a) in places.iter().enumerate() {
            let apart = |b: &(usize, usize)| a.0.abs_diff(b.0) > BOX_WIDTH || a.1.abs_diff(b.1) > BOX_HEIGHT;
            assert!(places[..index].iter().all(apart), "seed {seed}");
        }
    }
}

#[test]
fn large_graphs_fold_into_few_boxes() {
    let shapes: [fn(usize) -> usize; 3] = [|_| 0, |index| index - 1, |index| (index - 1) / 2];
    for owner_of in shapes {
        let figures =
            scene(&graph_of(1201, |index| Vec::from_iter((index > 0).then(|| owner_of(index))))).picture.figures;
        assert!(figures.len() < 30);
        if let [_, fan] = &figures[..] {
            assert_eq!(fan.title(), "1,200 ConfigMaps");
        }
    }
}

#[test]
fn a_group_unfolds() {
    let params = graph_of(21, |index| Vec::from_iter((index > 0).then_some(0))).with("select", "ConfigMap default/o7");
    let folded = scene(&params);
    let opened = scene(&params.with("unfold", &folded.inspection.unwrap().group.unwrap().first.unwrap()));
    assert_eq!((folded.picture.figures.len(), opened.picture.figures.len()), (2, 21));
}

#[test]
fn a_large_scene_is_small_and_its_slow_details_wait_for_a_pause() {
    let params = graph_of(3000, |index| Vec::from_iter((index > 0).then_some(0)));
    assert!(scene(&params).has_pending_details());
    let rested = ask_worker(&Look { is_at_rest: true, ..Look::default() }, &params);
    assert!(borsh::to_vec(&rested).unwrap().len() < 20_000);
    let Details::Policies(policies) = rested.inspection.unwrap().details else { panic!("o0 is live") };
    assert_eq!(policies.prospects.iter().map(|it| it.removed).collect::<Vec<_>>(), [3000, 3000, 1]);
}

#[test]
fn an_answer_never_comes_from_the_scenario_that_was_asked_about_before() {
    let orphaning = example().with("command", "kubectl delete deployment web --cascade=orphan");
    let ghostly = graph_of(2, |_| vec![9]);
    let scenarios =
        [example(), orphaning, example().with("step", "2"), ghostly.clone(), ghostly.with("missing", "gone")];
    let bytes = |params: &Params| borsh::to_vec(&scene(params)).unwrap();
    for params in &scenarios {
        let fresh = std::thread::scope(|scope| scope.spawn(|| bytes(params)).join().unwrap());
        for before in &scenarios {
            scene(before);
            assert_eq!(bytes(params), fresh);
        }
    }
}

#[test]
fn every_kind_of_the_form_can_be_created() {
    let params = example().with("step", "0");
    for kind in NEW_KINDS {
        let mut form = ask_worker(&BlankForm, &params);
        (form.kind, form.finalizer, form.scheduled) = (kind.into(), "a.b/c".into(), true);
        assert_eq!(run(&params, &form.line().unwrap()).err().map(|view| view.played.error), None, "{kind}");
    }
}

#[test]
fn pictures_escape_names() {
    let text = r#"{apiVersion: v1, kind: Secret, metadata: {name: '<b>"&', finalizers: [a.b/c]}}"#;
    let write = |format: Export| ask_worker(&format, &Params::of(&[("objects", text)])).text;
    assert!(write(Export::Svg).contains(">&lt;b&gt;&quot;&amp;</text>") && !write(Export::Svg).contains("var(--"));
    assert!(write(Export::Mermaid).contains(r#"n0["Secret #60;b#62;#34;#38;<br>a.b/c"]"#));
}

#[test]
fn pictures_mark_the_root_cause_and_stay_valid() {
    for format in [Export::Svg, Export::Mermaid] {
        assert!(ask_worker(&format, &example()).text.contains("root cause"));
    }
    let odd = Params::of(&[("objects", r#"{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a\uffff"}}"#)]);
    assert!(!ask_worker(&Export::Svg, &odd).text.contains('\u{ffff}'));
}

#[test]
fn a_link_without_the_switch_plays_without_the_workload_controllers() {
    let script = "kubectl scale deployment web --replicas=20";
    let old_link = Params::of(&[("objects", RUNNING), ("command", script)]);
    assert_eq!(current(&old_link).history.last_step(), 1);
    assert!(current(&running(script)).history.last_step() > 1);
}

#[test]
fn a_stored_step_and_cut_are_held_within_what_there_is() {
    let mut params = running("kubectl scale deployment web --replicas=1");
    params.push("command", "kubectl label service web tier=web");
    let uncut = current(&params);
    let beyond = current(&params.with("cut", "1:9999").with("step", "9999"));
    assert_eq!(beyond.step, uncut.step);
    assert!(!beyond.history.commands()[1].is_early);
}

#[test]
fn a_command_shows_its_first_requests_and_counts_the_rest() {
    let view = &command_views(&graph_of(30, |_| Vec::new()).with("command", "kubectl delete configmap --all"))[0];
    let methods: Vec<_> = view.played.requests.iter().map(|request| request.method.as_str()).collect();
    assert_eq!(methods[..2], ["GET", "DELETE"]);
    assert_eq!(methods.len(), 20);
    assert!(view.requests_left_out >= 11);
}

#[test]
fn a_picture_counts_a_folded_group_as_the_screen_does() {
    let params = running("kubectl scale deployment web --replicas=4");
    let group = scene(&params).picture.figures.into_iter().find(|figure| figure.is_group).unwrap();
    assert!(group.caption.state.contains(" live, ") && group.caption.state.ends_with(" removed"));
    for format in [Export::Svg, Export::Mermaid] {
        assert!(ask_worker(&format, &params).text.contains(&group.caption.state));
    }
}

#[test]
fn the_summary_starts_with_what_went_wrong() {
    let script =
        "set -e\nkubectl set image deploy/web '*=bad'\nkubectl rollout status deploy/web --timeout=9s\nkubectl get po";
    let summary = scene(&running(script).with("broken", "bad")).timeline.summary;
    let titles: Vec<_> = summary.iter().map(|(heading, _)| heading.title()).collect();
    assert_eq!(titles[..5], ["Failed", "Not run", "Stalled", "Stuck", "Workloads"]);
    let only_failures = scene(&running("kubectl delete pod a\nkubectl delete pod b")).timeline.summary;
    assert_eq!(only_failures.len(), 1);
    assert_eq!(only_failures[0].1.len(), 2);
}

#[test]
fn a_short_text_that_sets_off_much_work_is_left_to_the_worker() {
    let quick_steps = |params: &Params| if_quick(params, || current(params).history.last_step());
    let many = running("kubectl scale deployment web --replicas=400");
    assert_eq!(quick_steps(&many), None);
    // What was cut short is not kept.
    assert!(current(&many).history.last_step() > 1000);
    assert!(quick_steps(&running("kubectl scale deployment web --replicas=12")).is_some());

    let counted = "{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a, resourceVersion: '1'}, spec: {replicas: 9000, \
        selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}, \
        status: {replicas: 9000, readyReplicas: 9000}}";
    let pasted = Params::of(&[("objects", counted), ("workloads", "1")]);
    let mut objects = 0;
    assert_eq!(if_quick(&pasted, || objects = current(&pasted).history.end().len()), None);
    assert!(objects < 1000, "{objects}");
}

#[test]
fn no_way_out_draws_a_warning_when_it_is_tried() {
    let read = |name: &str| {
        std::fs::read_to_string(format!("{}/tests/samples/stuck/{name}.yaml", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let pastes = [
        ["dead-api-namespace", "dead-api-apiservice"],
        ["dead-node-namespace", "dead-node-contents"],
        ["finalizers-namespace", "finalizers-contents"],
    ];
    let mut scenarios = vec![example()];
    scenarios.extend(pastes.map(|names| Params::of(&[("objects", &names.map(read).join("\n---\n"))])));
    for lesson in ["blocked-owner", "claim-in-use", "dead-apiservice", "stuck-namespace", "operator-deleted-first"] {
        scenarios.push(
            crate::page::lessons::expand(&Params::of(&[("example", lesson)])).unwrap().without(&["step", "panel"]),
        );
    }
    let mut tried = 0;
    let mut warnings = Vec::new();
    for params in scenarios {
        let Some(Details::Why(why)) = scene(&params).inspection.map(|inspection| inspection.details) else { continue };
        let pretences = why.causes.iter().flat_map(|cause| &cause.pretences).map(|pretence| pretence.line.clone());
        for script in pretences.chain(why.ways.iter().filter_map(|way| way.trial.clone())) {
            let mut trial = params.clone();
            trial.push("command", script);
            let own = command_views(&trial).into_iter().skip(current(&params).history.commands().len());
            let advice = own.flat_map(|view| view.played.advice);
            warnings.extend(advice.filter(|advice| advice.severity != Severity::Note).map(|advice| advice.message));
            tried += 1;
        }
    }
    assert!(tried > 10);
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_half_done_rollout_in_a_paste_is_not_finished_unannounced() {
    let remarks = |objects: &str| scene(&running("").with("objects", objects)).paste.remarks;
    let is_noted = |objects: &str| remarks(objects).iter().any(|remark| remark.message.contains("middle of a rollout"));
    assert!(is_noted(&RUNNING.replace("updatedReplicas: 12", "updatedReplicas: 4")));
    assert!(!is_noted(RUNNING));
}

/// The parameters after a text is saved in the editor, or the answer if nothing is kept.
fn saved(params: &Params, opened: &OpenedText, text: &str) -> Result<Params, Box<CommandView>> {
    kept(params, ask_worker(&Run::Save(opened.with_text(text)), params))
}

const SETTINGS: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {mode: slow}\n";

#[test]
fn an_edit_is_kept_as_the_patch_that_it_sent() {
    let params = Params::of(&[("objects", SETTINGS)]);
    let Ran::Opened(opened) = ask_worker(&Run::Now("kubectl edit cm settings".into()), &params) else {
        panic!("no editor opens")
    };
    let edited = saved(&params, &opened, &opened.text.replace("slow", "fast")).ok().unwrap();
    let patch = r#"--field-manager=kubectl-edit --type=strategic -p '{"data":{"mode":"fast"}}'"#;
    assert_eq!(edited.text("command"), format!("kubectl patch configmap settings -n default {patch}"));
    assert_eq!(saved(&params, &opened, &opened.text).unwrap_err().output(), "Edit cancelled, no changes made.");
    assert!(saved(&params, &opened, "kind: [").unwrap_err().played.error.is_some());
}

#[test]
fn a_url_is_read_once_its_file_is_given() {
    let apply = "kubectl apply -f https://example.org/settings.yaml";
    let empty = Params::of(&[("objects", "\n")]);
    let runbook = empty.clone().with("command", &format!("{apply}\nkubectl get cm"));
    for (params, view) in [(&empty, *run(&empty, apply).unwrap_err()), (&runbook, command_views(&runbook).remove(0))] {
        let given = saved(params, &view.lacking.unwrap(), SETTINGS).ok().unwrap();
        assert!(command_views(&given).iter().any(|view| view.output() == "configmap/settings created"));
    }
}

#[test]
fn a_script_that_gives_up_has_failed() {
    let script = "kubectl get cm -o name | grep -q other || exit 3\nkubectl delete cm settings";
    let params = Params::of(&[("objects", SETTINGS), ("command", script)]);
    let scene = ask_worker(&Look { is_readonly: false, is_at_rest: false }, &params);
    assert_eq!(scene.timeline.summary[0].1, ["The script ends with status 3."]);
}

#[test]
fn a_long_loop_without_writes_is_for_the_worker() {
    let params = Params::of(&[("objects", SETTINGS), ("command", "while true; do :; done")]);
    let look = Look { is_readonly: false, is_at_rest: false };
    assert!(if_quick(&params, || look.answer(&params).is_ok()).is_none());
}

#[test]
fn tab_completes_verbs_flags_kinds_names_and_files() {
    let params = Params::of(&[("objects", SETTINGS), ("command", "echo a > notes.txt")]);
    let vocabulary = ask_worker(&completion::Words, &params);
    let cases = [
        ("kubectl del", "kubectl delete "),
        ("k rollout un", "k rollout undo "),
        ("kubectl delete --casc", "kubectl delete --cascade "),
        ("kubectl get configm", "kubectl get configmaps "),
        ("kubectl -n default get cm se", "kubectl -n default get cm settings "),
        ("echo; kubectl label cm/s", "echo; kubectl label cm/settings "),
        ("kubectl apply -f n", "kubectl apply -f notes.txt "),
    ];
    let completed = cases.map(|(typed, _)| vocabulary.complete(typed).map(|it| it.text).unwrap_or_default());
    assert_eq!(completed, cases.map(|(_, expected)| expected));
    assert_eq!(vocabulary.complete("kubectl de").unwrap().choices, ["delete", "describe"]);
    assert!(vocabulary.complete("kubectl -n other get cm se").is_none());
}
