//! Where Kubernetes reads a patch otherwise than the RFCs do.

use crate::patch::{Departure, Effect, Trace};

/// One sentence for each kind of departure in the trace.
pub fn departures(trace: &Trace) -> Vec<&'static str> {
    let mut sentences = Vec::new();
    for event in &trace.events {
        if let Effect::Departed(departure) = event.effect
            && !sentences.contains(&sentence(departure))
        {
            sentences.push(sentence(departure));
        }
    }
    sentences
}

pub(super) fn sentence(departure: Departure) -> &'static str {
    match departure {
        Departure::NegativeIndex => "Kubernetes counts a negative index from the end; RFC 6902 refuses it.",
        Departure::LooseIndex => "Kubernetes accepts an index such as `01` or `+1`; RFC 6902 refuses it.",
        Departure::NoLeadingSlash => {
            "Kubernetes drops the first segment of a path that has no leading `/`; RFC 6902 refuses the path."
        }
        Departure::LooseEscape => "Kubernetes takes a lone `~` literally; RFC 6902 wants `~0`.",
        Departure::MissingValue => "Kubernetes takes a missing `value` for null; RFC 6902 refuses the operation.",
        Departure::ReplacedMissingKey => "Kubernetes lets `replace` add a key that is missing; RFC 6902 refuses it.",
        Departure::ReadMissingKey => "Kubernetes reads a missing key as null in `test` and `copy`; RFC 6902 fails.",
        Departure::MovedIntoItself => "Kubernetes does not stop a `move` into the moved value; RFC 6902 does.",
        Departure::RootNotReplaced => "Kubernetes ignores a `replace` of the whole document with a scalar.",
        Departure::NullsDroppedInList => "Kubernetes drops null members of maps inside a list; RFC 7386 keeps them.",
    }
}
