//! The words in which Kubernetes' JSON Patch library refuses an operation.

use crate::patch::{Miss, Op, PathFault};
use crate::value::go_quote;

pub fn no_pointer(op: Op, member: &str) -> String {
    let cause = match (op, member) {
        (_, "from") => "operation, missing from field: ",
        (Op::Add | Op::Remove | Op::Copy, _) => "",
        _ => "operation missing path field: ",
    };
    format!("{} operation failed to decode {member}: {cause}missing value", op.name())
}

pub fn of_path(fault: &PathFault, pointer: &str) -> String {
    let op = fault.op.name();
    let (token, cause) = match (&fault.rest[..], &fault.miss) {
        ([token], Miss::NoKey(_)) => (token, format!("Unable to remove nonexistent key: {token}: missing value")),
        ([token], Miss::PastEnd { .. }) => {
            let index = token.parse::<i64>().unwrap_or_default();
            (token, format!("Unable to access invalid index: {index}: invalid index referenced"))
        }
        ([token], Miss::NotAnIndex { .. }) => (token, not_an_index(fault, token)),
        _ => return format!("{op} operation does not apply: {}: missing value", missing_parent(fault, pointer)),
    };
    match (fault.op, fault.member) {
        (Op::Replace, _) => format!("replace operation does not apply: doc is missing key: {pointer}: missing value"),
        (Op::Move, "from") => format!("error in move for path: '{token}': {cause}"),
        (Op::Copy, "from") => format!("error in copy for from: '{pointer}': {cause}"),
        (Op::Copy, _) => format!("error while adding value during copy: {cause}"),
        _ => format!("error in {op} for path: '{pointer}': {cause}"),
    }
}

fn not_an_index(fault: &PathFault, token: &str) -> String {
    let cause = format!("strconv.Atoi: parsing {}: invalid syntax", go_quote(token));
    match (fault.op, fault.member) {
        (Op::Add | Op::Move | Op::Copy, "path") => format!("value was not a proper array index: '{token}': {cause}"),
        _ => cause,
    }
}

fn missing_parent(fault: &PathFault, pointer: &str) -> String {
    match (fault.op, fault.member) {
        (_, "from") => format!("doc is missing from path: {pointer}"),
        (Op::Move | Op::Copy, _) => format!("doc is missing destination path: {pointer}"),
        (Op::Add | Op::Remove, _) => format!("doc is missing path: \"{pointer}\""),
        (Op::Replace, _) => format!("doc is missing path: {pointer}"),
        (Op::Test, _) => format!("is missing path: {pointer}"),
    }
}
