//! Creates, applies, patches and updates by several managers. Each starts from the object that the real server held.

use super::definition_of;
use crate::apiserver::admission::without_plugins;
use crate::apiserver::{ApiServer, Request, Verb};
use crate::recordings::compare::{
    Agreement, each_step, in_any_order, same, same_message, same_value, without_picked_values,
};
use crate::report::{PatchType, Problem, Subresource};
use crate::schema::Release;
use crate::value::edit::get;
use crate::value::{Value, text_of};

/// The control plane of these recordings ran without them.
pub const PLUGINS_OFF: [&str; 2] = ["ServiceAccount", "DefaultTolerationSeconds"];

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
    let body = step["body"].clone();
    let named = case["kubernetes"].as_str().map(|version| Release::named(version).unwrap());
    let mut server = ApiServer::empty(named.unwrap_or(Release::default_release()));
    if let Some(definition) = definition_of(case) {
        server.put_pasted(serde_json::from_str(&definition).unwrap());
    }
    let identity = if stored.is_null() { server.make_place(&body, None) } else { server.put_pasted(stored.clone()) };
    let verb = match text_of(&step["verb"]) {
        "create" => Verb::Create(body),
        "update" => Verb::Update(body),
        name => Verb::Patch(PatchType::from_name(name).unwrap(), body),
    };
    let request = Request {
        subresource: Subresource::from_name(text_of(&step["subresource"])),
        field_manager: step["manager"].as_str().map(String::from),
        force: step["force"] == true,
        ..Request::new(identity.clone(), verb)
    };
    let response = without_plugins(&PLUGINS_OFF, || server.request(&request));
    response.accepted().map_err(|status| status.problem())?;
    Ok(server.request(&Request::new(identity, Verb::Get)).accepted().unwrap().object.value())
}

fn check_refused(step: &Value, problem: &Problem) -> Agreement {
    let error = text_of(&step["error"]);
    if step["code"].as_u64() != problem.code.map(u64::from) {
        return Err(format!("refused: {problem}\n  want {} {error}", step["code"]));
    }
    if step["code"] == 409 {
        return same("conflicts", in_any_order(&problem.message), in_any_order(error));
    }
    same_message(&problem.message, error)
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
