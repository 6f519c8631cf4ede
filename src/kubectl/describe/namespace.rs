//! A Namespace, with its quotas and limit ranges.

use super::related::Related;
use super::sheet::{ANNOTATIONS, LABELS, NAME, NAMESPACE, Sheet};
use crate::apiserver::display::sorted_entries;
use crate::schema::kinds::{LIMIT_RANGE, RESOURCE_QUOTA};
use crate::value::{Value, entries_of, go_format, items_of, text_of};
use std::collections::BTreeSet;

const LIMIT_HEADINGS: [&str; 2] = [
    "Type\tResource\tMin\tMax\tDefault Request\tDefault Limit\tMax Limit/Request Ratio",
    "----\t--------\t---\t---\t---------------\t-------------\t-----------------------",
];
const LIMIT_FIELDS: [&str; 5] = ["min", "max", "defaultRequest", "default", "maxLimitRequestRatio"];

pub fn namespace(sheet: &mut Sheet, namespace: &Value, related: &mut Related) {
    sheet.fill_all(namespace, &[NAME, LABELS, ANNOTATIONS, "Status:\t{status.phase}\n"]);
    sheet.section(
        "Conditions:\n  Type\tStatus\tLastTransitionTime\tReason\tMessage\n  ----\t------\t------------------\t------\t-------\n",
        &namespace["status"]["conditions"],
        "  {type}\t{status}\t{lastTransitionTime:time}\t{reason}\t{message}\n",
    );
    let mut inside = Related { client: &mut *related.client, namespace: text_of(&namespace["metadata"]["name"]) };
    let quotas = inside.all(RESOURCE_QUOTA);
    sheet.line(if quotas.is_empty() { "\nNo resource quota." } else { "\nResource Quotas" });
    for quota in &quotas {
        sheet.fill_all(quota, &["  ", NAME]);
        scopes(sheet, quota, "  ", "  ");
        sheet.write("  Resource\tUsed\tHard\n  --------\t---\t---\n");
        usage(sheet, quota, "  ");
    }
    let ranges = inside.all(LIMIT_RANGE);
    if ranges.is_empty() {
        return sheet.line("\nNo LimitRange resource.");
    }
    sheet.line(&format!("\nResource Limits\n {}", LIMIT_HEADINGS.join("\n ")));
    for range in &ranges {
        limits(sheet, range, " ");
    }
}

pub fn quota(sheet: &mut Sheet, quota: &Value) {
    sheet.fill_all(quota, &[NAME, NAMESPACE]);
    scopes(sheet, quota, "", " ");
    sheet.write("Resource\tUsed\tHard\n--------\t----\t----\n");
    usage(sheet, quota, "");
}

fn scopes(sheet: &mut Sheet, quota: &Value, indent: &str, help_indent: &str) {
    let mut scopes: Vec<&str> = items_of(&quota["spec"]["scopes"]).iter().map(text_of).collect();
    scopes.sort_unstable();
    if !scopes.is_empty() {
        sheet.line(&format!("{indent}Scopes:\t{}", scopes.join(", ")));
    }
    for help in scopes.into_iter().filter_map(scope_help) {
        sheet.line(&format!("{help_indent}* Matches all pods that {help}"));
    }
}

fn scope_help(scope: &str) -> Option<&'static str> {
    Some(match scope {
        "Terminating" => {
            "have an active deadline. These pods have a limited lifespan on a node before being actively terminated by \
             the system."
        }
        "NotTerminating" => {
            "do not have an active deadline. These pods usually include long running pods whose container command is \
             not expected to terminate."
        }
        "BestEffort" => "do not have resource requirements set. These pods have a best effort quality of service.",
        "NotBestEffort" => {
            "have at least one resource requirement set. These pods have a burstable or guaranteed quality of service."
        }
        _ => return None,
    })
}

fn usage(sheet: &mut Sheet, quota: &Value, indent: &str) {
    for (name, hard) in sorted_entries(&quota["status"]["hard"]) {
        let used = quota["status"]["used"].get(name).map_or("0".into(), go_format);
        sheet.line(&format!("{indent}{name}\t{used}\t{}", go_format(hard)));
    }
}

pub fn limit_range(sheet: &mut Sheet, range: &Value) {
    sheet.fill_all(range, &[NAME, NAMESPACE]);
    sheet.line(&LIMIT_HEADINGS.join("\n"));
    limits(sheet, range, "");
}

fn limits(sheet: &mut Sheet, range: &Value, indent: &str) {
    for limit in items_of(&range["spec"]["limits"]) {
        let resources = LIMIT_FIELDS.iter().flat_map(|field| entries_of(&limit[field])).map(|(name, _)| name);
        for resource in BTreeSet::from_iter(resources) {
            let amounts = LIMIT_FIELDS.map(|field| limit[field].get(resource).map_or("-".into(), go_format));
            sheet.line(&format!("{indent}{}\t{resource}\t{}", text_of(&limit["type"]), amounts.join("\t")));
        }
    }
}
