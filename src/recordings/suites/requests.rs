//! Creates, applies, patches and updates by several managers. Each starts from the object that the real server held.

use super::definition_of;
use crate::explain::read_definition;
use crate::recordings::compare::{Agreement, each_step, in_any_order, same, same_value, without_picked_values};
use crate::report::{PatchType, Problem, Subresource};
use crate::server::{self, Context, WriteOptions};
use crate::value::edit::get;
use crate::value::{Value, text_of};

pub fn check(case: &Value) -> Agreement {
    let mut stored = &Value::Null;
    each_step(case, |step| {
        let before = stored;
        // `later` is the object once a controller has added its finalizer.
        stored = step.get("later").or(step.get("object")).unwrap_or(before);
        match send(case, before, step) {
            Ok(object) => check_accepted(before, step, &object),
            Err(problem) => check_refused(step, &problem),
        }
    })
}

/// Gives the object that is stored after the step's request.
pub fn send(case: &Value, stored: &Value, step: &Value) -> Result<Value, Problem> {
    let body = &step["body"];
    let definition = read_definition(definition_of(case).as_deref(), if stored.is_null() { body } else { stored })?;
    let options =
        WriteOptions { field_manager: step["manager"].as_str(), force: step["force"] == true, ..Default::default() };
    let context = &Context { definition: definition.as_ref(), options, ..Context::default() };
    let subresource = Subresource::from_name(text_of(&step["subresource"]));
    let answer = match text_of(&step["verb"]) {
        "create" => server::create_new(body, context),
        "apply" if stored.is_null() => server::apply_new(body, context),
        "update" => server::update(stored, body, subresource, context),
        name => server::patch(stored, body, PatchType::from_name(name).unwrap(), subresource, context),
    };
    answer.result.map(|stored| stored.object).map_err(|status| status.problem())
}

fn check_refused(step: &Value, problem: &Problem) -> Agreement {
    let error = text_of(&step["error"]);
    if step["code"].as_u64() != problem.code.map(u64::from) {
        return Err(format!("refused: {problem}\n  want {} {error}", step["code"]));
    }
    // Validation and decoding have recordings of their own, and Go stops at whichever misfit it meets first.
    if step["code"] == 422 || error.contains("cannot unmarshal") || error.contains("failed to create typed") {
        return Ok(());
    }
    same("error", in_any_order(&problem.message), in_any_order(error))
}

fn check_accepted(stored: &Value, step: &Value, got: &Value) -> Agreement {
    let want = &step["object"];
    if want.is_null() {
        return Err(format!("accepted, want {}", step["error"]));
    }
    same_value("object", &without_picked_values(got), &without_picked_values(want))?;
    // Storage may lack a default or hold an empty map that the object does not show, and then a no-op is written.
    let is_no_op = without_picked_values(want) == without_picked_values(stored);
    if is_no_op && matches!(text_of(&want["kind"]), "Job" | "PersistentVolumeClaim" | "Gizmo") {
        return Ok(());
    }
    let has_moved = |object| get(object, "metadata.resourceVersion") != get(stored, "metadata.resourceVersion");
    same("whether the version moved", has_moved(got), has_moved(want))
}
