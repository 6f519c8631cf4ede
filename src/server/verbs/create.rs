//! A POST.

use crate::schema::version_of;
use crate::server::compare::distinct;
use crate::server::decode::{Decoder, Mismatch};
use crate::server::target::{Target, unknown_field_warnings};
use crate::server::validation::metadata;
use crate::server::{Cause, Context, Created, Refusal};
use crate::value::Value;
use crate::value::edit::{clear, fill, set, text_at};

const DEFAULT_TIME: &str = "2025-01-01T00:00:00Z";

/// Unlike a real server, this keeps a supplied uid, since other objects may refer to it.
pub fn create(manifest: &Value, context: &Context) -> Created {
    let target = Target::of(manifest, context);
    let mut object = manifest.clone();
    if target.has_status {
        clear(&mut object, "status");
    }
    let decoding = target.decode(&mut object, Decoder::Json);
    let mut warnings = unknown_field_warnings(&decoding.adjustments);
    target.apply_defaults(&mut object);
    warnings.extend(metadata::drop_repeated_owners(&mut object, ""));
    assign_metadata(&mut object, &target, context);
    (target.rules.convert)(&mut object);
    (target.rules.prepare)(&mut object, None);
    let findings = target.validate(&object, None, None);
    // The answer is read back from storage.
    target.apply_defaults(&mut object);
    let refusal = match (target.find_endpoint(&object, None), decoding.mismatches.into_iter().next()) {
        (Err(refusal), _) => Some(refusal),
        (_, Some(mismatch)) => Some(undecodable(manifest, mismatch)),
        _ if !findings.faults.is_empty() => Some(Refusal::invalid(&target.kind_and_name(&object), findings.faults)),
        _ => None,
    };
    if refusal.is_none() {
        warnings.extend(findings.warnings);
    }
    Created { object, refusal, warnings: distinct(warnings.into_iter()) }
}

/// The refusal of a whole object, as opposed to a patch, that holds a value of the wrong type.
pub(crate) fn undecodable(object: &Value, Mismatch { path, expected, message }: Mismatch) -> Refusal {
    let (kind, version) = (text_at(object, "kind"), version_of(text_at(object, "apiVersion")));
    let message = format!("{kind} in version \"{version}\" cannot be handled as a {kind}: {message}");
    Refusal::new(400, message, Cause::WrongType { path, expected })
}

fn assign_metadata(object: &mut Value, target: &Target, context: &Context) {
    let uid = made_up_uid(object);
    set(object, "metadata.resourceVersion", context.resource_version.unwrap_or(1).to_string());
    let Some(metadata) = object.get_mut("metadata") else { return };
    if let Some(prefix) = metadata["generateName"].as_str() {
        let name: String = prefix.chars().take(58).chain(uid.chars().take(5)).collect();
        fill(metadata, "name", name);
    }
    match target.namespaced {
        true => fill(metadata, "namespace", "default"),
        false => clear(metadata, "namespace"),
    }
    fill(metadata, "uid", uid);
    set(metadata, "creationTimestamp", context.now.unwrap_or(DEFAULT_TIME));
    clear(metadata, "deletionTimestamp");
    clear(metadata, "deletionGracePeriodSeconds");
    if target.rules.generation.starts_at_one() {
        set(metadata, "generation", 1);
    }
}

/// Stable from run to run, and different from object to object.
fn made_up_uid(object: &Value) -> String {
    let identity = ["apiVersion", "kind", "metadata.namespace", "metadata.name", "metadata.generateName"];
    let bytes = identity.iter().flat_map(|field| text_at(object, field).bytes().chain([0]));
    let mix = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    let hash = bytes.fold(1, |hash, byte| mix(hash, byte).rotate_left(47));
    let part = |shift: u32, bits: u32| (hash >> shift) as u64 & ((1 << bits) - 1);
    format!(
        "{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}",
        part(96, 32),
        part(80, 16),
        part(64, 12),
        part(48, 12),
        part(0, 48)
    )
}
