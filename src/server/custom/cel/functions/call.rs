//! A function's arguments and its result.

use crate::server::custom::cel::results::{Evaluated, cannot_run, items_of, text_of};
use crate::server::custom::cel::special::Special;
use cel::ExecutionError;
use cel::common::types::{CelBool, CelDouble, CelInt, CelList, CelOptional, CelString, Kind};
use cel::common::value::{CowVal, Val};

/// An argument, in a form to match on.
pub enum Argument<'b, 'v> {
    Bool(bool),
    Int(i64),
    Text(&'b str),
    List(Vec<&'b (dyn Val + 'v)>),
    Special(&'b Special),
    Other,
}

pub type Returned<'v> = Result<Box<dyn Val + 'v>, ExecutionError>;
/// Takes a function's name, and its arguments in both forms. A method's target comes first.
pub type Family = for<'b, 'v> fn(&str, &[Argument<'b, 'v>], &'b [CowVal<'b, 'v>]) -> Returned<'v>;

pub fn call<'b, 'v>(name: &str, values: &[CowVal<'_, 'v>], family: Family) -> Evaluated<'b, 'v> {
    let arguments: Vec<_> = values.iter().map(|value| argument(value.as_ref())).collect();
    family(name, &arguments, values).map(CowVal::Owned)
}

fn argument<'b, 'v>(value: &'b (dyn Val + 'v)) -> Argument<'b, 'v> {
    (text_of(value).map(Argument::Text))
        .or_else(|| value.downcast_ref::<CelInt>().map(|number| Argument::Int(*number.inner())))
        .or_else(|| value.downcast_ref::<CelBool>().map(|flag| Argument::Bool(*flag.inner())))
        .or_else(|| value.downcast_ref::<Special>().map(Argument::Special))
        .or_else(|| (value.get_type().kind() == Kind::List).then(|| Argument::List(items_of(value))))
        .unwrap_or(Argument::Other)
}

pub fn no_overload<'v>(name: &str) -> Returned<'v> {
    Err(cannot_run(format!("kubedry has no `{name}` for these arguments")))
}

pub fn boolean(flag: bool) -> Box<dyn Val> {
    Box::new(CelBool::from(flag))
}

pub fn integer(number: i64) -> Box<dyn Val> {
    Box::new(CelInt::from(number))
}

pub fn double(number: f64) -> Box<dyn Val> {
    Box::new(CelDouble::from(number))
}

pub fn string(text: impl Into<String>) -> Box<dyn Val> {
    Box::new(CelString::from(text.into()))
}

pub fn list<'v>(items: impl Iterator<Item = Box<dyn Val + 'v>>) -> Box<dyn Val + 'v> {
    Box::new(CelList::from(items.collect::<Vec<_>>()))
}

pub fn optional<'v>(value: Option<Box<dyn Val + 'v>>) -> Box<dyn Val + 'v> {
    Box::new(CelOptional::from(value))
}
