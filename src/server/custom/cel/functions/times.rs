//! Durations and timestamps, and the conversions of every special type.

use super::call::Argument::{self, Int, Special as Typed, Text};
use super::call::{Returned, integer, no_overload, string};
use crate::server::custom::cel::results::error;
use crate::server::custom::cel::special::Special::{self, Cidr, Duration, Ip, Timestamp};
use crate::server::validation::formats::{duration, time};
use cel::common::value::CowVal;

const SECOND: i64 = 1_000_000_000;

pub fn call<'v>(name: &str, arguments: &[Argument<'_, 'v>], values: &[CowVal<'_, 'v>]) -> Returned<'v> {
    let unconvertible = |to| error(format!("type conversion error from 'string' to 'google.protobuf.{to}'"));
    Ok(match (name, arguments) {
        ("duration", [Text(text)]) => Box::new(Duration(duration(text).map_err(|_| unconvertible("Duration"))?)),
        ("timestamp", [Text(text)]) => Box::new(Special::timestamp(text).ok_or_else(|| unconvertible("Timestamp"))?),
        ("timestamp", [Int(seconds)]) if seconds.unsigned_abs() < 1 << 35 => {
            Box::new(Timestamp(i128::from(*seconds) * i128::from(SECOND), 0))
        }
        ("duration", [Typed(Duration(_))]) | ("timestamp", [Typed(Timestamp(..))]) => values[0].clone_as_boxed(),
        ("string", [Typed(Ip(address))]) => string(address.to_string()),
        ("string", [Typed(Cidr(address, prefix))]) => string(format!("{address}/{prefix}")),
        (_, [Typed(Duration(nanos))]) => match name {
            "string" => string(format!("{}s", *nanos as f64 / SECOND as f64)),
            "int" => integer(*nanos),
            "getHours" => integer(nanos / SECOND / 3600),
            "getMinutes" => integer(nanos / SECOND / 60),
            "getSeconds" => integer(nanos / SECOND),
            "getMilliseconds" => integer(nanos / 1_000_000),
            _ => return no_overload(name),
        },
        (_, [Typed(Timestamp(nanos, offset))] | [Typed(Timestamp(nanos, offset)), Text("UTC")]) => {
            let seconds = nanos.div_euclid(SECOND.into()) as i64;
            let fraction = nanos.rem_euclid(SECOND.into()) as i64;
            let [year, month, day, hour, minute, second] = time::parts(seconds);
            integer(match name {
                "string" if fraction == 0 => return Ok(string(text_in_zone(seconds, *offset))),
                "int" => seconds,
                "getFullYear" => year,
                "getMonth" => month - 1,
                "getDate" => day,
                "getDayOfMonth" => day - 1,
                // 1970 began on a Thursday.
                "getDayOfWeek" => (seconds.div_euclid(86_400) + 4).rem_euclid(7),
                "getHours" => hour,
                "getMinutes" => minute,
                "getSeconds" => second,
                "getMilliseconds" => fraction / 1_000_000,
                _ => return no_overload(name),
            })
        }
        _ => return no_overload(name),
    })
}

fn text_in_zone(seconds: i64, offset_minutes: i64) -> String {
    let text = time::text(seconds + offset_minutes * 60);
    if offset_minutes == 0 {
        return text;
    }
    let sign = if offset_minutes < 0 { '-' } else { '+' };
    text.replace('Z', &format!("{sign}{:02}:{:02}", offset_minutes.abs() / 60, offset_minutes.abs() % 60))
}
