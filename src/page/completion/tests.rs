use super::*;

const DEPLOYMENT: &str = include_str!("../../../tests/samples/web-deployment.yaml");

fn offered(editor: &str, before: &str) -> Vec<String> {
    let found = complete(&Params::of(&[("document", DEPLOYMENT)]), editor, before).unwrap_or_default();
    found.options.into_iter().map(|(name, _)| name).filter(|name| name.starts_with(&found.typed)).collect()
}

#[test]
fn a_field_is_completed_in_every_way_of_writing() {
    for before in [
        "spec:\n  template:\n    spec:\n      containers:\n      - name: app\n        imageP",
        "spec:\n  template:\n    metadata: {labels: {a: b}}\n    spec:\n      containers:\n        - args:\n          - a\n        - imageP",
        r#"{"spec":{"replicas":1,"template":{"spec":{"containers":[{"name":"a:b"},{"imageP"#,
        "spec: {template: {spec: {\n  containers: [{imageP",
        "- op: add\n  path: /spec/template/spec/containers/-\n  value:\n    imageP",
    ] {
        assert_eq!(offered("patch", before), ["imagePullPolicy"], "{before}");
    }
}

#[test]
fn an_object_is_completed_as_its_own_kind() {
    let list = "kind: List\nitems:\n- apiVersion: v1\n  kind: Service\n  spec:\n    clusterIP: None\n    clusterI";
    assert_eq!(offered("objects", list), ["clusterIPs"]);
    assert_eq!(offered("document", "kind: Pod\n---\napiVersion: v1\nkind: Secret\nstr"), ["stringData"]);
}

#[test]
fn a_pointer_goes_through_the_document_and_is_escaped() {
    let at = |pointer: &str| offered("patch", &format!(r#"[{{"op":"add","path":"{pointer}"#));
    assert_eq!(at("/spec/template/spec/containers/"), ["0", "1", "-"]);
    assert_eq!(at("/metadata/annotations/dep"), ["deployment.kubernetes.io~1revision"]);
    assert_eq!(at("/spec/pau"), ["paused"]);
}

#[test]
fn nothing_is_offered_in_a_value_a_comment_or_a_block_of_text() {
    for before in ["spec:\n  replicas: re", "spec:\n  # re", "metadata:\n  name: |\n    \n    lab", "spec: {a: b} # st"]
    {
        assert_eq!(offered("patch", before), [""; 0], "{before}");
    }
}
