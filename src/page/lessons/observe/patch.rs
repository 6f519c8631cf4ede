//! What a pattern sees of the Patch and Create views.

use super::values::map;
use crate::page::create::CreateReport;
use crate::page::lessons::file::read;
use crate::page::patch::{Options, PatchReport};
use crate::page::work::Report;
use crate::report::Subresource;
use crate::schema::Release;
use crate::server;
use crate::share::Params;
use crate::value::{Value, sort_by};

pub fn patched(params: &Params) -> Option<Value> {
    let answer = PatchReport::of(&params.without(&["step", "show"])).answer.ok()?;
    let result = answer.text.as_deref().map(read).unwrap_or_default();
    let options = Options::of(params);
    Some(map(vec![
        ("type", options.patch_type.name().into()),
        ("subresource", options.subresource.map(Subresource::name).into()),
        ("manager", options.manager_name().into()),
        ("force", options.force.into()),
        ("client", options.is_client_side.into()),
        ("owners", owners(&result)),
        ("patch", read(params.text("patch"))),
        ("ok", answer.status.refusal.is_none().into()),
        ("code", answer.status.code.into()),
        ("error", answer.status.refusal.into()),
        ("warnings", answer.warnings.into()),
        ("pod", result["spec"]["template"]["spec"].clone()),
        ("result", result),
    ]))
}

/// Each owned field's JSON Pointer, with the names of its managers in order.
fn owners(object: &Value) -> Value {
    let entry = |field: server::OwnedField| {
        let mut names: Vec<_> = field.managers.into_iter().map(|manager| manager.name).collect();
        sort_by(&mut names, String::cmp);
        (field.path.pointer(), names.into())
    };
    Value::Object(
        server::field_owners(Release::default_release(), object, None)
            .unwrap_or_default()
            .into_iter()
            .map(entry)
            .collect(),
    )
}

pub fn created(params: &Params) -> Option<Value> {
    let made = CreateReport::of(params).0.ok()?.made;
    Some(map(made.iter().filter_map(|made| Some((made.patch_type.name(), read(made.text.as_ref().ok()?)))).collect()))
}
