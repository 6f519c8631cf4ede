mod edits;
mod requests;
mod routes;

use super::{Accepted, ApiServer, Identity, LoadOptions, MissingOwners, Request, Verb, load};
use crate::cluster::tests::{object, text_of_all};
use crate::server::Status;
use crate::value::Value;
use serde_json::json;

fn server_with(objects: &[Value]) -> ApiServer {
    load(&text_of_all(objects), &LoadOptions { release: None, missing_owners: MissingOwners::Present, complete: None })
        .unwrap()
        .server
}

fn identity(server: &ApiServer, object: &Value) -> Identity {
    server.discovery().identify(object, "demo").unwrap()
}

fn send(server: &mut ApiServer, object: &Value, verb: Verb) -> Result<Accepted, Status> {
    server.request(&Request::new(identity(server, object), verb)).accepted()
}

fn create(server: &mut ApiServer, manifest: &Value) -> Result<Accepted, Status> {
    send(server, manifest, Verb::Create(manifest.clone()))
}
