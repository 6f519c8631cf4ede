//! The Events at the end of a description.

use super::related::Related;
use super::sheet::Sheet;
use crate::apiserver::display::fill;
use crate::schema::kinds::EVENT;
use crate::value::{Value, sort_by, text_of};

pub fn events(sheet: &mut Sheet, object: &Value, related: &mut Related) {
    let fields = fill("involvedObject.name={metadata.name},involvedObject.kind={kind}", object, sheet.now);
    let mut events = related.with_fields(EVENT, fields);
    // A kubelet gives its Node's name in place of the uid.
    events.retain(|event| event["involvedObject"]["uid"] == object["metadata"]["uid"] || object["kind"] == "Node");
    if events.is_empty() {
        return sheet.line("Events:\t<none>");
    }
    sort_by(&mut events, |a, b| text_of(&a["lastTimestamp"]).cmp(text_of(&b["lastTimestamp"])));
    sheet.write("Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------\n");
    for event in &events {
        let source = event["source"]["component"].as_str().unwrap_or(text_of(&event["reportingComponent"]));
        sheet.fill(event, "  {type}\t{reason}\t");
        sheet.line(&format!("{}\t{source}\t{}", event_interval(event, sheet.now), text_of(&event["message"]).trim()));
    }
}

/// `5s`, or `5s (x3 over 2m)` for one that was repeated.
pub fn event_interval(event: &Value, now: i64) -> String {
    let first = fill(
        if event["eventTime"].is_null() { "{firstTimestamp:age|<unknown>}" } else { "{eventTime:age}" },
        event,
        now,
    );
    let repeats = if event["series"].is_object() {
        "{series.lastObservedTime:age|<unknown>} (x{series.count}"
    } else if event["count"].as_i64() > Some(1) {
        "{lastTimestamp:age|<unknown>} (x{count}"
    } else {
        return first;
    };
    format!("{} over {first})", fill(repeats, event, now))
}

/// When it last happened, in RFC 3339.
pub fn event_time(event: &Value) -> &str {
    let times = [&event["series"]["lastObservedTime"], &event["lastTimestamp"], &event["eventTime"]];
    times.into_iter().find_map(Value::as_str).unwrap_or_default()
}
