//! The types that rules have besides JSON's.

use super::results::{Evaluated, error};
use super::semver::Semver;
use crate::server::validation::formats::{Url, time};
use cel::ExecutionError;
use cel::common::traits::{Adder, Comparer, Subtractor};
use cel::common::types::{DURATION_TYPE, Kind, TIMESTAMP_TYPE, Type};
use cel::common::value::{CowVal, StaticVal, Val};
use std::any::Any;
use std::cmp::Ordering;
use std::net::IpAddr;

/// Times and amounts are in billionths.
#[derive(Clone, Debug, PartialEq)]
pub enum Special {
    Duration(i64),
    /// With the offset from UTC that it was written in, in minutes.
    Timestamp(i128, i64),
    /// With whether the server takes it for an integer, which depends on how it was written.
    Quantity(i128, bool),
    Ip(IpAddr),
    Cidr(IpAddr, u32),
    Url(Url),
    Semver(Semver),
    Format(String),
}

static DURATION: Type = DURATION_TYPE;
static TIMESTAMP: Type = TIMESTAMP_TYPE;
static OTHER: Type = Type::simple_type(Kind::Unspecified, "a Kubernetes type");

impl Special {
    pub fn timestamp(text: &str) -> Option<Self> {
        let nanos = time::nanoseconds(text)?;
        let Some(sign) = text.rfind(['+', '-']).filter(|sign| text.len() - sign == "+00:00".len()) else {
            return Some(Self::Timestamp(nanos, 0));
        };
        let (hours, minutes) = text[sign + 1..].split_once(':')?;
        let offset = hours.parse::<i64>().ok()? * 60 + minutes.parse::<i64>().ok()?;
        Some(Self::Timestamp(nanos, if text[sign..].starts_with('-') { -offset } else { offset }))
    }

    fn shifted<'b, 'v>(&self, other: &dyn Val, sign: i128) -> Evaluated<'b, 'v> {
        let duration = |nanos: i128| i64::try_from(nanos).map(Self::Duration).map_err(|_| error("integer overflow"));
        Ok(CowVal::owned(match (self, other.downcast_ref::<Self>(), sign) {
            (Self::Duration(a), Some(Self::Duration(b)), _) => duration(i128::from(*a) + sign * i128::from(*b))?,
            (Self::Timestamp(a, _), Some(Self::Timestamp(b, _)), -1) => duration(a - b)?,
            (Self::Timestamp(time, offset), Some(Self::Duration(span)), _)
            | (Self::Duration(span), Some(Self::Timestamp(time, offset)), 1) => {
                Self::Timestamp(time + sign * i128::from(*span), *offset)
            }
            _ => return Err(ExecutionError::MissingArgumentOrTarget),
        }))
    }
}

impl Val for Special {
    fn get_type(&self) -> &Type {
        match self {
            Self::Duration(_) => &DURATION,
            Self::Timestamp(..) => &TIMESTAMP,
            _ => &OTHER,
        }
    }

    fn cel_type() -> &'static Type {
        &OTHER
    }

    fn as_adder<'b, 'v>(&'b self) -> Option<&'b (dyn Adder + 'v)>
    where
        Self: 'v,
    {
        Some(self)
    }

    fn as_subtractor<'b, 'v>(&'b self) -> Option<&'b (dyn Subtractor + 'v)>
    where
        Self: 'v,
    {
        Some(self)
    }

    fn as_comparer(&self) -> Option<&dyn Comparer> {
        Some(self)
    }

    fn equals(&self, other: &dyn Val) -> bool {
        self.compare(other).map_or_else(|_| other.downcast_ref::<Self>() == Some(self), Ordering::is_eq)
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v>
    where
        Self: 'v,
    {
        Box::new(self.clone())
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

impl StaticVal for Special {}

impl Comparer for Special {
    fn compare(&self, other: &dyn Val) -> Result<Ordering, ExecutionError> {
        match (self, other.downcast_ref::<Self>()) {
            (Self::Duration(a), Some(Self::Duration(b))) => Ok(a.cmp(b)),
            (Self::Timestamp(a, _), Some(Self::Timestamp(b, _)))
            | (Self::Quantity(a, _), Some(Self::Quantity(b, _))) => Ok(a.cmp(b)),
            (Self::Semver(a), Some(Self::Semver(b))) => Ok(a.cmp(b)),
            _ => Err(ExecutionError::MissingArgumentOrTarget),
        }
    }
}

impl Adder for Special {
    fn add<'b, 'v>(&'b self, other: &(dyn Val + 'v)) -> Evaluated<'b, 'v>
    where
        Self: 'v,
    {
        self.shifted(other, 1)
    }
}

impl Subtractor for Special {
    fn sub<'b, 'v>(&'b self, other: &(dyn Val + 'v)) -> Evaluated<'b, 'v>
    where
        Self: 'v,
    {
        self.shifted(other, -1)
    }
}
