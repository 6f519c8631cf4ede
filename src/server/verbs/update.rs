//! A PUT.

use crate::report::Subresource;
use crate::server::answer::{Answer, Cause, Refusal};
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::owners::Operation;
use crate::server::validation::metadata;
use crate::server::write::decoding::{check_kind, read, undecodable};
use crate::server::write::{check_length, serve};
use crate::value::Value;
use crate::value::edit::text_at;

pub fn update(stored: &Value, object: &Value, subresource: Option<Subresource>, context: &Context) -> Answer {
    serve(stored, subresource, context, &|write, answer| {
        check_length(object)?;
        write.check_options("UpdateOptions", Operation::Update)?;
        let mut object = object.clone();
        answer.merged = Some(object.clone());
        read(write, &mut object, Decoder::Json, Vec::new(), answer).map_err(|why| undecodable(write.old, why))?;
        check_kind(write, &object, &|message| Refusal::new(400, message, Cause::Identity))?;
        let (sent, stored) = (text_at(&object, "metadata.uid"), text_at(write.old, "metadata.uid"));
        if !sent.is_empty() && sent != stored {
            let reason = format!(
                "StorageError: invalid object, Code: 4, Key: …, ResourceVersion: 0, \
                 AdditionalErrorMsg: Precondition failed: UID in precondition: {sent}, UID in object meta: {stored}"
            );
            return Err(write.conflict(write.old, &reason));
        }
        answer.warnings.extend(metadata::drop_repeated_owners(&mut object, ""));
        write.update(object, answer)
    })
}
