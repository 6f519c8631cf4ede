use super::*;
use crate::report::{PatchType, Subresource};
use crate::schema::Release;
use crate::value::Value;
use serde_json::json;

fn command(text: &str) -> PastedCommand {
    read_patch_command(text).unwrap_or_else(|| panic!("no command: {text}")).unwrap_or_else(|e| panic!("{e}: {text}"))
}

/// `note` is part of the first note, or empty if there must be none.
fn check(text: &str, patch: &Value, note: &str) {
    let command = command(text);
    assert_eq!(
        text::read_patch(command.patch.as_ref().unwrap()).map(|reading| reading.documents),
        Ok(vec![patch.clone()]),
        "{text}"
    );
    let first = command.notes.first().map_or("", |note| &note.message);
    assert!(first.contains(note) && first.is_empty() == note.is_empty(), "{text}\n{first}");
}

#[test]
fn reads_the_forms_that_work() {
    for text in [
        r#"kubectl patch deploy web -p '{"spec":{"replicas":3}}'"#,
        r#"$ kubectl -n shop patch deploy/web --patch='{"spec": {"replicas": 3}}'"#,
        r#"  412  kubectl patch deploy web -p'{"spec":{"replicas":3}}' && echo done"#,
        r#"root@node:~# sudo k3s kubectl patch deploy web -p "{\"spec\":{\"replicas\":3}}" 2>&1 | tee log"#,
        r#"`k patch deploy <name> -n <namespace> -p='{"spec":{"replicas":3}}'`"#,
        r#"for d in a b; do KUBECONFIG=x kubectl patch deploy $d -p '{"spec":{"replicas":3}}'; done"#,
        r#"[me@box ~]$ oc patch deploy web -p $'spec:\n replicas: 3'"#,
        "```bash\r\n# Scale it\r\nkubectl patch deploy web \\\r\n  -p '\r\nspec:\r\n  replicas: 3'\r\n```\r\n",
        "$ kubectl patch deploy web \\\n> -p '{\"spec\":{\"replicas\":3}}'\ndeployment.apps/web patched",
        "kubectl patch deploy web -p '{\"spec\":{\"replicas\":3}}'\nError from server: can't",
        "  kubectl patch deploy web --patch-file /dev/stdin <<EOF\n  spec:\n    replicas: 3\n  EOF",
        "cat <<'EOF' | kubectl patch deploy web --patch-file=/dev/stdin\nspec:\n  replicas: 3\nEOF\n",
        "cat > p.yaml <<EOF\nspec:\n  replicas: 3\nEOF\nkubectl patch deploy web --patch-file ./p.yaml",
        "cat <<EOF >p.yaml\nspec: {replicas: 3}\nEOF\nkubectl patch deploy web --patch \"$(cat p.yaml)\"",
        "kubectl patch deploy web --patch-file <(cat <<EOF\nspec:\n  replicas: 3\nEOF\n)",
        "N=3\nkubectl patch deploy web -p '{\"spec\":{\"replicas\":'$N'}}'",
        "C:\\Users\\me>kubectl patch deploy web ^\n -p \"{\\\"spec\\\": {\\\"replicas\\\": 3}}\"",
        "PS C:\\> kubectl.exe patch deploy web `\n -p 'spec: {replicas: 3}'",
        "$patch = @'\nspec:\n  replicas: 3\n'@\nkubectl patch deploy web -p $patch",
    ] {
        check(text, &json!({"spec": {"replicas": 3}}), "");
    }
}

#[test]
fn says_when_a_shell_would_mangle_the_patch() {
    for (prompt, quoted, note) in [
        ("", r#""{"a":"b c"}""#, "own double quotes"),
        ("", r#"{"a": "b c"}"#, "not in quotes"),
        ("", "‘{“a”:”b c”}’ –type=merge", "curly quotes and long dashes"),
        ("", r#"'{"a":"b c"}' \ --type=merge"#, "middle of a line"),
        ("", r#"'{\"a\":\"b c\"}'"#, "only in PowerShell before 7.3"),
        ("", r#""{`"a`":`"b c`"}""#, "before 7.3 drops"),
        ("", r#""{""a"":""b c""}""#, "before 7.3 drops"),
        ("PS C:\\> ", r#"'{"a":"b c"}'"#, "before 7.3 drops"),
        ("PS C:\\> ", r#""{\"a\":\"b c\"}""#, "as cmd reads it"),
        ("C:\\>", r#"'{"a": "b c"}'"#, "cmd does not know single quotes"),
    ] {
        check(&format!("{prompt}kubectl patch cm x -p {quoted}"), &json!({"a": "b c"}), note);
    }
    for (quoted, patch, note) in [
        (r#""[{"op":"remove","path":"/a"}]""#, json!([{"op": "remove", "path": "/a"}]), "own double quotes"),
        (r#"'[{\"op\":\"remove\"}]'"#, json!([{"op": "remove"}]), "only in PowerShell"),
        (r#"'{"a":"it's"}'"#, json!({"a": "it's"}), "single quote inside"),
        (r#""{\"$patch\":\"delete\"}""#, json!({"$patch": "delete"}), "never sees the directive"),
        (r#""{\"a\":\"$(date +%s)\"}""#, json!({"a": "$(date +%s)"}), "fills in `$(date +%s)`"),
        (r#"'{"a":"'"$TAG"'"}'"#, json!({"a": "$TAG"}), "fills in `$TAG`"),
        (r#"'{"a":"app:$TAG"}'"#, json!({"a": "app:$TAG"}), "keep `$TAG` from"),
        (r#"'{"$patch":"$(HOME)"}'"#, json!({"$patch": "$(HOME)"}), ""),
        (r#""{\"a\":\"hi!x\"}""#, json!({"a": "hi!x"}), "history"),
        ("'' --patch-file - <<< 'a: 1'", json!({"a": 1}), "/dev/stdin"),
        (r#"{\"a\":1,\"b\":2}"#, json!({"a": 1, "b": 2}), "splits"),
    ] {
        check(&format!("kubectl patch cm x -p {quoted}"), &patch, note);
    }
}

#[test]
fn a_faulty_patch_is_handed_on_as_it_is() {
    for patch in [r#"{"a":1,}"#, "{a: 1}", r#"{"a":"b"#] {
        let command = command(&format!("kubectl patch cm x -p '{patch}'"));
        assert_eq!((command.patch, command.notes), (Ok(patch.into()), vec![]));
    }
}

#[test]
fn the_flags_fill_in() {
    let command =
        command("kubectl --context prod patch pod a b -nshop --type JSON --subresource=status -p [] --dry-run");
    assert_eq!((command.patch_type, command.subresource), (PatchType::Json, Some(Subresource::Status)));
    assert_eq!(command.objects, ["pod/a", "pod/b"]);
    assert_eq!(command.scope.words(), ["--context=prod", "--namespace=shop", "--dry-run=client"]);
}

#[test]
fn an_apply_fills_in() {
    let server =
        command("cat <<EOF | kubectl apply --server-side --force-conflicts --field-manager ci -f -\nkind: A\nEOF");
    assert_eq!((server.patch_type, server.is_client_side, server.force), (PatchType::Apply, false, true));
    assert_eq!(
        (server.field_manager.as_deref(), server.patch, server.unused),
        (Some("ci"), Ok("kind: A\n".into()), vec![])
    );
    assert!(command("kubectl apply -f a.yaml").is_client_side);
}

#[test]
fn the_text_around_a_command_stands_for_its_file() {
    for text in ["kubectl apply -f a.yaml\nkind: it's\n", "kind: it's\n$ kubectl patch cm x --patch-file a.yaml"] {
        assert_eq!(command(text).patch, Ok("kind: it's\n".into()));
    }
    for (rest, named) in [("apply -f a.yaml", "`a.yaml`"), ("patch cm x -p \"$(cat p.yaml)\"", "`$(cat p.yaml)`")] {
        assert!(command(&format!("kubectl {rest}")).patch.unwrap_err().message.contains(named));
    }
}

#[test]
fn what_is_not_used_is_named() {
    for (text, named, has_other_commands) in [
        ("kubectl patch cm x -p {} --token=abc -o yaml", "`--token`, `--output`", false),
        ("kubectl get ns\nN=1\nkubectl patch cm x -p {}\nsleep 5", "`kubectl get ns` and `sleep 5`.", true),
        ("a: 1\nb: 2\nkubectl patch cm x -p {}", "Lines 1 to 2 are not used", false),
        ("kubectl patch cm x -p {}\na: 1", "Line 2 is not used", false),
    ] {
        let command = command(text);
        assert!(matches!(&command.unused[..], [only] if only.message.contains(named)), "{:?}", command.unused);
        assert_eq!(command.has_other_commands, has_other_commands);
    }
}

#[test]
fn documents_are_no_commands() {
    for text in [
        "spec:\n  args:\n  - |\n    kubectl patch cm x -p {}",
        r#"{"a": "kubectl patch cm x -p {}"}"#,
        "$ kubectl get cm x -o yaml\napiVersion: v1\ndata:\n  a: it's",
        "$patch: replace\nmetadata:\n  annotations:\n    kubectl.kubernetes.io/restartedAt: now",
        "",
    ] {
        assert_eq!(read_patch_command(text), None, "{text}");
    }
}

#[test]
fn refuses_with_the_cause() {
    for (rest, cause) in [
        ("get pods", "not `kubectl patch`"),
        ("patch cm x", "must specify --patch or --patch-file"),
        ("patch cm x -p", "flag needs an argument: 'p' in -p"),
        ("patch cm -p {}", "no name was specified"),
        ("patch cm x -p {} --typ merge", "unknown flag: --typ"),
        ("patch cm x -p {} --type=apply", "--type must be one of [json merge strategic], not \"apply\""),
        ("patch cm x -p {} --local", "cannot specify --local and server resources"),
        ("patch pod x -p {} --subresource binding", "not modelled"),
        ("apply --force-conflicts -f a.yaml", "--force-conflicts only works with --server-side"),
        ("apply --server-side --dry-run=client -f a.yaml", "doesn't work with --server-side"),
        ("apply -k overlays/prod", "kustomize build"),
        ("patch cm x -p '{", "never closed"),
    ] {
        let problem = read_patch_command(&format!("kubectl {rest}")).unwrap().unwrap_err();
        assert!(problem.message.contains(cause), "{rest}: {problem}");
    }
}

#[test]
fn notices_another_object() {
    let web = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web", "namespace": "shop"}});
    let custom = json!({"apiVersion": "cert-manager.io/v1", "kind": "Certificate", "metadata": {"name": "web"}});
    for (target, document, differs) in [
        ("deploy web", &web, false),
        ("deployments.apps/web -n shop", &web, false),
        ("Deployment.v1.apps api web", &web, false),
        ("deploy $NAME -n <namespace>", &web, false),
        ("deploy api", &web, true),
        ("svc web", &web, true),
        ("widget web", &web, true),
        ("deploy web -n other", &web, true),
        ("cert web -n any", &custom, false),
        ("certificates.cert-manager.io web", &custom, false),
        ("secret web", &custom, true),
        ("deploy api", &json!({"spec": {}}), false),
    ] {
        let PastedCommand { objects, scope, .. } = command(&format!("kubectl patch {target} -p {{}}"));
        let is_named = objects
            .iter()
            .any(|object| may_name(Release::default_release(), object, scope.get("namespace"), document, None));
        assert_eq!(!is_named, differs, "{target}");
    }
}
