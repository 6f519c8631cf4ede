//! The manual lists every rule of advice that the source has, and no other.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;
use std::path::Path;

/// The calls whose first string is a rule's id.
const GIVERS: [&str; 9] = [
    "Advice::note(",
    "Advice::warning(",
    "Advice::error(",
    "Finding::note(",
    "Finding::warning(",
    "Finding::error(",
    "notes.add(",
    "notes.add_always(",
    "rule:",
];

fn collect_rules(folder: &Path, found: &mut BTreeSet<String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect_rules(&path, found);
            continue;
        }
        let source: String = std::fs::read_to_string(&path).unwrap().split_whitespace().collect();
        let givers = if path.extension().is_some_and(|it| it == "rs") { &GIVERS[..8] } else { &GIVERS[8..] };
        for call in givers.iter().flat_map(|giver| source.split(giver).skip(1)) {
            let mut pieces = call.split('"');
            let is_argument = pieces.next().is_some_and(|before| !before.contains(['(', ')', ';', '|']));
            found.extend(pieces.next().filter(|_| is_argument).map(String::from));
        }
    }
}

#[test]
fn the_manual_lists_exactly_the_rules_in_the_source() {
    let (root, mut in_source) = (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeSet::new());
    for folder in ["src", "www/package"] {
        collect_rules(&root.join(folder), &mut in_source);
    }
    let rows = include_str!("../docs/advice.md").split("\n## Rules").nth(1).unwrap().lines();
    let listed: BTreeSet<_> =
        rows.filter_map(|row| Some(row.strip_prefix("| `")?.split('`').next()?.to_owned())).collect();
    assert!(in_source.len() > 50);
    assert_eq!(in_source.difference(&listed).collect::<Vec<_>>(), [""; 0], "missing from docs/advice.md");
    assert_eq!(listed.difference(&in_source).collect::<Vec<_>>(), [""; 0], "no longer in the source");
}
