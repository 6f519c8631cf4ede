use super::export::{Export, Exporting};
use super::form::NEW_KINDS;
use super::graph::{BOX_HEIGHT, BOX_WIDTH, Graph};
use super::inspection::Details;
use super::moment::Moment;
use super::*;
use crate::page::state::Action;
use crate::page::tests::ask_worker;
use serde_json::json;

fn example() -> Params {
    crate::page::view::View::Delete.example_under(&Params::default())
}

fn moment(params: &Params) -> Moment {
    played::moment(params).unwrap()
}

fn scene(params: &Params) -> Scene {
    ask_worker(&Look::default(), params)
}

/// The parameters after a line that is kept, or else its answer.
fn run(params: &Params, line: &str) -> Result<Params, Box<Exchange>> {
    match ask_worker(&Run(vec![line.into()]), params) {
        Ran::Aside(exchange) => Err(exchange.into()),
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
    let moment = moment(&example());
    assert_eq!(load(&example()).unwrap().warnings, []);
    assert_eq!((moment.label(moment.selected.unwrap()).as_str(), moment.panel), ("Deployment web", Panel::Why));
    assert_eq!(moment.summary(), [(Standing::Terminating, 3), (Standing::Removed, 3)]);
}

#[test]
fn what_the_controllers_are_about_to_do_is_no_root_cause() {
    let roots =
        |step| scene(&example().with("step", step)).picture.figures.iter().filter(|it| it.is_root_cause).count();
    assert_eq!((roots("1"), roots("")), (0, 1));
}

#[test]
fn acting_from_any_step_keeps_the_history_up_to_it() {
    let whole = moment(&example());
    for step in 0..=whole.step {
        let line = "kubectl delete namespace demo";
        let branch = moment(&run(&example().with("step", &step.to_string()), line).ok().unwrap());
        assert!((0..=step).all(|step| branch.history.tell(step).sentence == whole.history.tell(step).sentence));
        assert_eq!(branch.history.tell(step + 1).exchange.unwrap().line, line);
    }
}

#[test]
fn a_line_that_reaches_no_object_is_not_kept() {
    assert!(run(&example(), "kubectl get pods").unwrap_err().output.contains("Terminating"));
    assert!(run(&example(), "kubectl delete pod typo").unwrap_err().error.is_some());
}

#[test]
fn a_new_paste_drops_the_commands_and_an_edit_keeps_them() {
    let after = |text: &str| commands(&example().updated(&objects_changed(&example(), text))).len();
    assert_eq!(after(&example().text("objects").replacen("nginx", "httpd", 1)), 1);
    assert_eq!(after(include_str!("../../../tests/samples/shop-list.yaml")), 0);
}

#[test]
fn a_deletion_moves_no_box() {
    let layout = |line| places(&Graph::new(&moment(&example().with("command", line)).history, &[]));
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
        let graph = Graph::new(&moment(&graph_of(count, |index| owners[index].clone())).history, &[]);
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
    let unfolded = Vec::from_iter(folded.inspection.unwrap().group.unwrap().first);
    let opened = ask_worker(&Look { unfolded, ..Look::default() }, &params);
    assert_eq!((folded.picture.figures.len(), opened.picture.figures.len()), (2, 21));
}

#[test]
fn a_large_scene_is_small_and_its_slow_details_wait_for_a_pause() {
    let params = graph_of(3000, |index| Vec::from_iter((index > 0).then_some(0)));
    assert!(scene(&params).has_pending_details());
    let rested = ask_worker(&Look { is_at_rest: true, ..Look::default() }, &params);
    assert!(borsh::to_vec(&rested).unwrap().len() < 5000);
    let Details::Outlook(outlook) = rested.inspection.unwrap().details else { panic!("o0 is live") };
    assert_eq!(outlook.outcomes.iter().map(|it| it.removed).collect::<Vec<_>>(), [3000, 3000, 1]);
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
        assert_eq!(run(&params, &form.line().unwrap()).err().map(|reply| reply.error), None, "{kind}");
    }
}

#[test]
fn pictures_escape_names() {
    let text = r#"{apiVersion: v1, kind: Secret, metadata: {name: '<b>"&', finalizers: [a.b/c]}}"#;
    let write = |format| ask_worker(&Exporting { format, unfolded: Vec::new() }, &Params::of(&[("objects", text)]));
    assert!(write(Export::Svg).contains(">&lt;b&gt;&quot;&amp;</text>") && !write(Export::Svg).contains("var(--"));
    assert!(write(Export::Mermaid).contains(r#"n0["Secret #60;b#62;#34;#38;<br>a.b/c"]"#));
}
