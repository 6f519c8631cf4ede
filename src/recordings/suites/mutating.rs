//! Policies are created, and then one request meets them. 1.34.3 answered behind its gate, in the version `v1beta1`.

use super::requests::PLUGINS_OFF;
use crate::apiserver::admission::without_plugins;
use crate::apiserver::{ApiServer, Identity, Request, Response, Verb};
use crate::recordings::compare::{Agreement, in_any_order, same, same_message, same_value, without_picked_values};
use crate::schema::Release;
use crate::value::edit::{clear, set, text_at};
use crate::value::{Value, items_of, text_of};

pub fn check(case: &Value) -> Agreement {
    without_plugins(&PLUGINS_OFF, || {
        let mut server = ApiServer::empty(Release::named("1.36").unwrap());
        server.store.is_complete = true;
        if let Some(definition) = case.get("schema") {
            server.put_pasted(definition.clone());
        }
        for object in items_of(&case["objects"]) {
            send(&mut server, object, Verb::Create(object.clone())).accepted().map_err(|status| status.message)?;
        }
        for policy in items_of(&case["policies"]) {
            check_policy(&mut server, policy.clone(), &case["refused"])?;
        }
        let verb = case.get("patch").cloned().map_or_else(|| Verb::Create(case["object"].clone()), Verb::merge);
        check_answer(case, &send(&mut server, &case["object"], verb))
    })
}

fn send(server: &mut ApiServer, object: &Value, verb: Verb) -> Response {
    let kind = server.store().kinds.of(object).unwrap();
    let identity = Identity::new(kind, text_at(object, "metadata.namespace"), text_at(object, "metadata.name"));
    server.request(&Request { field_manager: Some("test".into()), ..Request::new(identity, verb) })
}

fn check_policy(server: &mut ApiServer, mut policy: Value, refused: &Value) -> Agreement {
    set(&mut policy, "apiVersion", "admissionregistration.k8s.io/v1");
    let label = format!("{} {}", text_of(&policy["kind"]), text_at(&policy, "metadata.name"));
    let error = send(server, &policy, Verb::Create(policy.clone())).accepted().err().map(|status| status.message);
    same(&label, error.as_deref().map(in_any_order), refused[&label].as_str().map(in_any_order))
}

fn check_answer(case: &Value, response: &Response) -> Agreement {
    let accepted = match response.accepted() {
        Ok(accepted) => accepted,
        Err(status) if case["crashes"] == true => return same("a crash", status.message.contains("panics"), true),
        Err(status) => {
            let want = (case["code"].as_u64(), text_of(&case["reason"]));
            same(&status.message, (Some(status.code.into()), status.reason.name()), want)?;
            // Go's protobuf library puts either kind of space after its name.
            let error = text_of(&case["error"]).replace('\u{a0}', " ");
            return same_message(&without_generated_name(&status.message), &without_generated_name(&error));
        }
    };
    let Some(want) = case.get("result") else { return Err(format!("accepted, want {}", case["error"])) };
    same_value("object", &comparable(&accepted.object.value()), &comparable(want))
}

fn comparable(object: &Value) -> Value {
    let mut object = without_picked_values(object);
    if object["metadata"].get("generateName").is_some() {
        clear(&mut object, "metadata.name");
    }
    object
}

fn without_generated_name(message: &str) -> String {
    regex_lite::Regex::new(r#""web-\w{5}""#).unwrap().replace(message, "web-").into()
}
