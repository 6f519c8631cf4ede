use super::*;
use crate::kubectl::Language;
use crate::page::action::Action;
use crate::page::comparison::Row;
use crate::page::work::Report;
use crate::report::{Mode, PatchType};
use crate::share::Params;
use crate::value::{Value, items_of, text_of};

const DEPLOYMENT: &str = include_str!("../../../tests/samples/web-deployment.yaml");
const SHOP: &str = include_str!("../../../tests/samples/shop-list.yaml");
const SETTINGS: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app, resourceVersion: '1'}\ndata: {a: '1'}\n";
const SCALE: &str = r#"kubectl patch deploy web -n shop --type merge -p '{"spec":{"replicas":5}}'"#;

fn after(params: &Params, action: Action) -> Params {
    let (Action::Update(changes) | Action::Rewrite { changes, .. }) = action else { panic!("no change") };
    params.updated(&changes)
}

fn paste(params: &Params, text: &str) -> Params {
    after(params, edited(params, text, true))
}

fn type_in(params: &Params, text: &str) -> Params {
    (1..=text.len()).fold(params.clone(), |params, end| after(&params, edited(&params, &text[..end], false)))
}

fn on(document: &str) -> Params {
    Params::of(&[("document", document)])
}

fn answer(params: &Params) -> Answer {
    PatchReport::of(params).answer.unwrap()
}

fn copied(params: &Params) -> String {
    export(params, Language::Bash, false, None).unwrap().text
}

#[test]
fn a_commands_object_outlasts_a_fix_and_an_edit() {
    let params = paste(&on(SHOP), r#"kubectl patch deploy web -n shop -p '{"metadata":{"labels":{"version":2}}}'"#);
    let fix = answer(&params).advice.into_iter().find_map(|advice| advice.fix).unwrap();
    for next in [after(&params, fixed(&params, &fix)), after(&params, edited(&params, "spec: {}", false))] {
        assert_eq!(PatchReport::of(&next).choices.object, "Deployment/shop/web");
        assert!(copied(&next).starts_with("kubectl patch deployment web -n shop "));
    }
}

#[test]
fn an_object_that_is_not_there_is_not_replaced_by_the_first() {
    let params = paste(&on(SHOP), "kubectl patch deploy gone -p '{}'");
    assert!(PatchReport::of(&params).answer.unwrap_err().message.contains("None of the documents is `deploy/gone`"));
    let picked = after(&params, chosen(&params, "object", "Deployment/shop/web"));
    assert!(answer(&picked).advice.iter().all(|advice| advice.rule != "command-other-object"));
}

#[test]
fn a_copied_command_has_the_scope_of_the_pasted_one() {
    let params = paste(&on(SETTINGS), "kubectl --context staging patch cm app -n prod --dry-run=server -p 'data: {}'");
    let scope = "configmap app -n prod --context=staging --dry-run=server ";
    assert!(copied(&params).contains(scope) && copied(&paste(&params, "data: {b: '2'}")).contains(scope));
    assert!(!copied(&after(&params, chosen(&params, "flag", "--context=staging"))).contains("staging"));
}

#[test]
fn typing_a_command_does_what_pasting_it_does() {
    for command in
        [SCALE, "kubectl patch deploy web -p '{}' --dry-run=server", "kubectl patch cm x -p {} --dry-run=client"]
    {
        let (typed, pasted) = (type_in(&on(SHOP), command), paste(&on(SHOP), command));
        assert_eq!(typed.without(&["patch"]), pasted.without(&["patch", "pasted"]));
        assert_eq!(PatchReport::of(&typed).choices, PatchReport::of(&pasted).choices);
    }
    let typed = type_in(&on(SHOP), SCALE);
    let switched = after(&typed, chosen(&typed, "type", "strategic"));
    assert_eq!(
        (Options::of(&switched).patch_type, switched.text("patch")),
        (PatchType::Strategic, r#"{"spec":{"replicas":5}}"#)
    );
}

#[test]
fn a_command_pasted_into_a_patch_takes_its_place_wherever_the_caret_is() {
    let old = "kind: Deployment\nspec:\n  paused: true\n";
    let params = on(DEPLOYMENT).with("patch", old);
    for caret in [0, 16, 17, old.len() - 1, old.len()] {
        let action = edited(&params, &[&old[..caret], SCALE, &old[caret..]].concat(), true);
        assert!(matches!(action, Action::Rewrite { .. }), "{caret}");
        assert_eq!(after(&params, action).text("patch"), r#"{"spec":{"replicas":5}}"#, "{caret}");
    }
    let applied = paste(&params, &format!("{old}kubectl apply --server-side -f web.yaml"));
    assert_eq!((applied.text("type"), applied.text("patch")), ("apply", old));
}

#[test]
fn several_commands_stay_whole() {
    let script = format!("kubectl get pods\n{SCALE}\nkubectl rollout status deploy/web");
    let params = paste(&on(DEPLOYMENT), &script);
    assert!(PatchReport::of(&params).has_several_commands);
    assert!(answer(&params).advice[0].message.contains("`kubectl get pods` and `kubectl rollout status deploy/web`"));
    assert_eq!(as_runbook(&params).text("command"), script);
}

#[test]
fn a_patch_chooses_the_object_that_it_names() {
    let patch = "kind: Deployment\nmetadata: {name: web}\nspec: {replicas: 9}";
    for params in [paste(&on(SHOP), patch), on(SHOP).with("patch", patch)] {
        let nameless = after(&params, edited(&params, "spec: {replicas: 9}", false));
        for params in [params, nameless] {
            assert_eq!(PatchReport::of(&params).choices.object, "Deployment/shop/web");
        }
    }
}

#[test]
fn no_setting_lives_on_unseen() {
    let local = paste(&on(SETTINGS), "kubectl patch cm app --dry-run=client -p 'data: {a: 2}'");
    assert_eq!((Options::of(&local).mode, answer(&local).status.code), (Some(Mode::Local), None));
    let next = paste(&local, "data: {b: '2'}");
    assert_eq!((Options::of(&next).mode, next.text("flag")), (None, "--dry-run=server"));

    let status = on(DEPLOYMENT).with("patch", "status: {}").with("subresource", "status");
    assert!(!copied(&after(&status, chosen(&status, "mode", "local"))).contains("subresource"));

    let stepping = on("a: 1").with("type", "json").with("patch", "[{op: remove, path: /a}]").with("step", "1");
    assert_eq!(paste(&stepping, "[{op: add, path: /b, value: 1}]").get("step"), None);
}

#[test]
fn a_fragment_is_patched_as_the_kind_that_fits() {
    let params = on("containers: [{name: a, image: x}, {name: b, image: z}]");
    let report = PatchReport::of(&params.with("patch", "containers: [{name: b, image: w}]"));
    assert_eq!((report.choices.kind.as_deref(), report.choices.mode), (Some("PodSpec"), Some(Mode::Local)));
    assert_eq!(report.answer.unwrap().facts[0], "1 change");
}

#[test]
fn the_own_change_is_shown_with_its_reason_and_the_rest_is_folded() {
    let patch = "spec: {template: {spec: {containers: [{name: app, image: nginx:1.29}]}}}";
    let answer = answer(&on(DEPLOYMENT).with("patch", patch));
    assert_eq!(answer.facts, ["1 change", "rolls the Pods"]);
    let changes = answer.changes.unwrap();
    let (rows, _) = changes.rows(&[], 100);
    let note = Row::Note { place: "containers[app].image", reason: "containers merges by name: matched app" };
    assert!(rows.contains(&note) && rows.len() < 10, "{rows:?}");
}

#[test]
fn stepping_stops_at_the_operation_that_fails() {
    let patch = r#"[{"op":"add","path":"/b","value":2},{"op":"remove","path":"/c/d"},{"op":"remove","path":"/a"}]"#;
    let at = |step| answer(&on("a: 1").with("patch", patch).with("type", "json").with("step", step));
    assert_eq!(at("1").changes.unwrap().right, "a: 1\nb: 2\n");
    assert_eq!((at("3").steps.unwrap().current, at("3").changes), (Some(2), None));
}

#[test]
fn several_patches_are_walked_in_turn() {
    let second = answer(&on(SETTINGS).with("patch", "data: {b: x}\n---\ndata: {c: z}").with("step", "2"));
    let changes = second.changes.unwrap();
    assert!(changes.left.contains("b: x") && !changes.left.contains("c: z") && changes.right.contains("c: z"));
    assert_eq!((second.steps.unwrap().title(), &second.facts[0][..]), ("Patch 2 of 2: ".into(), "2 changes"));
}

#[test]
fn the_page_says_when_the_rfc_and_kubernetes_differ() {
    let note = |path: &str| {
        let params = on("a: [1, 2]").with("patch", &format!(r#"[{{"op":"remove","path":"{path}"}}]"#));
        answer(&params.with("type", "json")).advice.into_iter().find(|advice| advice.rule == "modes-differ")
    };
    assert!(note("/a/-1").unwrap().message.contains("negative index"));
    assert_eq!((note("/a/1"), note("/a/9")), (None, None));
}

#[test]
fn the_result_becomes_the_document_and_the_others_stay() {
    let params = paste(&on(SHOP), SCALE);
    let PatchReport { choices, answer: first, .. } = PatchReport::of(&params);
    let next = PatchReport::of(&after(&params, chained(&params, &choices, &first.unwrap().text.unwrap())));
    assert_eq!((next.choices, &next.answer.unwrap().facts[0][..]), (choices, "no change"));
}

#[test]
fn the_reversed_patch_gives_the_document_back() {
    let patch = "spec: {replicas: 7, template: {spec: {containers: [{name: proxy, $patch: delete}]}}}";
    let params = on(DEPLOYMENT).with("patch", patch);
    let reversed = export(&params, Language::Bash, true, None).unwrap();
    assert_eq!(reversed.advice, []);
    let back = answer(&paste(&on(&answer(&params).text.unwrap()), &reversed.text)).text.unwrap();
    let spec = |text| crate::text::read(text).unwrap().documents[0]["spec"].clone();
    assert_eq!(spec(&back), spec(DEPLOYMENT));
}

#[test]
fn every_type_is_tried() {
    let params = on(DEPLOYMENT).with("patch", "metadata: {labels: {team: blue}}");
    let columns = TypesReport::of(&params).0.unwrap().columns;
    assert_eq!(columns.iter().map(|it| it.status.as_ref().unwrap().code).collect::<Vec<_>>(), [Some(200); 4]);
    let made = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n  labels:\n    team: blue\n";
    assert_eq!(columns[3].made.as_deref(), Some(made));
}

#[test]
fn blame_shows_who_owned_a_line_before_and_after() {
    let manifest = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 3}";
    let params = on(DEPLOYMENT).with("type", "apply").with("manager", "ci").with("patch", manifest);
    assert_eq!(answer(&params).facts[0], "only ownership moved");
    let blame = OwnersReport::of(&params.with("owner", "shared:")).0.unwrap();
    let line = blame.lines.iter().find(|line| line.text == "  replicas: 3").unwrap();
    let (Some(Owners::Managers(before)), Some(Owners::Managers(after))) = (&line.before, &line.after) else { panic!() };
    assert_eq!((before.len(), blame.legend[after[1]].name.as_str()), (1, "ci"));
    assert!(blame.lines.iter().any(|line| line.text == "spec:") && blame.lines.len() < 20);
}

#[test]
fn blame_needs_no_patch_and_says_how_to_get_the_owners() {
    assert!(PatchReport::of(&on(DEPLOYMENT)).unreadable().is_none());
    assert!(OwnersReport::of(&on(DEPLOYMENT)).0.unwrap().lines.len() > 50);
    let hidden = OwnersReport::of(&on(SETTINGS)).0.unwrap().hidden;
    assert_eq!(hidden, Some(Some("kubectl get configmap app -o yaml --show-managed-fields".into())));
}

#[test]
fn client_side_apply_removes_what_the_last_file_had() {
    let file = |data| format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: app}}\ndata: {data}");
    let first = paste(&on(SETTINGS), &format!("kubectl apply -f - <<EOF\n{}\nEOF", file("{b: x}")));
    let second = first.updated(&Params::of(&[("document", &answer(&first).text.unwrap()), ("patch", &file("{c: z}"))]));
    let texts = ClientApplyReport::of(&second).0.unwrap();
    assert!(texts.last_applied.unwrap().contains("b: x") && texts.patch.unwrap().contains("b: null"));
    assert!(copied(&second).starts_with("kubectl apply -f - <<'EOF'\n"));
}

const ONE_CONTAINER: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'nginx:1.27'}]}
";

fn result(params: &Params) -> Value {
    crate::text::read(&answer(params).text.unwrap()).unwrap().documents.remove(0)
}

fn containers(deployment: &Value) -> Vec<&str> {
    items_of(&deployment["spec"]["template"]["spec"]["containers"])
        .iter()
        .map(|entry| text_of(&entry["name"]))
        .collect()
}

#[test]
fn a_pasted_server_side_apply_shows_the_hand_over_also_after_a_fix() {
    let command = format!("kubectl apply --server-side --field-manager=ci -f - <<EOF\n{ONE_CONTAINER}EOF");
    let pasted = paste(&on(DEPLOYMENT), &command);
    let conflict = answer(&pasted);
    assert_eq!(conflict.status.code, Some(409));
    assert!(conflict.advice.iter().any(|advice| advice.rule == "hand-over"), "{:?}", conflict.advice);

    let mut fixes = conflict.advice.iter().filter_map(|advice| advice.fix.as_ref());
    let left_out = after(&pasted, fixed(&pasted, fixes.find(|fix| !fix.patch.contains("replicas")).unwrap()));
    let applied = result(&left_out);
    assert_eq!(containers(&applied), ["app"]);
    assert_eq!(applied["spec"]["replicas"], 1);
    assert_eq!(answer(&left_out).facts[1], "rolls the Pods");
    assert!(export(&left_out, Language::Bash, true, None).unwrap().text.contains("proxy"));

    let transcript = RequestsReport::of(&left_out).0.unwrap();
    assert!(transcript.printed.ends_with("deployment.apps/web serverside-applied\n"), "{}", transcript.printed);
    let writes: Vec<_> = transcript.requests.iter().filter_map(|request| request.content_type.as_deref()).collect();
    assert_eq!(writes, ["application/apply-patch+yaml", "application/json-patch+json", "application/apply-patch+yaml"]);

    let one_request = after(&left_out, chosen(&left_out, "kubectl", ""));
    assert_eq!(containers(&result(&one_request)), ["app", "proxy"]);
    assert!(answer(&one_request).advice.iter().any(|advice| advice.message.contains("goes further")));
}

#[test]
fn a_command_is_in_doubt_until_kubectl_is_loaded() {
    let params = paste(&on(DEPLOYMENT), SCALE);
    LOADED_KUBECTL.with(|slot| slot.install(None));
    assert!(answer(&params).status.doubts[0].contains("not been loaded"));
    assert!(LOADED_KUBECTL.with(|slot| slot.take_wanted()));
    LOADED_KUBECTL.with(|slot| slot.install(Some(RUN_COMMAND)));
    assert!(answer(&params).status.doubts.is_empty());
}

#[test]
fn an_apply_of_another_object_is_not_answered_for_the_document() {
    let command = "kubectl apply -f - <<EOF\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}\nEOF";
    let problem = PatchReport::of(&paste(&on(SETTINGS), command)).answer.unwrap_err();
    assert!(problem.message.contains("`ConfigMap other`"), "{problem}");
}

#[test]
fn a_command_reaches_a_custom_resource_with_or_without_its_schema() {
    let widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: 1}";
    let command = r#"kubectl patch widget w --type merge -p '{"spec":{"size":9}}'"#;
    let params = paste(&on(widget), command);
    assert_eq!(RequestsReport::of(&params).0.unwrap().printed, "widget.example.com/w patched\n");
    let schema = "{type: object, properties: {spec: {type: object, properties: {size: {type: integer, maximum: 5}}}}}";
    let checked = params.with("schema", schema);
    assert_eq!(RequestsReport::of(&checked).0.unwrap().requests.last().unwrap().status, 422);
    assert_eq!(answer(&checked).status.code, Some(422));
}

fn rules(exported: &Exported) -> Vec<&str> {
    exported.advice.iter().map(|advice| &*advice.rule).collect()
}

#[test]
fn a_command_and_a_document_that_disagree_are_never_mixed() {
    let params = paste(&on(DEPLOYMENT), "kubectl patch deployment my-app -n production -p 'spec: {replicas: 2}'");
    let to = |aim| export(&params, Language::Bash, false, aim).map(|exported| exported.text);
    assert!(to(None).is_err());
    assert!(to(Some(Aim::Document)).unwrap().starts_with("kubectl patch deployment web -n shop --type"));
    assert!(to(Some(Aim::Command)).unwrap().starts_with("kubectl patch deployment my-app -n production --type"));
    assert!(export(&params, Language::Bash, true, Some(Aim::Command)).is_err());

    let no_namespace = paste(&on(DEPLOYMENT), "kubectl patch deployment my-app -p 'spec: {replicas: 2}'");
    let text = export(&no_namespace, Language::Bash, false, Some(Aim::Command)).unwrap().text;
    assert!(text.starts_with("kubectl patch deployment my-app --type"), "{text}");
    let other_kind = paste(&on(DEPLOYMENT), "kubectl patch svc web -p '{}'");
    assert!(export(&other_kind, Language::Bash, false, Some(Aim::Command)).is_err());
}

#[test]
fn a_scope_goes_with_its_document() {
    let command = "kubectl --context eu patch deploy web -n shop --dry-run=server -p 'metadata: {labels: {a: b}}'";
    let params = paste(&on(DEPLOYMENT), command);
    let other = after(&params, document_pasted(&params, SETTINGS));
    assert!(copied(&other).starts_with("kubectl patch configmap app --dry-run=server --type"));
    assert!(copied(&after(&params, document_pasted(&params, SHOP))).contains("--context=eu"));

    let command_first = paste(&on(SETTINGS), command);
    assert!(copied(&after(&command_first, document_pasted(&command_first, DEPLOYMENT))).contains("--context=eu"));
}

#[test]
fn a_variable_in_the_patch_outlasts_an_edit_in_every_shell() {
    let command = r#"kubectl patch deploy web -p "{\"metadata\":{\"labels\":{\"v\":\"$TAG\",\"w\":\"\$HOME\"}}}""#;
    let pasted = paste(&on(DEPLOYMENT), command);
    let changed = after(&pasted, edited(&pasted, &pasted.text("patch").replace("\"v\"", "\"x\""), false));
    for (language, expected) in [
        (Language::Bash, r#"{"x":"'"$TAG"'","w":"$HOME"}"#),
        (Language::Curl, r#"{"x":"'"$TAG"'","w":"$HOME"}"#),
        (Language::PowerShell, r#"{"x":"' + ${TAG} + '","w":"$HOME"}}}')"#),
        (Language::Cmd, r#"\"%TAG%\",\"w\":\"$HOME\""#),
    ] {
        let text = export(&changed, language, false, None).unwrap().text;
        assert!(text.contains(expected), "{text}");
    }
    assert!(copied(&paste(&pasted, "data: {other: $TAG}")).contains(r#"{"other":"$TAG"}"#));

    let apply = "kubectl apply -f - <<EOF\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {v: $TAG}}}\nEOF";
    assert!(copied(&paste(&on(DEPLOYMENT), apply)).contains(r#"{"v":"'"$TAG"'"}"#));
}

#[test]
fn variables_stay_variables() {
    let command =
        r#"kubectl patch deploy $APP -n $NS --context prod-${AT} -p "{\"metadata\":{\"labels\":{\"v\":\"v$TAG\"}}}""#;
    let params = paste(&on(DEPLOYMENT), command);
    let as_ = |language| export(&params, language, false, None).unwrap();
    let bash = r#"kubectl patch deployment "$APP" -n "$NS" --context=prod-"$AT" --type=strategic -p '{"metadata":{"labels":{"v":"v'"$TAG"'"}}}'"#;
    assert_eq!(as_(Language::Bash).text, bash);
    assert!(as_(Language::PowerShell).text.contains(r#""${APP}" -n "${NS}" --context="prod-${AT}""#));
    assert!(as_(Language::Cmd).text.contains(r#""%APP%" -n "%NS%""#));
    assert!(as_(Language::Curl).text.contains(r#"/namespaces/"$NS"/deployments/"$APP" "#));
    assert!(rules(&as_(Language::ClientGo)).contains(&"copy-variable"));
    assert!(!rules(&as_(Language::Bash)).contains(&"copy-variable"));

    let role = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $HOME}}";
    assert!(copied(&on(role).with("patch", "{}")).contains(" '$HOME' "));
    assert!(copied(&paste(&on(DEPLOYMENT), "kubectl patch deploy web -n '<ns>' -p '{}'")).contains(" -n shop "));
}

#[test]
fn a_copy_says_when_it_is_refused_or_does_not_do_what_is_shown() {
    let refused = on(DEPLOYMENT).with("patch", "spec: {replicas: -1}");
    assert_eq!(rules(&export(&refused, Language::Bash, false, None).unwrap()), ["copy-refused"]);

    let command =
        format!("kubectl apply --server-side --force-conflicts --field-manager=ci -f - <<EOF\n{ONE_CONTAINER}EOF");
    let as_kubectl = paste(&on(DEPLOYMENT), &command);
    let one_request = after(&as_kubectl, chosen(&as_kubectl, "kubectl", ""));
    let warns = |params, language| rules(&export(params, language, false, None).unwrap()) == ["hand-over"];
    assert!(warns(&as_kubectl, Language::Curl) && warns(&as_kubectl, Language::ClientGo));
    assert!(!warns(&as_kubectl, Language::Bash) && !warns(&one_request, Language::Curl));
    assert!(warns(&one_request, Language::Bash));
}

#[test]
fn the_result_brings_no_namespace_and_takes_no_comment() {
    let manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\n";
    let first = format!("# The settings.\n{SETTINGS}# Its end.\n---\n");
    let last = "---\napiVersion: v1 # Last.\nkind: Secret\nmetadata: {name: c}\n";
    let document = format!("{first}# Mine.\n{manifest}{last}");
    for params in [
        paste(&on(&document), "kubectl patch cm b -p 'data: {k: v}'"),
        on(&document).with("object", "1").with("patch", "data: {k: v}"),
    ] {
        let PatchReport { choices, answer: result, .. } = PatchReport::of(&params);
        let next = after(&params, chained(&params, &choices, &result.unwrap().text.unwrap()));
        let text = next.text("document");
        assert!(
            text.starts_with(&format!("{first}# Mine.\n")) && text.ends_with(last) && text.contains("k: v"),
            "{text}"
        );
        assert!(copied(&next).starts_with("kubectl patch configmap b --type"), "{text}");
    }
}

#[test]
fn only_a_patch_of_the_items_is_for_the_whole_list() {
    let picked = |patch: &str| PatchReport::of(&on(SHOP).with("patch", patch)).choices.object;
    assert_ne!(picked("metadata: {annotations: {probe: /items}}"), "list");
    assert_ne!(picked("[{op: add, path: /spec/volumes/0/configMap/items, value: []}]"), "list");
    assert_eq!(picked("[{op: remove, path: /items/0}]"), "list");
}

#[test]
fn a_fix_leaves_the_other_commands_as_they_were() {
    let dropping = r#"--type merge -p '{"spec":{"template":{"spec":{"containers":[{"name":"app","image":"x"}]}}}}'"#;
    for patch in [r#"-p '{"metadata":{"labels":{"v":2}}}'"#, dropping] {
        let params =
            paste(&on(DEPLOYMENT), &format!("kubectl get pods\nkubectl patch deploy web {patch}\nkubectl get rs"));
        let fix = answer(&params).advice.into_iter().find_map(|advice| advice.fix).unwrap();
        let next = after(&params, fixed(&params, &fix));
        assert!(
            next.text("patch").starts_with("kubectl get pods\n") && next.text("patch").ends_with("\nkubectl get rs")
        );
        assert!(answer(&next).advice.iter().all(|advice| advice.rule == "command-unused"));
    }
}

#[test]
fn a_definition_beside_its_object_is_used_in_every_view() {
    let document = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.a.io}
spec:
  group: a.io
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, maximum: 5}}}}}
---
{apiVersion: a.io/v1, kind: Widget, metadata: {name: w}, size: 1}";
    assert_eq!(answer(&on(document).with("type", "merge").with("patch", "size: 9")).status.code, Some(422));
    let race = crate::page::writers::WritersReport::of(&on(document).with("a", "size: 9").with("b", "size: 2"));
    assert_eq!(race.0.unwrap().steps[3].status.code, Some(422));
}

#[test]
fn a_patch_that_lost_its_quotes_is_blamed_on_the_shell() {
    let params = paste(&on(SETTINGS), "kubectl patch svc web -p '{spec: {type: LoadBalancer}}'");
    assert!(PatchReport::of(&params).answer.unwrap_err().message.contains("PowerShell"));
}
