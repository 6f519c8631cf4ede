//! A bare HTTP request, sent by `kubectl delete --raw`, `kubectl replace --raw` or `curl`.

use crate::cluster::{Identity, Outcome, Verb};
use crate::kubectl::client::Client;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Problem};
use crate::schema::group_of;
use crate::server::verbs::delete::DeleteOptions;
use crate::server::{Cause, Refusal};
use crate::text::{self, excerpt};
use crate::value::{Map, Value, edit};
use serde_json::json;

const MEDIA_TYPES: [&str; 3] = ["application/json", "application/yaml", "application/vnd.kubernetes.protobuf"];

enum Body {
    Text(String),
    File(String),
}

pub fn delete(client: &mut Client) -> Done {
    let (url, body) = from_flags(client);
    send_delete(client, &url, body)
}

pub fn put(client: &mut Client) -> Done {
    let (url, body) = from_flags(client);
    finalize(client, &url, body)
}

fn from_flags(client: &mut Client) -> (String, Option<Body>) {
    if client.dry_run.take().is_some() {
        let message = "With `--raw`, kubectl ignores `--dry-run` and really sends the request.";
        client.reply.advise(Advice::warning("raw-ignores-dry-run", message));
    }
    let body = client.arguments.get("filename").map(|name| Body::File(name.into()));
    (client.arguments.get("raw").unwrap_or_default().into(), body)
}

pub fn curl(client: &mut Client) -> Done {
    let words = client.words;
    let is_json = !curl_values(words, &["--json"]).is_empty();
    let data = curl_values(words, &["-d", "--data", "--data-binary", "--data-raw", "--json"]).pop();
    let body = data.map(|data| data.strip_prefix('@').map_or(Body::Text(data.into()), |name| Body::File(name.into())));
    let mut headers = curl_values(words, &["-H", "--header"]).into_iter().filter_map(|header| header.split_once(':'));
    let content_type = headers.rfind(|(name, _)| name.eq_ignore_ascii_case("content-type"));
    let is_readable =
        content_type.map_or(is_json, |(_, sent)| MEDIA_TYPES.iter().any(|known| sent.trim().starts_with(known)));
    let send = match curl_values(words, &["-X", "--request"]).pop() {
        Some("DELETE") => send_delete,
        Some("PUT") => finalize,
        _ => {
            return Err(Stop::not_modelled("This `curl` request")
                .and("A DELETE is, and so is a PUT to a Namespace's `/finalize`."));
        }
    };
    if data.is_some_and(|data| !data.is_empty()) && !is_readable {
        let message = "`curl -d` sends its body as a form. Add `-H 'Content-Type: application/json'`.";
        client.reply.advise(Advice::error("curl-content-type", message));
        let accepted = MEDIA_TYPES.join(", ");
        let message =
            format!("the body of the request was in an unknown format - accepted media types include: {accepted}");
        return Err(Stop::server(&Refusal::new(415, message, Cause::UnsupportedType)));
    }
    let url = words.iter().find(|word| word.contains("/api/") || word.contains("/apis/"));
    send(client, url.map_or("", String::as_str), body)
}

/// The values of one of curl's options. A short one's may follow it without a space.
fn curl_values<'a>(words: &'a [String], names: &[&str]) -> Vec<&'a str> {
    let value = |(index, word): (usize, &'a String)| {
        // Switches may come first, as in `-sX DELETE`.
        let after_switches =
            word.strip_prefix('-').map(|letters| letters.trim_start_matches(['s', 'S', 'k', 'f', 'v', 'i', 'L']));
        let rest = names.iter().find_map(|name| match name.strip_prefix('-').filter(|letter| letter.len() == 1) {
            Some(letter) => after_switches?.strip_prefix(letter),
            None => (word == name).then_some(""),
        })?;
        if rest.is_empty() { words.get(index + 1).map(String::as_str) } else { Some(rest) }
    };
    words.iter().enumerate().filter_map(value).collect()
}

fn read(client: &Client, body: Body) -> Done<String> {
    match body {
        Body::Text(text) => Ok(text),
        Body::File(name) if name == "-" => Ok(client.input.stdin.unwrap_or_default().into()),
        Body::File(name) => client.input.file(&name).map(String::from),
    }
}

/// The API version, and the segments after it.
fn route(url: &str) -> (String, Vec<&str>) {
    let segments = url.split('?').next().unwrap_or_default().split('/').filter(|segment| !segment.is_empty());
    match &segments.skip_while(|segment| !matches!(*segment, "api" | "apis")).collect::<Vec<_>>()[..] {
        ["api", version, rest @ ..] => ((*version).into(), rest.to_vec()),
        ["apis", group, version, rest @ ..] => (format!("{group}/{version}"), rest.to_vec()),
        _ => Default::default(),
    }
}

fn identify(client: &Client, api_version: &str, namespace: &str, plural: &str, name: &str) -> Done<Identity> {
    let store = client.cluster.store();
    let kind = store.kinds.iter().find(|kind| {
        kind.plural == plural
            && kind.group() == group_of(api_version)
            && kind.namespaced != namespace.is_empty()
            && store.serves_version(kind, api_version)
    });
    let unknown =
        || Stop::server(&Refusal::new(404, "the server could not find the requested resource", Cause::NotServed));
    Ok(Identity::new(kind.ok_or_else(unknown)?, namespace, name))
}

fn send_delete(client: &mut Client, url: &str, body: Option<Body>) -> Done {
    let (api_version, segments) = route(url);
    let identity = match segments[..] {
        [plural, name] => identify(client, &api_version, "", plural, name)?,
        ["namespaces", namespace, plural, name] => identify(client, &api_version, namespace, plural, name)?,
        _ => {
            let example = "Name one, as in `/apis/batch/v1/namespaces/demo/jobs/backup`.";
            return Err(Stop::not_modelled("A DELETE of anything but one object").and(example));
        }
    };
    let stored = client.fetch(&identity)?;
    // The API server reads the query only if there is no body.
    let options = match body.map(|body| read(client, body)).transpose()?.filter(|text| !text.trim().is_empty()) {
        Some(text) => text::read(&text)?.documents.pop().unwrap_or_default(),
        None => url.split(['?', '&']).skip(1).filter_map(parameter).collect::<Map>().into(),
    };
    let options = DeleteOptions::from_body(&options).map_err(|refusal| Stop::server(&refusal))?;
    let accepted = client.request(&identity, Verb::Delete(options)).result.map_err(|refusal| Stop::server(&refusal))?;
    let is_returned = identity.rules().returns_deleted;
    let answer = match accepted.outcome {
        Outcome::Removed if !is_returned => success(&identity, &stored),
        _ => accepted.object.value(),
    };
    print_answer(client, answer)
}

fn parameter(pair: &str) -> Option<(String, Value)> {
    let (name, text) = pair.split_once('=')?;
    let value = match name {
        "gracePeriodSeconds" => text.parse::<i64>().ok()?.into(),
        "orphanDependents" => (!matches!(text, "false" | "0")).into(),
        "dryRun" => vec![text].into(),
        _ => text.into(),
    };
    Some((name.into(), value))
}

fn finalize(client: &mut Client, url: &str, body: Option<Body>) -> Done {
    let (api_version, segments) = route(url);
    let [plural @ "namespaces", name, "finalize"] = segments[..] else {
        return Err(Stop::not_modelled("A PUT to anything but `/api/v1/namespaces/NAME/finalize`"));
    };
    let identity = identify(client, &api_version, "", plural, name)?;
    let mut namespace = client.fetch(&identity)?;
    let unfed = || Problem::new("The request has no body. Pipe the Namespace into it.");
    match body.ok_or_else(unfed)? {
        Body::File(name) if name != "-" && client.input.file(&name).is_err() => {
            let message =
                format!("kubedry took `{}` to be the Namespace with `spec.finalizers` emptied.", excerpt(&name));
            client.reply.advise(Advice::note("finalize-file-assumed", message));
            edit::clear(&mut namespace, "spec.finalizers");
        }
        body => namespace = text::read(&read(client, body)?)?.documents.pop().ok_or_else(unfed)?,
    }
    let stored =
        client.request(&identity, Verb::Finalize(namespace)).object().map_err(|refusal| Stop::server(&refusal))?;
    print_answer(client, stored)
}

fn success(Identity { kind, name, .. }: &Identity, removed: &Value) -> Value {
    let mut details =
        json!({"name": name, "group": kind.group(), "kind": kind.plural, "uid": removed["metadata"]["uid"]});
    if kind.group().is_empty() {
        edit::clear(&mut details, "group");
    }
    json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "details": details})
}

fn print_answer(client: &mut Client, mut answer: Value) -> Done {
    if let Some(fields) = answer.as_object_mut()
        && let Some(kind) = fields.shift_remove("kind")
    {
        fields.shift_insert(0, "kind".into(), kind);
    }
    client.reply.print(&answer.to_string());
    Ok(())
}
