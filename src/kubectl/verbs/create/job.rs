//! `kubectl create job` and `create cronjob`

use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::value::{Value, edit, entries_of, text_of};
use serde_json::json;

pub const JOB: Command = Command {
    name: "create job",
    flags: help::CREATE_JOB,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: create_job,
};

pub const CRON_JOB: Command = Command {
    name: "create cronjob",
    flags: help::CREATE_CRONJOB,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: create_cron_job,
};

fn create_job(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let job = match (client.arguments.text("image"), client.arguments.text("from").map(String::from)) {
        (Some(_), None) => {
            let spec = job_spec(client, &name, "Never");
            json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name}, "spec": spec})
        }
        (None, Some(_)) if !generator::container_words(client).is_empty() => {
            return Err(Stop::usage("cannot specify --from and command"));
        }
        (None, Some(from)) => job_of(&client.fetch_named(&from)?, &name)?,
        _ => return Err(Stop::usage("either --image or --from must be specified")),
    };
    generator::create(client, job, Some("failed to create job: "))
}

fn job_of(cron_job: &Value, name: &str) -> Done<Value> {
    if cron_job["kind"] != "CronJob" {
        return Err(Stop::refused(format!("unknown object type *v1.{}", text_of(&cron_job["kind"]))));
    }
    let template = &cron_job["spec"]["jobTemplate"];
    let mut annotations = json!({"cronjob.kubernetes.io/instantiate": "manual"});
    for (key, value) in entries_of(&template["metadata"]["annotations"]) {
        edit::put(&mut annotations, key, value.clone());
    }
    let owner = json!({
        "apiVersion": "batch/v1",
        "kind": "CronJob",
        "name": cron_job["metadata"]["name"],
        "uid": cron_job["metadata"]["uid"],
        "controller": true,
    });
    let labels = &template["metadata"]["labels"];
    Ok(json!({
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": name, "labels": labels, "annotations": annotations, "ownerReferences": [owner]},
        "spec": template["spec"],
    }))
}

fn create_cron_job(client: &mut Client) -> Done {
    client.require_flags(&["image", "schedule"])?;
    let name = generator::name(client)?;
    let spec = job_spec(client, &name, client.arguments.text("restart").unwrap_or("OnFailure"));
    let cron_job = json!({
        "apiVersion": "batch/v1",
        "kind": "CronJob",
        "metadata": {"name": name},
        "spec": {
            "schedule": client.arguments.get("schedule"),
            "jobTemplate": {"metadata": {"name": name}, "spec": spec},
        },
    });
    generator::create(client, cron_job, Some("failed to create cronjob: "))
}

fn job_spec(client: &Client, name: &str, restart_policy: &str) -> Value {
    let command = generator::container_words(client);
    let container = json!({"name": name, "image": client.arguments.get("image"), "command": command});
    json!({"template": {"spec": {"containers": [container], "restartPolicy": restart_policy}}})
}
