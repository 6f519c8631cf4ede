//! What a terminating Namespace's conditions report. Their messages have fixed forms, which the namespace controller
//! fills in with API groups, resources and finalizers.

use crate::value::{Value, text_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reported {
    /// The APIService of each API that discovery fails for, such as `v1beta1.metrics.k8s.io`.
    pub dead_apis: Vec<String>,
    /// What remains, such as `services` or `databases.example.com`, with how many. 1 where no number is given.
    pub resources: Vec<(String, usize)>,
    pub finalizers: Vec<(String, usize)>,
    /// The messages of true conditions that name none of these, such as a webhook's refusal.
    pub others: Vec<String>,
}

impl Reported {
    pub fn names_content(&self) -> bool {
        !(self.resources.is_empty() && self.finalizers.is_empty() && self.others.is_empty())
    }

    pub fn of(conditions: &[Value]) -> Self {
        let mut reported = Self::default();
        // The counts come in a later condition than the failures that name the same resources.
        for condition in conditions.iter().rev().filter(|condition| condition["status"] == "True") {
            let message = text_of(&condition["message"]);
            let is_understood = match text_of(&condition["type"]) {
                "NamespaceDeletionDiscoveryFailure" => add(&mut reported.dead_apis, dead_apis(message), String::as_str),
                "NamespaceContentRemaining" => add(&mut reported.resources, counted(message), |it| &it.0),
                "NamespaceFinalizersRemaining" => add(&mut reported.finalizers, counted(message), |it| &it.0),
                "NamespaceDeletionContentFailure" => add(&mut reported.resources, undeleted(message), |it| &it.0),
                _ => false,
            };
            if !is_understood {
                reported.others.push(message.into());
            }
        }
        reported
    }
}

/// Returns whether anything was found.
fn add<T>(known: &mut Vec<T>, found: Vec<T>, name: fn(&T) -> &str) -> bool {
    let is_any = !found.is_empty();
    for item in found {
        if known.iter().all(|other| name(other) != name(&item)) {
            known.push(item);
        }
    }
    is_any
}

fn is_name(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.".contains(letter))
}

/// `…server APIs: metrics.k8s.io/v1beta1: why, custom.metrics.k8s.io/v1: why`
fn dead_apis(message: &str) -> Vec<String> {
    let api = |word: &str| {
        let (group, version) = word.strip_suffix(':')?.split_once('/')?;
        (is_name(group) && is_name(version) && version.starts_with('v')).then(|| format!("{version}.{group}"))
    };
    message.split_whitespace().filter_map(api).collect()
}

/// `…: services. has 1 resource instances, example.com/snapshot in 2 resource instances`
fn counted(message: &str) -> Vec<(String, usize)> {
    let entry = |entry: &str| {
        let mut words = entry.split_whitespace();
        Some((words.next()?.trim_end_matches('.').into(), words.nth(1)?.parse().ok()?))
    };
    message.split_once(": ").map_or("", |(_, list)| list).split(',').filter_map(entry).collect()
}

/// `… for gvr: apps/v1, Resource=deployments`
fn undeleted(message: &str) -> Vec<(String, usize)> {
    let resource = |pair: &[&str]| {
        let (plural, (group, _)) = (pair[1].strip_prefix("Resource=")?.trim_end_matches(','), pair[0].split_once('/')?);
        let name = format!("{plural}.{group}").trim_end_matches('.').to_string();
        is_name(&name).then_some((name, 1))
    };
    message.split_whitespace().collect::<Vec<_>>().windows(2).filter_map(resource).collect()
}
