//! Evicts a Node's Pods, and tries again for as long as the controllers may yet make a difference.

use crate::apiserver::{Accepted, Identity, Request, Verb};
use crate::explain::drains;
use crate::kubectl::client::Client;
use crate::kubectl::stop::Done;
use crate::server::validation::formats::duration_text;
use crate::server::verbs::delete::DeleteOptions;
use crate::server::{Reason, Status};
use crate::value::{Value, go_quote};
use std::collections::VecDeque;

/// Why a Node is not drained.
#[derive(Default)]
pub struct Failures {
    /// What kubectl prints again and again while it waits.
    pub retries: Vec<String>,
    /// Empty if it waits for ever.
    pub errors: Vec<String>,
    /// The names of the Pods that stay.
    pub pods: Vec<String>,
}

impl Failures {
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty() && self.retries.is_empty()
    }
}

pub fn remove_all(client: &mut Client, node: &str, pods: Vec<Accepted>) -> Done<Failures> {
    let evicts = !client.arguments.is_on("disable-eviction");
    if evicts || client.is_client_dry_run() {
        for pod in &pods {
            let Identity { namespace, name, .. } = &*pod.identity;
            let line = format!("evicting pod {namespace}/{name}{}", client.dry_run_suffix());
            client.reply.print(&line);
        }
    }
    let mut failures = Failures::default();
    if client.is_client_dry_run() {
        return Ok(failures);
    }
    let (removed, refused) = send_until_stuck(client, pods, evicts);
    if client.options.dry_run.is_none() {
        await_removal(client, &removed, evicts, &mut failures)?;
    }
    for (pod, status) in &refused {
        note_refusal(client, &pod.identity, status, &mut failures);
    }
    let held: Vec<_> = refused.iter().map(|(pod, _)| pod).collect();
    let review = drains::held_pods(client.connection.server_to_explain(), node, &held);
    for advice in review.advice {
        client.reply.advise(advice);
    }
    for caveat in review.caveats {
        client.reply.add_caveat(caveat);
    }
    Ok(failures)
}

/// The Pods whose removal was accepted, and the others with their last refusal.
fn send_until_stuck(
    client: &mut Client,
    pods: Vec<Accepted>,
    evicts: bool,
) -> (Vec<Accepted>, Vec<(Accepted, Status)>) {
    let grace = client.arguments.integer("grace-period").filter(|seconds| *seconds >= 0);
    let options =
        DeleteOptions { grace, evicts, dry_run: client.options.dry_run.is_some(), ..DeleteOptions::default() };
    let mut untried = pods.len();
    let mut waiting = VecDeque::from(pods);
    let mut removed = Vec::new();
    let mut refused = Vec::new();
    while let Some(pod) = waiting.pop_front() {
        untried = untried.saturating_sub(1);
        match client.exchange(&Request::new(pod.identity.clone(), Verb::Delete(options.clone()))).result {
            Ok(_) => removed.push(pod),
            Err(status) if status.reason == Reason::NotFound => {}
            Err(status) => refused.push((pod, status)),
        }
        // Waiting at the first refusal keeps a budget that lets one Pod go at a time from being asked about all others.
        if untried == 0 && !refused.is_empty() && client.connection.wait_for_rest(&mut client.reply) {
            waiting.extend(refused.drain(..).map(|(pod, _)| pod));
        }
    }
    (removed, refused)
}

fn await_removal(client: &mut Client, pods: &[Accepted], evicts: bool, failures: &mut Failures) -> Done {
    let timeout = timeout(client);
    client.once_settled(&mut |client| {
        for pod in pods {
            let identity = &pod.identity;
            let stored = client.connection.peek(identity).accepted();
            if !stored.is_ok_and(|stored| stored.object.uid == pod.object.uid) {
                client.print_object(identity, &Value::Null, if evicts { "evicted" } else { "deleted" })?;
                continue;
            }
            client.reply.advise(drains::stays_terminating(identity));
            failures.pods.push(identity.name.clone());
            let name = go_quote(&identity.name);
            let namespace = go_quote(&identity.namespace);
            match timeout {
                Some(_) => failures.errors.push(format!(
                    "error when waiting for pod {name} in namespace {namespace} to terminate: context deadline exceeded"
                )),
                None => failures.retries.push(format!("kubectl waits for ever for {} to go.", identity.id)),
            }
        }
        Ok(())
    })
}

fn note_refusal(client: &Client, pod: &Identity, status: &Status, failures: &mut Failures) {
    let opening = format!("error when evicting pods/{} -n {}", go_quote(&pod.name), go_quote(&pod.namespace));
    failures.pods.push(pod.name.clone());
    if status.reason != Reason::TooManyRequests {
        return failures.errors.push(format!("{opening}: {}", status.message));
    }
    failures.retries.push(format!("{opening} (will retry after 5s): {}", status.message));
    failures.errors.extend(timeout(client).map(|timeout| format!("{opening}: global timeout reached: {timeout}")));
}

fn timeout(client: &Client) -> Option<String> {
    client.arguments.nanoseconds("timeout").filter(|nanoseconds| *nanoseconds > 0).map(duration_text)
}
