//! A patch as a function for kube-rs.

use super::request::{Address, ExportRequest, one_line};
use crate::report::PatchType;
use crate::schema::version_of;

pub fn kube_rs(request: &ExportRequest, object: &Address) -> String {
    let variant = match request.patch_type {
        PatchType::Strategic => "Strategic",
        PatchType::Merge => "Merge",
        PatchType::Json => "Json",
        PatchType::Apply => "Apply",
    };
    let api = match object.namespace_or_default() {
        Some(namespace) => format!("namespaced_with(client, {namespace:?}, &resource)"),
        None => "all_with(client, &resource)".into(),
    };
    let method = match request.subresource {
        Some(subresource) => format!("patch_subresource({:?}, ", subresource.name()),
        None => "patch(".into(),
    };
    let kind = &object.kind;
    let body = [
        // With `#` escaped, nothing in the patch ends the raw string.
        format!("let body = serde_json::from_str(r#\"{}\"#)?;", one_line(request.patch, "#")),
        format!("let patch = Patch::<serde_json::Value>::{variant}(body);"),
        format!(
            "let kind = GroupVersionKind::gvk({:?}, {:?}, {:?});",
            kind.group(),
            version_of(object.api_version),
            kind.name
        ),
        format!("let resource = ApiResource::from_gvk_with_plural(&kind, {:?});", kind.plural),
        format!("let api = Api::<DynamicObject>::{api};"),
        format!("let params = {};", params(request)),
        format!("api.{method}{:?}, &params, &patch).await?;", object.name_in_url()),
        "Ok(())".into(),
    ];
    let feature = if request.patch_type == PatchType::Json { "// Needs kube's feature \"jsonpatch\".\n" } else { "" };
    format!(
        "use kube::api::{{Api, ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams}};\n\n\
         {feature}{}{}async fn apply_patch(client: kube::Client) -> Result<(), Box<dyn std::error::Error>> {{\n    {}\n}}\n",
        request.connection_comment("//"),
        object.guess_comment("//"),
        body.join("\n    "),
    )
}

fn params(request: &ExportRequest) -> String {
    let mut params = match request.required_manager() {
        // Despite its name, this only sets the field manager.
        Some(manager) => format!("PatchParams::apply({manager:?})"),
        None => "PatchParams::default()".into(),
    };
    if request.force {
        params += ".force()";
    }
    if request.scope.is_dry_run() {
        params += ".dry_run()";
    }
    params
}
