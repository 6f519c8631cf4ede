//! The functions that Kubernetes gives to rules.

mod amounts;
mod lists;
mod network;
mod texts;
mod times;

use super::special::Special;
use super::{Evaluated, cannot_run, cost, items_of, text_of};
use cel::common::functions::Function;
use cel::common::types::{CelBool, CelDouble, CelInt, CelList, CelOptional, CelString, DYN_TYPE, Kind};
use cel::common::value::{CowVal, Val};
use cel::{Env, ExecutionError};

/// What the library has, by the last part of the name.
const IN_LIBRARY: &str = "bool bytes double dyn uint type size contains endsWith startsWith of none ofNonZeroValue \
    hasValue value or orValue charAt lowerAscii upperAscii trim split substring format quote reverse slice flatten \
    distinct sort range";

macro_rules! by_name {
    ($module:ident: $($name:literal)*) => {
        &[$(($name, |arguments| call($name, &arguments, $module::call))),*]
    };
}

/// These go before the library's, which would build a text of any size unpaid.
const OVERRIDES: &[(&str, Function)] = by_name!(texts: "replace" "join");
const FUNCTIONS: [&[(&str, Function)]; 6] = [
    by_name!(texts: "matches" "find" "findAll" "validate" "format.named" "format.dns1123Label" "format.dns1123Subdomain"
        "format.dns1035Label" "format.qualifiedName" "format.dns1123LabelPrefix" "format.dns1123SubdomainPrefix"
        "format.dns1035LabelPrefix" "format.labelValue" "format.uri" "format.uuid" "format.byte" "format.date"
        "format.datetime"),
    by_name!(lists: "isSorted" "sum" "min" "max" "indexOf" "lastIndexOf" "first" "last" "_keys" "sets.contains"
        "sets.equivalent" "sets.intersects"),
    by_name!(amounts: "quantity" "isQuantity" "sign" "isInteger" "asInteger" "asApproximateFloat" "add" "sub"
        "compareTo" "isGreaterThan" "isLessThan" "semver" "isSemver" "major" "minor" "patch"),
    by_name!(network: "url" "isURL" "getScheme" "getHost" "getHostname" "getPort" "getEscapedPath" "getQuery" "ip" "isIP"
        "ip.isCanonical" "family" "isUnspecified" "isLoopback" "isLinkLocalMulticast" "isLinkLocalUnicast"
        "isGlobalUnicast" "cidr" "isCIDR" "containsIP" "containsCIDR" "masked" "prefixLength"),
    by_name!(times: "duration" "timestamp" "int" "string" "getFullYear" "getMonth" "getDate" "getDayOfMonth"
        "getDayOfWeek" "getHours" "getMinutes" "getSeconds" "getMilliseconds"),
    &[("@read", cost::read), ("@glance", cost::glance), ("@pair_up", cost::pair_up), ("@repeat", cost::repeat)],
];

/// Of two functions of one name, the library takes the first that fits.
pub fn environment() -> Env {
    let mut environment = Env::default();
    declare(&mut environment, OVERRIDES);
    let mut environment = environment.with_stdlib();
    // A declaration fails only if it is made twice.
    cel::extensions::strings(&mut environment).and_then(|()| cel::extensions::lists(&mut environment)).ok();
    FUNCTIONS.iter().for_each(|functions| declare(&mut environment, functions));
    environment
}

fn declare(environment: &mut Env, functions: &[(&str, Function)]) {
    for (name, function) in functions {
        for count in 0..=3 {
            let any = || (0..count).map(|_| DYN_TYPE).collect();
            environment.add_overload(name, &format!("{count}"), any(), *function).ok();
            environment.add_member_overload(name, &format!(".{count}"), DYN_TYPE, any(), *function).ok();
        }
    }
}

fn own_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.into_iter().chain([OVERRIDES]).flatten().map(|(name, _)| *name)
}

pub fn is_known(function: &str) -> bool {
    let is_operator =
        function.starts_with(['@', '!', '-']) || function.starts_with('_') && !function.contains(char::is_alphabetic);
    is_operator || own_names().chain(IN_LIBRARY.split(' ')).any(|name| name.rsplit('.').next() == Some(function))
}

/// Whether `namespace.function` is one name, and not a call on a variable.
pub fn is_qualified(namespace: &str, function: &str) -> bool {
    let in_library = ["optional.of", "optional.none", "optional.ofNonZeroValue", "strings.quote", "lists.range"];
    own_names().chain(in_library).any(|name| name.split_once('.') == Some((namespace, function)))
}

/// An argument, in a form to match on.
enum Argument<'b, 'v> {
    Bool(bool),
    Int(i64),
    Text(&'b str),
    List(Vec<&'b (dyn Val + 'v)>),
    Special(&'b Special),
    Other,
}

type Returned<'v> = Result<Box<dyn Val + 'v>, ExecutionError>;
/// Takes a function's name, and its arguments in both forms. A method's target comes first.
type Family = for<'b, 'v> fn(&str, &[Argument<'b, 'v>], &'b [CowVal<'b, 'v>]) -> Returned<'v>;

fn call<'b, 'v>(name: &str, values: &[CowVal<'_, 'v>], family: Family) -> Evaluated<'b, 'v> {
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

fn no_overload<'v>(name: &str) -> Returned<'v> {
    Err(cannot_run(format!("kubedry has no `{name}` for these arguments")))
}

fn boolean(flag: bool) -> Box<dyn Val> {
    Box::new(CelBool::from(flag))
}

fn integer(number: i64) -> Box<dyn Val> {
    Box::new(CelInt::from(number))
}

fn double(number: f64) -> Box<dyn Val> {
    Box::new(CelDouble::from(number))
}

fn string(text: impl Into<String>) -> Box<dyn Val> {
    Box::new(CelString::from(text.into()))
}

fn list<'v>(items: impl Iterator<Item = Box<dyn Val + 'v>>) -> Box<dyn Val + 'v> {
    Box::new(CelList::from(items.collect::<Vec<_>>()))
}

fn optional<'v>(value: Option<Box<dyn Val + 'v>>) -> Box<dyn Val + 'v> {
    Box::new(CelOptional::from(value))
}
