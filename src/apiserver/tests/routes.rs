//! URLs and methods. The codes are those of a real server.

use super::*;
use crate::apiserver::{HttpRequest, Route};

const CONFIG_MAPS: &str = "/api/v1/namespaces/demo/configmaps";
const JSON: &str = "application/json";

fn http(method: &str, path: &str, content_type: &str, body: &str) -> HttpRequest {
    let content_type = (!body.is_empty()).then(|| content_type.into());
    HttpRequest { method: method.into(), path: path.into(), content_type, body: body.into() }
}

fn code_of(server: &mut ApiServer, http: &HttpRequest) -> u16 {
    match server.route(http) {
        Ok(Route::Resource(request)) => server.request(&request).code(),
        Ok(Route::Document(_)) => 200,
        Err(status) => status.code,
    }
}

#[test]
fn each_method_reaches_its_verb_or_is_refused() {
    let mut server = server_with(&[object("Secret/a", &[], &[])]);
    let one = &format!("{CONFIG_MAPS}/b");
    let cases = [
        (http("POST", CONFIG_MAPS, JSON, r#"{"metadata":{"name":"b"}}"#), 201),
        (http("POST", CONFIG_MAPS, JSON, r#"{"metadata":{"name":"c","namespace":"other"}}"#), 400),
        (http("POST", CONFIG_MAPS, JSON, r#"{"apiVersion":"v1","kind":"Secret"}"#), 400),
        (http("POST", CONFIG_MAPS, JSON, "{a"), 400),
        (http("POST", "/api/v1/configmaps", JSON, "{}"), 405),
        (http("POST", one, JSON, "{}"), 405),
        (http("PUT", CONFIG_MAPS, JSON, "{}"), 405),
        (http("PATCH", one, JSON, "{}"), 415),
        (http("PATCH", one, "application/merge-patch+json", r#"{"data":{"a":"b"}}"#), 200),
        (http("GET", one, "", ""), 200),
        (http("GET", &format!("{one}/status"), "", ""), 404),
        (http("GET", "/api/v1/configmaps/b", "", ""), 404),
        (http("GET", "/api/v1/namespaces/demo/status", "", ""), 200),
        (http("GET", "/apis/apps/v1", "", ""), 200),
        (http("GET", "/apis/apps/v1beta1/deployments", "", ""), 404),
        (http("DELETE", "/api/v1/namespaces", "", ""), 405),
        (http("DELETE", CONFIG_MAPS, "", ""), 200),
        (http("GET", one, "", ""), 404),
    ];
    for (http, code) in cases {
        assert_eq!(code_of(&mut server, &http), code, "{http:?}");
    }
}

#[test]
fn a_routed_request_is_written_as_it_came() {
    let server = server_with(&[object("Secret/a", &[], &[])]);
    let scale = "/apis/apps/v1/namespaces/demo/deployments/web/scale?dryRun=All&fieldManager=ci%2Fcd";
    let sent = [
        http("GET", &format!("{CONFIG_MAPS}?labelSelector=app%3Dweb"), "", ""),
        http("PATCH", scale, "application/merge-patch+json", r#"{"spec":{"replicas":2}}"#),
        http("DELETE", &format!("{CONFIG_MAPS}/b"), JSON, r#"{"gracePeriodSeconds":0,"propagationPolicy":"Orphan"}"#),
    ];
    for http in sent {
        let Ok(Route::Resource(request)) = server.route(&http) else { panic!("{http:?}") };
        assert_eq!(request.http(), http);
    }
}
