//! The other objects have their say, in an answer and in the trial of a fix.

use crate::{Advice, Cluster, ClusterOptions, PatchRequest, PatchType, apply_patch};

fn service(name: &str, node_port: &str) -> String {
    format!(
        "apiVersion: v1\nkind: Service\nmetadata: {{name: {name}}}\n\
         spec: {{type: NodePort, ports: [{{port: 80, nodePort: {node_port}}}]}}\n"
    )
}

fn two_services() -> String {
    format!("{}---\n{}", service("web", "30080"), service("api", "30081"))
}

fn has_fix(advice: &[Advice]) -> bool {
    advice.iter().any(|advice| advice.fix.is_some())
}

fn advice_on_command(objects: &str, command: &str) -> Vec<Advice> {
    Cluster::new(objects, ClusterOptions::default()).unwrap().run(command).unwrap_err().advice
}

#[test]
fn a_patch_gets_no_fix_that_a_taken_port_would_refuse() {
    let failure = |port| apply_patch(&PatchRequest::new(two_services(), service("web", port))).unwrap_err();
    assert!(failure("30081").error.message.contains("provided port is already allocated"));
    assert!(has_fix(&failure("'30082'").advice));
    assert!(!has_fix(&failure("'30081'").advice));
}

#[test]
fn a_command_gets_no_fix_that_a_taken_port_would_refuse() {
    let advice = |port: &str| {
        let command =
            format!(r#"kubectl patch svc web -p '{{"spec":{{"ports":[{{"port":80,"nodePort":"{port}"}}]}}}}'"#);
        advice_on_command(&two_services(), &command)
    };
    assert!(has_fix(&advice("30082")));
    assert!(!has_fix(&advice("30081")));
}

#[test]
fn a_command_gets_no_fix_that_a_missing_namespace_would_refuse() {
    let advice = |namespace: &str| {
        let file = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\ndata: {size: 1}";
        advice_on_command(&two_services(), &format!("kubectl create -n {namespace} -f - <<EOF\n{file}\nEOF"))
    };
    assert!(has_fix(&advice("default")));
    assert!(!has_fix(&advice("missing")));
}

const WIDGET: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: 1}\n";
const WIDGETS: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, maximum: 5}}}}}
";

#[test]
fn a_definition_beside_its_object_is_its_schema() {
    for paste in [format!("{WIDGETS}---\n{WIDGET}"), format!("{WIDGET}---\n{WIDGETS}")] {
        let mut request = PatchRequest::new(paste, "spec: {size: 9}");
        request.patch_type = PatchType::Merge;
        assert_eq!(apply_patch(&request).unwrap_err().error.fields, ["spec.size"]);

        request.schema = Some(WIDGETS.replace("maximum: 5", "maximum: 10"));
        assert_eq!(apply_patch(&request).unwrap().doubts, [""; 0]);
    }
}

#[test]
fn each_of_several_patches_gets_a_new_version() {
    let document = "{apiVersion: v1, kind: ConfigMap, metadata: {name: app, resourceVersion: '7'}}";
    let patched = apply_patch(&PatchRequest::new(document, "data: {a: x}\n---\ndata: {b: x}")).unwrap();
    assert!(patched.text.replace(['"', '\''], "").contains("resourceVersion: 9"), "{}", patched.text);
}
