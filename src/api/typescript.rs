//! Writes the package's TypeScript types from the facade's own, and fails if the committed file was not fresh.

use super::*;
use crate::schema::Release;
use crate::{Advice, ChangeKind, Failure, Fix, Format, MissingOwners, Mode, PatchType, Problem, Severity, Subresource};
use ts_rs::{Config, TS};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/package/types.d.ts");
const HEAD: &str = "// Written from the Rust types by `cargo test --lib typescript`. Do not edit it.\n";

fn plain<T: TS>() -> String {
    declaration::<T>(&T::inline(&Config::new()))
}

/// For what a function returns. The binding adds `ok` to it.
fn with_ok<T: TS>(ok: bool) -> String {
    declaration::<T>(&T::inline(&Config::new()).replacen('{', &format!("{{\nok: {ok},"), 1))
}

/// With one field to a line.
fn declaration<T: TS>(body: &str) -> String {
    let mut text = format!("{}export type {} = ", T::docs().unwrap_or_default(), T::name(&Config::new()));
    let Some(fields) = body.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return text + body + ";\n";
    };
    text += "{\n";
    for line in fields.lines().filter(|line| !line.trim().is_empty()) {
        text += &format!("  {}\n", line.trim_end());
    }
    text + "};\n"
}

#[test]
fn the_committed_types_are_fresh() {
    let releases: Vec<_> = Release::VERSIONS.iter().map(|version| format!("{version:?}")).collect();
    let declarations = [
        format!("/**\n * A release of Kubernetes.\n */\nexport type Release = {};\n", releases.join(" | ")),
        plain::<PatchType>(),
        plain::<Subresource>(),
        plain::<Mode>(),
        plain::<Format>(),
        plain::<Problem>(),
        plain::<Fix>(),
        plain::<Severity>(),
        plain::<Advice>(),
        with_ok::<Failure>(false),
        with_ok::<Parsed>(true),
        plain::<PatchRequest>(),
        plain::<ChangeKind>(),
        plain::<Change>(),
        with_ok::<Patched>(true),
        plain::<OwnersRequest>(),
        plain::<FieldManager>(),
        plain::<FieldOwnership>(),
        with_ok::<FieldOwners>(true),
        plain::<CreateRequest>(),
        with_ok::<Created>(true),
        plain::<MissingOwners>(),
        plain::<ClusterOptions>(),
        plain::<CommandInput>(),
        plain::<Verdict>(),
        plain::<SentRequest>(),
        plain::<ObjectChange>(),
        plain::<ObjectDiff>(),
        plain::<PlayedCommand>(),
        plain::<Summary>(),
        plain::<Playback>(),
        plain::<ClusterStep>(),
        plain::<StuckLink>(),
        plain::<WayOut>(),
        plain::<Stuck>(),
    ];
    let fresh = format!("{HEAD}\n{}", declarations.join("\n"));
    let committed = std::fs::read_to_string(FILE).unwrap_or_default();
    if !committed.lines().eq(fresh.lines()) {
        std::fs::write(FILE, fresh).unwrap();
        panic!("www/package/types.d.ts was out of date, and has been written anew. Commit it.");
    }
}
