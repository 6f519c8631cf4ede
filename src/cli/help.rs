//! What `--help` prints.

/// Where www/package/serve.js listens, if it can.
pub const USUAL_PORT: u16 = 8134;

struct Topic {
    command: &'static str,
    does: &'static str,
    examples: &'static [&'static str],
}

const TOPICS: &[Topic] = &[
    Topic {
        command: "apply",
        does: "Applies manifests, client-side or with --server-side.",
        examples: &[
            "apply -f web.yaml --objects live.yaml",
            "apply --server-side --field-manager ci -f manifests --objects live.yaml",
        ],
    },
    Topic {
        command: "patch",
        does: "Patches an object, and says what the patch lost or ignored.",
        examples: &[
            r#"patch deployment web -p '{"spec":{"replicas":3}}' --objects live.yaml"#,
            "patch deployment web --type merge --patch-file patch.yaml --objects live.yaml",
        ],
    },
    Topic {
        command: "delete",
        does: "Deletes objects, and shows what goes with them.",
        examples: &[
            "delete deployment web --cascade=foreground --objects live.yaml",
            "delete -f web.yaml --objects live.yaml",
        ],
    },
    Topic {
        command: "create",
        does: "Creates objects from manifests or from flags.",
        examples: &["create -f web.yaml --save cluster.yaml"],
    },
    Topic {
        command: "replace",
        does: "Replaces objects whole.",
        examples: &["replace -f web.yaml --objects live.yaml"],
    },
    Topic {
        command: "diff",
        does: "Shows what an apply would change.",
        examples: &["diff -f web.yaml --objects live.yaml"],
    },
    Topic {
        command: "scale",
        does: "Sets the number of replicas.",
        examples: &["scale deployment web --replicas 5 --objects live.yaml"],
    },
    Topic {
        command: "label",
        does: "Sets or removes labels.",
        examples: &["label deployment web tier=front --objects live.yaml"],
    },
    Topic {
        command: "annotate",
        does: "Sets or removes annotations.",
        examples: &["annotate deployment web example.com/team=blue --objects live.yaml"],
    },
    Topic {
        command: "set",
        does: "Sets an image, an environment variable or the like.",
        examples: &[
            "set image deployment/web app=nginx:1.28 --objects live.yaml",
            "set env deployment/web MODE=fast --objects live.yaml",
        ],
    },
    Topic {
        command: "rollout",
        does: "Undoes, restarts, pauses or resumes a rollout, or shows its status or history.",
        examples: &["rollout restart deployment web --objects live.yaml"],
    },
    Topic {
        command: "get",
        does: "Lists objects as the cluster holds them.",
        examples: &["get pods --objects live.yaml"],
    },
    Topic {
        command: "run",
        does: "Plays a file of commands in order, each with its own verdict. With --image, it is kubectl's run.",
        examples: &["run runbook.sh --objects live.yaml"],
    },
    Topic {
        command: "why",
        does: "Explains why an object is stuck in Terminating, what to collect, and the ways out.",
        examples: &["why namespace pay --objects stuck.yaml", "why < stuck.yaml"],
    },
    Topic {
        command: "check",
        does: "Plays the kubectl commands of Markdown pages, and fails where a page shows something else.",
        examples: &["check docs/*.md"],
    },
];

const FLAGS: &str = "Flags, beside kubectl's own:
  --objects FILE        what the cluster holds: a file, a folder, a glob or - (may be repeated; default: a new cluster)
  --complete            the objects are all that the cluster holds
  --kubernetes RELEASE  answer as 1.34, 1.35, 1.36 or 1.37 (default: what the objects show, else 1.34)
  --file URL=PATH       the file that stands for a URL (may be repeated)
  --broken-image IMAGE  Pods with this image never become ready (may be repeated)
  --save FILE           write the objects at the end, Secrets too, for the next command's --objects
  --fail-on SEVERITY    also exit 1 on advice of that severity or worse (warning, note), or on a doubt
  --ignore RULE         leave out the advice of a rule (may be repeated)
  --json                print one JSON object
  --verbose             print every diff in full, a new object's too, and cut no list short
  --show-secrets        print Secrets' values in kubedry's own output
  --link                also print a playground link; --site URL says where the playground is
  -h, --help            print this text, or a command's examples
  -v, --version         print the version

Exit status: 0 all was judged and accepted, 1 refused, 2 kubedry could not answer.
";

pub fn help(command: Option<&str>) -> String {
    if let Some(Topic { command, does, examples }) = TOPICS.iter().find(|topic| Some(topic.command) == command) {
        return format!("kubedry {command}: {does}\n\nExamples:\n{}\n{FLAGS}", listed(examples.iter()));
    }
    let commands: String = TOPICS.iter().map(|topic| format!("  {:10}{}\n", topic.command, topic.does)).collect();
    let foremost = TOPICS.iter().filter(|topic| ["apply", "patch", "run", "why"].contains(&topic.command));
    let examples = listed(foremost.filter_map(|topic| topic.examples.first()));
    format!(
        "Usage: kubedry COMMAND [FLAGS]   answer a kubectl command as a real cluster would, and say why
       kubedry [--port N]        serve the playground, with the npm package (default: {USUAL_PORT}; 0 takes a free port)

kubedry contacts no cluster, and writes no file but that of --save.

Commands, among others of kubectl's:
{commands}
Examples:
{examples}
{FLAGS}"
    )
}

fn listed(examples: impl Iterator<Item = &'static &'static str>) -> String {
    examples.map(|example| format!("  kubedry {example}\n")).collect()
}
