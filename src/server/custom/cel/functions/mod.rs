//! The functions that Kubernetes gives to rules.

mod amounts;
mod call;
mod go;
mod lists;
mod network;
mod texts;
mod times;

pub use go::go_adapter;

use super::cost;
use super::results::Evaluated;
use call::call;
use cel::Env;
use cel::common::functions::Function;
use cel::common::types::{CelMap, CelNull, DYN_TYPE};
use cel::common::value::CowVal;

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
const FUNCTIONS: [&[(&str, Function)]; 7] = [
    go::ADAPTERS,
    by_name!(texts: "matches" "find" "findAll" "validate" "format.named" "format.dns1123Label" "format.dns1123Subdomain"
        "format.dns1035Label" "format.qualifiedName" "format.dns1123LabelPrefix" "format.dns1123SubdomainPrefix"
        "format.dns1035LabelPrefix" "format.labelValue" "format.uri" "format.uuid" "format.byte" "format.date"
        "format.datetime" "jsonpatch.escapeKey"),
    by_name!(lists: "isSorted" "sum" "min" "max" "indexOf" "lastIndexOf" "first" "last" "_keys" "_merged"
        "sets.contains" "sets.equivalent" "sets.intersects"),
    by_name!(amounts: "quantity" "isQuantity" "sign" "isInteger" "asInteger" "asApproximateFloat" "add" "sub"
        "compareTo" "isGreaterThan" "isLessThan" "semver" "isSemver" "major" "minor" "patch"),
    by_name!(network: "url" "isURL" "getScheme" "getHost" "getHostname" "getPort" "getEscapedPath" "getQuery" "ip" "isIP"
        "ip.isCanonical" "family" "isUnspecified" "isLoopback" "isLinkLocalMulticast" "isLinkLocalUnicast"
        "isGlobalUnicast" "cidr" "isCIDR" "containsIP" "containsCIDR" "masked" "prefixLength"),
    by_name!(times: "duration" "timestamp" "int" "string" "getFullYear" "getMonth" "getDate" "getDayOfMonth"
        "getDayOfWeek" "getHours" "getMinutes" "getSeconds" "getMilliseconds"),
    &[
        ("@read", cost::read),
        ("@glance", cost::glance),
        ("@pair_up", cost::pair_up),
        ("@repeat", cost::repeat),
        ("@fields", fields),
    ],
];

/// Null as a map without entries.
fn fields<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    let value = arguments.swap_remove(0);
    Ok(if value.downcast_ref::<CelNull>().is_some() { CowVal::owned(CelMap::default()) } else { value })
}

/// Of two functions of one name, the library takes the first that fits.
pub fn environment() -> Env {
    let mut environment = Env::default();
    declare(&mut environment, OVERRIDES);
    let mut environment = environment.with_stdlib();
    // A declaration fails only if it is made twice.
    cel::extensions::strings(&mut environment).and_then(|()| cel::extensions::lists(&mut environment)).ok();
    for functions in FUNCTIONS {
        declare(&mut environment, functions);
    }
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
