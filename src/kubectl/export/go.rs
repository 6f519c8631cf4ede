//! A patch as a Go function, with its imports, laid out as gofmt does.

use super::request::{Address, ExportRequest, Source, one_line};
use crate::report::{PatchType, Subresource};
use crate::schema::version_of;
use crate::value::go_quote;

const META: &str = "metav1 \"k8s.io/apimachinery/pkg/apis/meta/v1\"";
const TYPES: &str = "\"k8s.io/apimachinery/pkg/types\"";

pub fn client_go(request: &ExportRequest, object: &Address) -> String {
    let force = if request.force { "\tforce := true\n" } else { "" };
    let call = patch_call(request, object);
    let namespace = object.namespace_or_default().map(go_quote);
    // A typed client expects its own kind in the answer, and `scale` answers with a Scale.
    if request.subresource != Some(Subresource::Scale)
        && let Some(client) = typed_client(object)
    {
        let body = format!("{force}\t_, err := c.{client}({}).{call}", namespace.unwrap_or_default());
        return function(request, &[META, TYPES, "\"k8s.io/client-go/kubernetes\""], "kubernetes.Interface", &body);
    }
    let group = object.kind.group();
    let version = version_of(object.api_version);
    let body = format!(
        "{force}{}\tresource := schema.GroupVersionResource{{Group: \"{group}\", Version: \"{version}\", Resource: \"{}\"}}\n\
         \t_, err := c.Resource(resource){}.{call}",
        object.guess_comment("\t//"),
        object.kind.plural,
        namespace.map(|namespace| format!(".Namespace({namespace})")).unwrap_or_default(),
    );
    let imports = [META, "\"k8s.io/apimachinery/pkg/runtime/schema\"", TYPES, "\"k8s.io/client-go/dynamic\""];
    function(request, &imports, "dynamic.Interface", &body)
}

/// The end of the function, which the typed and the dynamic client share.
fn patch_call(request: &ExportRequest, object: &Address) -> String {
    let mut options = Vec::new();
    if let Some(manager) = request.required_manager() {
        options.push(format!("FieldManager: {}", go_quote(manager)));
    }
    if request.force {
        options.push("Force: &force".into());
    }
    if request.scope.is_dry_run() {
        options.push("DryRun: []string{metav1.DryRunAll}".into());
    }
    let subresource = request.subresource.map(|subresource| format!(", {}", go_quote(subresource.name())));
    format!(
        "Patch(ctx, {}, {}, patch, metav1.PatchOptions{{{}}}{})\n\treturn err",
        go_quote(object.name),
        type_constant(request),
        options.join(", "),
        subresource.unwrap_or_default()
    )
}

pub fn controller_runtime(request: &ExportRequest, object: &Address) -> String {
    let mut body = String::from("\tobj := &unstructured.Unstructured{}\n");
    body += &format!("\tobj.SetAPIVersion({})\n", go_quote(object.api_version));
    body += &format!("\tobj.SetKind({})\n", go_quote(&object.kind.name));
    if let Some(namespace) = object.namespace_or_default() {
        body += &format!("\tobj.SetNamespace({})\n", go_quote(namespace));
    }
    body += &format!("\tobj.SetName({})\n", go_quote(object.name));
    let writer = match request.subresource {
        None => "c".into(),
        Some(Subresource::Status) => "c.Status()".into(),
        Some(other) => format!("c.SubResource({})", go_quote(other.name())),
    };
    body += &format!("\treturn {writer}.Patch(ctx, obj, client.RawPatch({}, patch)", type_constant(request));
    if let Some(manager) = request.required_manager() {
        body += &format!(", client.FieldOwner({})", go_quote(manager));
    }
    if request.force {
        body += ", client.ForceOwnership";
    }
    if request.scope.is_dry_run() {
        body += ", client.DryRunAll";
    }
    body += ")";
    let unstructured = "\"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured\"";
    function(request, &[unstructured, TYPES, "\"sigs.k8s.io/controller-runtime/pkg/client\""], "client.Client", &body)
}

fn function(request: &ExportRequest, imports: &[&str], client: &str, body: &str) -> String {
    let imports = imports.join("\n\t");
    let patch = one_line(request.patch, "`");
    let comment = request.connection_comment("//");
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

/// The clientset's methods for a built-in kind, as in `AppsV1().Deployments`. Two groups have clientsets of their own.
fn typed_client(object: &Address) -> Option<String> {
    if object.known_from != Source::Release {
        return None;
    }
    let kind = &object.kind;
    let group = match kind.group().split('.').next()? {
        "apiextensions" | "apiregistration" => return None,
        "" => "core",
        group => group,
    };
    let shared = kind.name.bytes().zip(kind.plural.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let plural = format!("{}{}", kind.name.get(..shared)?, kind.plural.get(shared..)?);
    Some(format!("{}{}().{plural}", capitalised(group)?, capitalised(version_of(object.api_version))?))
}

fn capitalised(word: &str) -> Option<String> {
    let (first, rest) = word.split_at_checked(1)?;
    Some(first.to_uppercase() + rest)
}
