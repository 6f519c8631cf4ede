//! A patch as a Go function, with its imports, laid out as gofmt does.

use super::request::{Address, ExportRequest, one_line};
use crate::report::{PatchType, Subresource};
use crate::schema::{self, Resource};
use crate::value::go_quote;

const META: &str = "metav1 \"k8s.io/apimachinery/pkg/apis/meta/v1\"";
const TYPES: &str = "\"k8s.io/apimachinery/pkg/types\"";

pub fn client_go(request: &ExportRequest, object: &Address) -> String {
    let subresource = request.subresource.map(|subresource| format!(", {}", go_quote(subresource.name())));
    let (name, patch_type, subresource) =
        (go_quote(object.name), type_constant(request), subresource.unwrap_or_default());
    let options = [
        request.required_manager().map(|manager| format!("FieldManager: {}", go_quote(manager))),
        request.force.then(|| "Force: &force".into()),
        request.scope.is_dry_run().then(|| "DryRun: []string{metav1.DryRunAll}".into()),
    ];
    let options = options.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let force = if request.force { "\tforce := true\n" } else { "" };
    let call =
        format!("Patch(ctx, {name}, {patch_type}, patch, metav1.PatchOptions{{{options}}}{subresource})\n\treturn err");
    let namespace = object.namespace_or_default().map(go_quote);
    // A typed client expects its own kind in the answer, and `scale` answers with a Scale.
    let typed = object.builtin.filter(|_| request.subresource != Some(Subresource::Scale));
    if let Some((group, resources)) = typed.and_then(typed_client) {
        let body = format!("{force}\t_, err := c.{group}().{resources}({}).{call}", namespace.unwrap_or_default());
        return function(request, &[META, TYPES, "\"k8s.io/client-go/kubernetes\""], "kubernetes.Interface", &body);
    }
    let (group, version) = (schema::group_of(object.api_version), schema::version_of(object.api_version));
    let body = format!(
        "{force}{}\tresource := schema.GroupVersionResource{{Group: \"{group}\", Version: \"{version}\", Resource: \"{}\"}}\n\
         \t_, err := c.Resource(resource){}.{call}",
        object.guess_comment("\t//"),
        object.plural(),
        namespace.map(|namespace| format!(".Namespace({namespace})")).unwrap_or_default(),
    );
    let imports = [META, "\"k8s.io/apimachinery/pkg/runtime/schema\"", TYPES, "\"k8s.io/client-go/dynamic\""];
    function(request, &imports, "dynamic.Interface", &body)
}

pub fn controller_runtime(request: &ExportRequest, object: &Address) -> String {
    let mut body = String::from("\tobj := &unstructured.Unstructured{}\n");
    let fields = [("APIVersion", Some(object.api_version)), ("Kind", Some(object.kind))];
    for (field, value) in
        fields.into_iter().chain([("Namespace", object.namespace_or_default()), ("Name", Some(object.name))])
    {
        body.extend(value.map(|value| format!("\tobj.Set{field}({})\n", go_quote(value))));
    }
    let writer = match request.subresource {
        None => "c".into(),
        Some(Subresource::Status) => "c.Status()".into(),
        Some(other) => format!("c.SubResource({})", go_quote(other.name())),
    };
    body += &format!("\treturn {writer}.Patch(ctx, obj, client.RawPatch({}, patch)", type_constant(request));
    body.extend(request.required_manager().map(|manager| format!(", client.FieldOwner({})", go_quote(manager))));
    body.extend(request.force.then_some(", client.ForceOwnership"));
    body.extend(request.scope.is_dry_run().then_some(", client.DryRunAll"));
    body += ")";
    let unstructured = "\"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured\"";
    function(request, &[unstructured, TYPES, "\"sigs.k8s.io/controller-runtime/pkg/client\""], "client.Client", &body)
}

fn function(request: &ExportRequest, imports: &[&str], client: &str, body: &str) -> String {
    let (imports, patch) = (imports.join("\n\t"), one_line(request.patch, "`"));
    let flags = request.connection_flags();
    let comment =
        if flags.is_empty() { flags } else { format!("// Pass a client that connects as kubectl{flags} does.\n") };
    format!(
        "import (\n\t\"context\"\n\n\t{imports}\n)\n\n\
         {comment}func applyPatch(ctx context.Context, c {client}) error {{\n\tpatch := []byte(`{patch}`)\n{body}\n}}\n"
    )
}

fn type_constant(request: &ExportRequest) -> &'static str {
    match request.patch_type {
        PatchType::Strategic => "types.StrategicMergePatchType",
        PatchType::Merge => "types.MergePatchType",
        PatchType::Json => "types.JSONPatchType",
        PatchType::Apply => "types.ApplyPatchType",
    }
}

/// The clientset's two methods for a resource, `AppsV1` and `Deployments`. Two groups have clientsets of their own.
fn typed_client(resource: &Resource) -> Option<(String, String)> {
    let group = match resource.group().split('.').next()? {
        "apiextensions" | "apiregistration" => return None,
        "" => "core",
        group => group,
    };
    let shared =
        resource.kind.bytes().zip(resource.plural.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let plural = format!("{}{}", resource.kind.get(..shared)?, resource.plural.get(shared..)?);
    Some((capitalised(group)? + &capitalised(resource.version())?, plural))
}

fn capitalised(word: &str) -> Option<String> {
    let (first, rest) = word.split_at_checked(1)?;
    Some(first.to_uppercase() + rest)
}
