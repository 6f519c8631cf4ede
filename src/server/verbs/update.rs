//! A PUT.

use crate::report::Subresource;
use crate::server::answer::Answer;
use crate::server::cause::Cause;
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::status::Status;
use crate::server::validation::metadata;
use crate::server::write::decoding::{check_kind, read};
use crate::server::write::{Options, check_length, serve};
use crate::value::Value;

pub fn update(stored: &Value, sent: &Value, subresource: Option<Subresource>, context: &Context) -> Answer {
    serve(stored, subresource, context, &|write, answer| {
        check_length(sent)?;
        write.check_options(Options::Update)?;
        answer.merged = Some(sent.clone());
        let mut object = sent.clone();
        read(write, &mut object, Decoder::Json, Vec::new(), answer).map_err(|why| why.of_object(write.old))?;
        check_kind(write, &object, &|message| Status::new(400, message, Cause::Identity))?;
        write.check_uid(&object)?;
        answer.warnings.extend(metadata::drop_repeated_owners(&mut object, ""));
        write.update(object, answer)
    })
}
