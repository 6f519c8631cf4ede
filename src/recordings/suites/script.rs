//! What the exported script left on a real cluster is what it says that kubedry expects.

use crate::cluster::Options;
use crate::recordings::compare::Agreement;
use crate::scenario::{History, Script, load, script};
use crate::value::{Value, items_of, text_of};
use serde_json::json;

pub fn check(case: &Value) -> Agreement {
    let start = load(text_of(&case["objects"]), Options { workloads: true, ..Options::default() }).unwrap().cluster;
    let commands = items_of(&case["commands"]).iter();
    let scripts: Vec<_> = commands.map(|line| Script { text: text_of(line).into(), cut: None }).collect();
    let history = History::new(&start, &scripts);

    let exported = script(&history).unwrap().script;
    let expected = exported.lines().skip_while(|line| !line.contains("kubedry expects these")).skip(1);
    let mut left: Vec<_> = expected.map_while(|line| line.strip_prefix("echo '")?.strip_suffix('\'')).collect();
    left.sort_unstable();

    let web = history.end().get(history.key_of("Deployment demo/web").unwrap()).unwrap().value();
    let web = json!({
        "tier": web["metadata"]["labels"]["tier"],
        "note": web["metadata"]["annotations"]["note"],
        "replicas": web["spec"]["replicas"],
        "image": web["spec"]["template"]["spec"]["containers"][0]["image"],
    });
    let ours = json!({"errors": [], "left": left, "web": web, "leftAfterCleaning": []});
    if ours == case["expect"] { Ok(()) } else { Err(format!("{ours} is not {}", case["expect"])) }
}
