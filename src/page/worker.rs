//! The worker's side of `work`. What the opening page asks is kept apart, so that the rest can be loaded on demand.

use super::{create, delete, patch, post, secrets, writers};

pub fn reply_to_opening_page(request: &[u8]) -> Option<Vec<u8>> {
    patch::QUESTIONS.iter().find_map(|reply| reply(request))
}

pub fn reply_to_lazy_parts(request: &[u8]) -> Option<Vec<u8>> {
    let questions = [
        patch::LAZY_QUESTIONS,
        create::QUESTIONS,
        writers::QUESTIONS,
        delete::QUESTIONS,
        post::QUESTIONS,
        secrets::QUESTIONS,
    ];
    questions.into_iter().flatten().find_map(|reply| reply(request))
}
