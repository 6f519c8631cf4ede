//! A request that is given as a URL and a body: by `--raw`, or by curl.

use super::review::Source;
use super::state::Client;
use super::typed::as_served;
use crate::apiserver::{HttpRequest, Route, Verb};
use crate::kubectl::reply::SentRequest;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Caveat};
use crate::server::Status;
use crate::text::excerpt;
use crate::value::{Value, edit, go_escaped};

/// How the server writes its answer.
#[derive(Clone, Copy)]
pub enum RawBody {
    Compact,
    Indented,
}

impl Client<'_> {
    /// `kubectl get --raw` and its like.
    pub fn run_raw(&mut self, method: &str) -> Done {
        if !self.operands.is_empty() {
            return Err(Stop::usage("arguments may not be passed when --raw is specified"));
        }
        if self.arguments.text("output").is_some() {
            return Err(Stop::usage("--raw and --output are mutually exclusive"));
        }
        if self.arguments.text("selector").is_some() {
            return Err(Stop::usage(
                "--raw may not be specified with other flags that filter the server request or alter the output",
            ));
        }
        if self.options.dry_run.is_some() {
            let message = "With `--raw`, kubectl ignores `--dry-run` and really sends the request.";
            self.reply.advise(Advice::warning("raw-ignores-dry-run", message));
        }
        let url = self.arguments.get("raw").unwrap_or_default().to_string();
        let path = self.api_path(&url)?;
        let body = match self.arguments.get("filename").map(String::from) {
            Some(file) => self.raw_body(&file, path)?,
            None => String::new(),
        };
        let http = HttpRequest { method: method.into(), path: path.into(), content_type: None, body };
        let answer = self.send_raw(http)??;
        self.print_raw(&answer, if path.starts_with("/version") { RawBody::Indented } else { RawBody::Compact });
        Ok(())
    }

    /// A URL from where the Kubernetes API starts in it. A proxy may have put a path of its own before that.
    pub fn api_path<'u>(&mut self, url: &'u str) -> Done<&'u str> {
        let address = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or(url);
        let mut paths = address.match_indices('/').filter_map(|(position, _)| address.get(position..));
        let Some(path) = paths.find(|path| is_api_path(path)) else {
            return Err(Stop::not_modelled(&format!("A request to `{}`", excerpt(url)))
                .and("kubedry answers for the paths under `/api` and `/apis`, and for `/version`."));
        };
        let host = address.split(['/', ':']).next().unwrap_or_default();
        if !matches!(host, "" | "localhost" | "127.0.0.1") {
            let assumed = format!("`{}` is taken to be this cluster's API server.", excerpt(host));
            self.reply.add_caveat(Caveat::Assumed(assumed));
        }
        Ok(path)
    }

    /// The content of the file that is sent to `path`. `-` is the standard input.
    pub fn raw_body(&mut self, file: &str, path: &str) -> Done<String> {
        if file == "-" {
            return Ok(self.input.stdin.unwrap_or_default().into());
        }
        let missing = match self.input.file(file) {
            Ok(text) => return Ok(text.into()),
            Err(missing) => missing,
        };
        // The well-known recipe has the Namespace edited by hand, in a file that nobody pastes.
        let namespace = self.without_finalizers(path).ok_or(missing)?;
        let message = format!("kubedry took `{}` to be the Namespace with `spec.finalizers` emptied.", excerpt(file));
        self.reply.advise(Advice::note("finalize-file-assumed", message));
        Ok(namespace.to_string())
    }

    /// The Namespace whose `/finalize` the path is.
    fn without_finalizers(&self, path: &str) -> Option<Value> {
        let path = path.strip_suffix("/finalize")?.into();
        let get = HttpRequest { method: "GET".into(), path, ..HttpRequest::default() };
        let Ok(Route::Resource(request)) = self.connection.route(&get) else { return None };
        let mut namespace = self.connection.peek(&request.identity).accepted().ok()?.object.value();
        edit::clear(&mut namespace, "spec.finalizers");
        Some(namespace)
    }

    /// Gives the server's answer. It stops where kubedry cannot tell what that is.
    pub fn send_raw(&mut self, http: HttpRequest) -> Done<Result<Value, Status>> {
        if http.path.split(['?', '&']).any(|parameter| parameter.starts_with("limit=")) {
            self.reply.add_caveat(Caveat::Assumed("`limit` is passed over, so the list comes whole.".into()));
        }
        let mut request = match self.connection.route(&http) {
            Ok(Route::Resource(request)) => request,
            Ok(Route::Document(document)) => {
                self.reply.requests.push(SentRequest::new(http, 200));
                return Ok(Ok(document));
            }
            Err(status) => {
                if let Some(stop) = Stop::of_kubedry(&status) {
                    return Err(stop);
                }
                self.reply.requests.push(SentRequest::new(http, status.code));
                return Ok(Err(status));
            }
        };
        // The body of any other request holds the name too.
        if matches!(request.verb, Verb::Get | Verb::Delete(_)) {
            request.identity = self.or_counterpart(request.identity.clone());
        }
        let response = self.connection.send_as(http, &request, &mut self.reply);
        self.review(&request, &response, Source::Kubectl);
        match response.result {
            Ok(body) => {
                let release = self.connection.discovery().release();
                Ok(Ok(as_served(body.to_value_for(&request.verb), &request.identity.kind, release)))
            }
            Err(status) => match Stop::of_kubedry(&status) {
                Some(stop) => Err(stop),
                None => Ok(Err(status)),
            },
        }
    }

    pub fn print_raw(&mut self, answer: &Value, body: RawBody) {
        let text = match body {
            RawBody::Compact => answer.to_string(),
            RawBody::Indented => format!("{answer:#}"),
        };
        self.reply.print(&go_escaped(&text));
    }
}

fn is_api_path(path: &str) -> bool {
    let before_query = path.split('?').next().unwrap_or(path);
    let segments: Vec<_> = before_query.split('/').filter(|segment| !segment.is_empty()).collect();
    !path.starts_with("//") && matches!(segments[..], ["api" | "version"] | ["api", "v1", ..] | ["apis", ..])
}
