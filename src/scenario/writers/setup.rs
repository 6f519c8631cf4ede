//! The API server that a race is run on.

use crate::apiserver::{ApiServer, Identity, Request, Verb};
use crate::explain::{Home, Prepared};
use crate::report::Problem;
use crate::value::edit::fill;
use crate::value::text_of;
use std::sync::Arc;

/// The paste's server, which holds the document as it reads it, defaults and all. And the document's name there.
pub fn server_with(prepared: &Prepared) -> Result<(ApiServer, Arc<Identity>), Problem> {
    let stored = prepared.document();
    let api_version = text_of(&stored["apiVersion"]);
    let is_served = |home: &Home| {
        !home.identity.name.is_empty() && home.server.discovery().serves_version(&home.identity.kind, api_version)
    };
    let Some(home) = prepared.subject().home.filter(is_served) else {
        return Err(Problem::new("A cluster stores no such object. Check its `apiVersion`, `kind` and name.").at(1, 1));
    };
    let update = Request {
        api_version: Some(api_version.into()),
        ..Request::new(home.identity.clone(), Verb::Update(stored.clone()))
    };
    let mut as_read = Arc::unwrap_or_clone(home.server.rehearse(Some(stored), &update).before);
    fill(&mut as_read, "metadata.resourceVersion", "1");
    Ok((home.server_with(as_read), home.identity.clone()))
}
