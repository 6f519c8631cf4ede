//! A bare HTTP request, sent by `kubectl delete --raw`, `kubectl replace --raw` or `curl`.

use super::{as_kubectl, kubectl_error, unsupported};
use crate::kubectl::flags::{self, Flag};
use crate::report::Problem;
use crate::shell::Stage;
use crate::value::{Map, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Delete,
    Put,
}

pub enum Body {
    Empty,
    Text(String),
    /// A file, which kubedry cannot read.
    File(String),
    /// The stored Namespace with `spec.finalizers` emptied.
    WithoutFinalizers,
    /// The stored Namespace without `kubernetes` in that list.
    WithoutKubernetes,
}

impl Body {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn of_file(name: Option<&str>, stdin: Self) -> Self {
        match name {
            None => Self::Empty,
            Some("-" | "/dev/stdin") => stdin,
            Some(name) => Self::File(name.into()),
        }
    }
}

pub struct RestRequest {
    pub method: Method,
    pub api_version: String,
    pub namespace: String,
    pub resource: String,
    pub name: String,
    query: String,
    pub body: Body,
}

impl RestRequest {
    fn new(method: Method, url: &str, body: Body) -> Result<Self, Problem> {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let (api_version, rest) =
            match segments.get(segments.iter().position(|s| matches!(*s, "api" | "apis")).unwrap_or(0)..) {
                Some(["api", version, rest @ ..]) => ((*version).to_string(), rest),
                Some(["apis", group, version, rest @ ..]) => (format!("{group}/{version}"), rest),
                _ => (String::new(), &[][..]),
            };
        let (namespace, resource, name) = match (method, rest) {
            (Method::Put, [resource @ "namespaces", name, "finalize"]) | (Method::Delete, [resource, name]) => {
                ("", resource, name)
            }
            (Method::Delete, ["namespaces", namespace, resource, name]) => (*namespace, resource, name),
            (Method::Put, _) => return Err(unsupported("A PUT goes only to `/api/v1/namespaces/NAME/finalize` here")),
            (Method::Delete, _) => {
                let message = "The path must name one object, as in `/apis/batch/v1/namespaces/demo/jobs/backup`.";
                return Err(Problem::new(message));
            }
        };
        let (namespace, resource, name) = (namespace.into(), (*resource).into(), (*name).into());
        Ok(Self { method, api_version, namespace, resource, name, query: query.into(), body })
    }

    /// The `DeleteOptions`. The API server reads the query only if there is no body.
    pub fn delete_options(&self) -> Result<Value, Problem> {
        match &self.body {
            Body::Text(text) if !text.trim().is_empty() => serde_json::from_str(text).map_err(|error| Problem {
                code: Some(400),
                ..Problem::new(format!("The body is not JSON: {error}."))
            }),
            Body::Empty | Body::Text(_) => Ok(self.query.split('&').filter_map(parameter).collect::<Map>().into()),
            _ => Err(Problem::new("kubedry reads no files. Put the options in the URL: `?propagationPolicy=Orphan`.")),
        }
    }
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

pub fn read_raw(words: &[String], method: Method, stdin: Body) -> Result<RestRequest, Problem> {
    const FLAGS: [Flag; 3] = [Flag::value("raw"), Flag::value("filename").short('f'), Flag::switch("wait")];
    let arguments = flags::read(words, &FLAGS[..]).map_err(as_kubectl)?;
    if method == Method::Put && arguments.get("filename").is_none() {
        return Err(kubectl_error("must specify one of -f and -k"));
    }
    RestRequest::new(method, arguments.get("raw").unwrap_or_default(), Body::of_file(arguments.get("filename"), stdin))
}

pub fn read_curl(words: &[String], stdin: Body) -> Result<RestRequest, Problem> {
    let after =
        |names: &[&str]| words.windows(2).find(|pair| names.contains(&pair[0].as_str())).map(|pair| pair[1].as_str());
    let attached = words.iter().find_map(|word| word.strip_prefix("-X"));
    let method = match after(&["-X", "--request"]).or(attached) {
        Some("DELETE") => Method::Delete,
        Some("PUT") => Method::Put,
        _ => return Err(unsupported("This `curl` request is not supported")),
    };
    let body = match after(&["-d", "--data", "--data-binary", "--data-raw", "--json"]) {
        Some(text) if !text.starts_with('@') => Body::Text(text.into()),
        file => Body::of_file(file.and_then(|name| name.strip_prefix('@')), stdin),
    };
    let url = words.iter().find(|word| word.contains("/api/") || word.contains("/apis/"));
    RestRequest::new(method, url.map_or("", String::as_str), body)
}

/// What the well-known `jq`, `sed` and `grep` recipes make of a Namespace.
pub fn edited_namespace(filters: &[Stage]) -> Option<Body> {
    const EMPTY: &str = r#".spec.finalizers=[] .spec.finalizers|=[] .spec.finalizers=null .spec={} del(.spec)
        .spec={"finalizers":[]} .spec={finalizers:[]} del(.spec.finalizers) del(.spec.finalizers[])
        s/"finalizers":\[[^]]\+\]/"finalizers":[]/"#;
    const DROP: &str = r#".spec.finalizers-=["kubernetes"] del(.spec.finalizers[]|select(.=="kubernetes"))
        s/"kubernetes"// s/"kubernetes"//g /"kubernetes"/d"#;
    let mut edits = filters.iter().filter(|stage| stage.words.first().is_none_or(|program| program != "tr"));
    let (Some(edit), None) = (edits.next(), edits.next()) else { return None };
    let program: String = edit.words.last()?.split_whitespace().collect();
    let is_among = |recipes: &str| recipes.split_whitespace().any(|recipe| recipe == program);
    is_among(EMPTY).then_some(Body::WithoutFinalizers).or(is_among(DROP).then_some(Body::WithoutKubernetes))
}
