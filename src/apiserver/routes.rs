//! From a method, a URL and a body to the request that they stand for.

use super::discovery::has_collection_delete;
use super::http::{HttpRequest, JSON};
use super::object::Identity;
use super::request::{Request, Selectors, Verb};
use super::state::ApiServer;
use crate::report::{PatchType, Subresource};
use crate::schema::group_of;
use crate::schema::kinds::{Kind, NAMESPACE, POD};
use crate::server::validation::{Fault, FaultKind};
use crate::server::verbs::delete::DeleteOptions;
use crate::server::{Cause, FieldValidation, Status};
use crate::text;
use crate::value::edit::{empty_map, fill, text_at};
use crate::value::{Path, Value, go_quote};
use percent_encoding::percent_decode_str;
use std::collections::HashMap;
use std::sync::Arc;

const OBJECT_MEDIA_TYPES: [&str; 3] = [JSON, "application/yaml", "application/vnd.kubernetes.protobuf"];

const UNMODELLED_ROOTS: [&str; 7] = ["debug", "healthz", "livez", "logs", "metrics", "openapi", "readyz"];
const UNMODELLED_SUBRESOURCES: [&str; 8] =
    ["approval", "attach", "binding", "exec", "log", "portforward", "proxy", "token"];

pub enum Route {
    Resource(Box<Request>),
    /// The answer to a path of discovery.
    Document(Value),
}

/// What a path names below its group and version.
struct Endpoint<'a> {
    namespace: &'a str,
    plural: &'a str,
    /// Empty for the collection.
    name: &'a str,
    subresource: Option<&'a str>,
}

struct Query(HashMap<String, String>);

impl ApiServer {
    pub fn route(&self, http: &HttpRequest) -> Result<Route, Status> {
        let (path, query) = http.path.split_once('?').unwrap_or((&http.path, ""));
        let path = percent_decode_str(path).decode_utf8_lossy();
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        if let Some(document) = self.discovery().document(&segments) {
            return if http.method == "GET" { Ok(Route::Document(document)) } else { Err(not_allowed()) };
        }
        let (api_version, below) = match &segments[..] {
            ["api", version, below @ ..] => (version.to_string(), below),
            ["apis", group, version, below @ ..] => (format!("{group}/{version}"), below),
            [root, ..] if UNMODELLED_ROOTS.contains(root) => return Err(not_modelled(root)),
            _ => return Err(Status::no_such_url()),
        };
        let endpoint = endpoint_of(below).ok_or_else(Status::no_such_url)?;
        let kind = self.kind_at(&api_version, &endpoint).ok_or_else(Status::no_such_url)?;
        let query = Query(form_urlencoded::parse(query.as_bytes()).into_owned().collect());
        if matches!(query.get("watch"), Some("true" | "1")) {
            return Err(not_modelled("watch"));
        }
        let subresource = match endpoint.subresource {
            None => None,
            Some("finalize") if kind.is(NAMESPACE) => None,
            Some("eviction") if kind.is(POD) => None,
            Some(name) if UNMODELLED_SUBRESOURCES.contains(&name) => return Err(not_modelled(name)),
            Some(name) => Some(Subresource::from_name(name).ok_or_else(Status::no_such_url)?),
        };
        let verb = verb_of(http, &endpoint, kind, &api_version, &query)?;
        let name = match &verb {
            Verb::Create(manifest) => text_at(manifest, "metadata.name"),
            _ => endpoint.name,
        };
        let identity = Identity::new(&kind.in_version(&api_version), endpoint.namespace, name);
        Ok(Route::Resource(Box::new(Request {
            api_version: Some(api_version),
            subresource,
            field_manager: field_manager(&verb, &query),
            force: query.get("force") == Some("true"),
            validation: query.validation(),
            dry_run: is_dry_run(http, &query)?,
            ..Request::new(identity, verb)
        })))
    }

    fn kind_at(&self, api_version: &str, endpoint: &Endpoint) -> Option<&Arc<Kind>> {
        let discovery = self.discovery();
        let kind = discovery.kinds().find(|kind| {
            kind.plural == endpoint.plural
                && kind.group() == group_of(api_version)
                && discovery.serves_version(kind, api_version)
        })?;
        let names_namespace = !endpoint.namespace.is_empty();
        let is_across_namespaces = kind.namespaced && endpoint.name.is_empty();
        (names_namespace == kind.namespaced || is_across_namespaces).then_some(kind)
    }
}

fn endpoint_of<'a>(segments: &[&'a str]) -> Option<Endpoint<'a>> {
    let (namespace, rest) = match segments {
        ["namespaces", _, "status" | "finalize"] => ("", segments),
        ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (*namespace, rest),
        _ => ("", segments),
    };
    match *rest {
        [plural] => Some(Endpoint { namespace, plural, name: "", subresource: None }),
        [plural, name] => Some(Endpoint { namespace, plural, name, subresource: None }),
        [plural, name, subresource] => Some(Endpoint { namespace, plural, name, subresource: Some(subresource) }),
        _ => None,
    }
}

fn verb_of(
    http: &HttpRequest,
    endpoint: &Endpoint,
    kind: &Kind,
    api_version: &str,
    query: &Query,
) -> Result<Verb, Status> {
    let method = http.method.as_str();
    if endpoint.name.is_empty() {
        let is_one_scope = !kind.namespaced || !endpoint.namespace.is_empty();
        return match method {
            "GET" => Ok(Verb::List(query.selectors())),
            "POST" if is_one_scope => Ok(Verb::Create(new_object(http, endpoint, kind, api_version)?)),
            "DELETE" if is_one_scope && has_collection_delete(kind) => {
                Ok(Verb::DeleteCollection(query.selectors(), delete_options(http, query)?))
            }
            _ => Err(not_allowed()),
        };
    }
    match (method, endpoint.subresource) {
        ("PUT", Some("finalize")) => Ok(Verb::Finalize(object_in(http, kind)?)),
        ("POST", Some("eviction")) => eviction_in(http, endpoint),
        (_, Some("finalize" | "eviction")) => Err(not_allowed()),
        ("GET", _) => Ok(Verb::Get),
        ("PUT", Some("scale")) => Ok(Verb::Update(object_in(http, kind)?)),
        ("PUT", _) => Ok(Verb::Update(typed(object_in(http, kind)?, kind, api_version))),
        ("PATCH", _) => patch_in(http),
        ("DELETE", None) => Ok(Verb::Delete(delete_options(http, query)?)),
        _ => Err(not_allowed()),
    }
}

fn eviction_in(http: &HttpRequest, endpoint: &Endpoint) -> Result<Verb, Status> {
    let eviction = decoded(http).map_err(|why| Status::new(400, why, Cause::WrongShape))?;
    if text_at(&eviction, "metadata.name") != endpoint.name {
        return Err(Status::new(400, "name in URL does not match name in Eviction object", Cause::Identity));
    }
    Ok(Verb::Delete(DeleteOptions { evicts: true, ..DeleteOptions::from_body(&eviction["deleteOptions"])? }))
}

fn new_object(http: &HttpRequest, endpoint: &Endpoint, kind: &Kind, api_version: &str) -> Result<Value, Status> {
    let object = typed(object_in(http, kind)?, kind, api_version);
    let sent_kind = text_at(&object, "kind");
    let sent_version = text_at(&object, "apiVersion");
    let sent_namespace = text_at(&object, "metadata.namespace");
    let message = if sent_kind != kind.name {
        format!("{sent_kind} in version {} cannot be handled as a {}", go_quote(sent_version), kind.name)
    } else if sent_version != api_version {
        format!("the API version in the data ({sent_version}) does not match the expected API version ({api_version})")
    } else if kind.namespaced && !sent_namespace.is_empty() && sent_namespace != endpoint.namespace {
        "the namespace of the provided object does not match the namespace sent on the request".into()
    } else {
        return Ok(object);
    };
    Err(Status::new(400, message, Cause::Identity))
}

/// A built-in object may leave its type to the URL.
fn typed(mut object: Value, kind: &Kind, api_version: &str) -> Value {
    if kind.definition.is_none() {
        fill(&mut object, "apiVersion", api_version);
        fill(&mut object, "kind", kind.name.as_str());
    }
    object
}

fn object_in(http: &HttpRequest, kind: &Kind) -> Result<Value, Status> {
    let unrecognized = |why: &str| {
        let message = format!("the object provided is unrecognized (must be of type {}): {why}", kind.name);
        Status::new(400, message, Cause::WrongShape)
    };
    check_media_type(http)?;
    match decoded(http) {
        Ok(object) if object.is_object() => Ok(object),
        Ok(_) => Err(unrecognized("the body is not an object")),
        Err(why) => Err(unrecognized(&why)),
    }
}

fn patch_in(http: &HttpRequest) -> Result<Verb, Status> {
    let patch_type = PatchType::ALL.iter().find(|patch_type| patch_type.content_type() == media_type(http));
    let Some(&patch_type) = patch_type else {
        return Err(Status::new(415, "415: Unsupported Media Type", Cause::UnsupportedType));
    };
    let patch =
        decoded(http).map_err(|why| Status::new(400, format!("error decoding patch: {why}"), Cause::WrongShape))?;
    Ok(Verb::Patch(patch_type, patch))
}

/// An apply that names no manager has an empty one, for which it is refused.
fn field_manager(verb: &Verb, query: &Query) -> Option<String> {
    match query.get("fieldManager") {
        None if matches!(verb, Verb::Patch(PatchType::Apply, _)) => Some(String::new()),
        named => named.map(String::from),
    }
}

fn is_dry_run(http: &HttpRequest, query: &Query) -> Result<bool, Status> {
    let options = match http.method.as_str() {
        "POST" => "CreateOptions",
        "PUT" => "UpdateOptions",
        "PATCH" => "PatchOptions",
        "DELETE" if http.body.trim().is_empty() => "DeleteOptions",
        _ => return Ok(false),
    };
    match query.get("dryRun") {
        None => Ok(false),
        Some("All") => Ok(true),
        Some(other) => {
            let value = Some(vec![other].into());
            let detail = r#"supported values: "All""#;
            let fault = Fault::new("dryRun".into(), Path::of(&["dryRun"]), FaultKind::Unsupported, value, detail);
            Err(Status::invalid("meta.k8s.io", options, "", vec![fault]))
        }
    }
}

/// The server reads the query only if there is no body.
fn delete_options(http: &HttpRequest, query: &Query) -> Result<DeleteOptions, Status> {
    if http.body.trim().is_empty() {
        return DeleteOptions::from_body(&query.delete_options());
    }
    check_media_type(http)?;
    DeleteOptions::from_body(&decoded(http).map_err(|why| Status::new(400, why, Cause::WrongShape))?)
}

fn media_type(http: &HttpRequest) -> &str {
    let header = http.content_type.as_deref().unwrap_or(JSON);
    header.split(';').next().unwrap_or_default().trim()
}

fn check_media_type(http: &HttpRequest) -> Result<(), Status> {
    if OBJECT_MEDIA_TYPES.contains(&media_type(http)) {
        return Ok(());
    }
    let accepted = OBJECT_MEDIA_TYPES.join(", ");
    let message =
        format!("the body of the request was in an unknown format - accepted media types include: {accepted}");
    Err(Status::new(415, message, Cause::UnsupportedType))
}

/// Only a body that says that it is YAML is read as YAML.
fn decoded(http: &HttpRequest) -> Result<Value, String> {
    if !media_type(http).ends_with("yaml") {
        serde_json::from_str::<serde::de::IgnoredAny>(&http.body).map_err(|error| error.to_string())?;
    }
    let mut reading = text::read_value(&http.body).map_err(|problem| problem.to_string())?;
    Ok(reading.documents.pop().unwrap_or_default())
}

/// A real server has it.
fn not_modelled(endpoint: &str) -> Status {
    Status::local(format!("The `{endpoint}` endpoint is not modelled."), Cause::NotModelled)
}

fn not_allowed() -> Status {
    Status::new(405, "the server does not allow this method on the requested resource", Cause::NotServed)
}

impl Query {
    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    fn selectors(&self) -> Selectors {
        Selectors {
            labels: self.get("labelSelector").unwrap_or_default().into(),
            fields: self.get("fieldSelector").unwrap_or_default().into(),
        }
    }

    fn validation(&self) -> FieldValidation {
        match self.get("fieldValidation") {
            Some("Strict") => FieldValidation::Strict,
            Some("Ignore") => FieldValidation::Ignore,
            _ => FieldValidation::Warn,
        }
    }

    /// As a body would have them.
    fn delete_options(&self) -> Value {
        let mut options = empty_map();
        options["propagationPolicy"] = self.get("propagationPolicy").into();
        options["gracePeriodSeconds"] = self.get("gracePeriodSeconds").and_then(|text| text.parse::<i64>().ok()).into();
        options["orphanDependents"] = self.get("orphanDependents").map(|text| !matches!(text, "false" | "0")).into();
        options
    }
}
