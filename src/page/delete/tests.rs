use super::export::Export;
use super::graph::{BOX_HEIGHT, BOX_WIDTH};
use super::moves::{NEW_KINDS, NewObject};
use super::*;
use serde_json::json;
use std::rc::Rc;

fn moment(params: &Params) -> Moment {
    Moment::new(Rc::new(History::new(&load(params).unwrap().simulation, &commands(params))), params)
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
    let roots = |step| match Analysis::of(&moment(&example().with("step", step))) {
        Analysis::Why(why) => why.roots.len(),
        _ => panic!("the Deployment is terminating"),
    };
    assert_eq!((roots("1"), roots("")), (0, 1));
}

#[test]
fn acting_from_any_step_keeps_the_history_up_to_it() {
    let whole = moment(&example());
    for step in 0..=whole.step {
        let from = Moment { step, ..whole.clone() };
        let line = "kubectl delete namespace demo";
        let branch = moment(&example().updated(&from.try_line(line).unwrap()));
        assert!((0..=step).all(|step| branch.history.tell(step).sentence == whole.history.tell(step).sentence));
        assert_eq!(branch.history.tell(step + 1).command.unwrap().0, line);
    }
}

#[test]
fn a_line_that_reaches_no_object_is_not_kept() {
    let moment = moment(&example());
    assert!(moment.try_line("kubectl get pods").unwrap_err().output.contains("Terminating"));
    assert!(moment.try_line("kubectl delete pod typo").unwrap_err().error.is_some());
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
        let moment = moment(&graph_of(1201, |index| Vec::from_iter((index > 0).then(|| owner_of(index)))));
        let graph = Graph::new(&moment.history, &[]);
        assert!(graph.nodes.len() < 30);
        if let [_, fan] = &graph.nodes[..] {
            assert_eq!(drawing::caption(&moment, fan).name, "1,200 ConfigMaps");
        }
    }
}

#[test]
fn a_group_unfolds() {
    let moment = moment(&graph_of(21, |index| Vec::from_iter((index > 0).then_some(0))));
    let folded = Graph::new(&moment.history, &[]);
    assert_eq!((folded.nodes.len(), Graph::new(&moment.history, &folded.nodes[1].keys[..1]).nodes.len()), (2, 21));
}

#[test]
fn every_kind_of_the_form_can_be_created() {
    let moment = moment(&example().with("step", "0"));
    for kind in NEW_KINDS {
        let form = NewObject {
            kind: kind.into(),
            finalizer: "a.b/c".into(),
            scheduled: true,
            ..NewObject::suggested(&moment)
        };
        assert_eq!(moment.try_line(&form.line(&moment).unwrap()).err().map(|reply| reply.error), None, "{kind}");
    }
}

#[test]
fn pictures_escape_names() {
    let text = r#"{apiVersion: v1, kind: Secret, metadata: {name: '<b>"&', finalizers: [a.b/c]}}"#;
    let moment = moment(&Params::of(&[("objects", text)]));
    let write = |format: Export| format.write(&moment, &Graph::new(&moment.history, &[])).unwrap();
    assert!(write(Export::Svg).contains(">&lt;b&gt;&quot;&amp;</text>") && !write(Export::Svg).contains("var(--"));
    assert!(write(Export::Mermaid).contains(r#"n0["Secret #60;b#62;#34;#38;<br>a.b/c"]"#));
}
