//! Field owners through the public API, and the manual's walk-through of a conflict.

use kubedry::{Cluster, ClusterOptions, OwnersRequest, field_owners};

#[test]
fn the_manuals_commands_print_what_it_says() {
    let mut cluster = Cluster::new("", ClusterOptions::default()).unwrap();
    let blocks = include_str!("../docs/applying.md").split("```console").skip(1);
    let commands: Vec<_> =
        blocks.flat_map(|block| block.split("\n```").next().unwrap().split("\n$ ").skip(1)).collect();
    assert_eq!(commands.len(), 4);
    for (command, stated) in commands.iter().map(|text| text.trim_end_matches("\n…").rsplit_once('\n').unwrap()) {
        let printed = cluster.run(command).map_or_else(|failure| failure.error.message, |reply| reply.output);
        assert_eq!(printed.lines().next(), Some(stated), "{command}");
    }
    let web = cluster.objects().into_iter().find(|object| object["kind"] == "Deployment").unwrap();
    assert_eq!(web["spec"]["replicas"], 5);
    let owners = field_owners(&OwnersRequest::new(web.to_string())).unwrap().fields;
    let owner_of = |path: &str| &owners.iter().find(|field| field.path == path).unwrap().managers[0];
    assert_eq!(owner_of("/spec/replicas").subresource.as_deref(), Some("scale"));
    assert_eq!(owner_of("/spec/template/spec/containers/0/image").name, "ci");
}

#[test]
fn malformed_owners_are_named_with_their_line() {
    let document = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: x\n  managedFields:\n  - manager: a\n";
    let error = field_owners(&OwnersRequest::new(document)).unwrap_err().error;
    assert!(error.message.ends_with("operation must be `Apply` or `Update`"), "{error}");
    assert_eq!(error.line, Some(5));
}
