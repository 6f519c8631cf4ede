//! The API server that a race is run on.

use crate::apiserver::{ApiServer, Identity, Request, Verb};
use crate::report::Problem;
use crate::schema::{Definition, Release};
use crate::value::edit::fill;
use crate::value::{Value, text_of};
use std::sync::Arc;

/// A server that holds the object as it reads it, defaults and all, and the object's name there.
pub fn server_with(
    release: &'static Release,
    stored: &Value,
    definition: Option<&Definition>,
) -> Result<(ApiServer, Arc<Identity>), Problem> {
    let mut server = ApiServer::empty(release);
    let identity = server.make_place(stored, definition);
    if let Some(definition) = definition {
        server.define(&identity.kind, Arc::new(definition.clone()));
    }
    let api_version = text_of(&stored["apiVersion"]);
    if identity.name.is_empty() || !server.discovery().serves_version(&identity.kind, api_version) {
        return Err(Problem::new("A cluster stores no such object. Check its `apiVersion`, `kind` and name.").at(1, 1));
    }
    let update =
        Request { api_version: Some(api_version.into()), ..Request::new(identity, Verb::Update(stored.clone())) };
    let mut as_read = Arc::unwrap_or_clone(server.rehearse(Some(stored), &update).before);
    fill(&mut as_read, "metadata.resourceVersion", "1");
    let identity = server.put_pasted(as_read);
    Ok((server, identity))
}
