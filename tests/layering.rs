//! Reads the paths that the source names, and holds the layering that docs/architecture.md states.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module imports only from the rows above it.
const ROWS: &[&[&str]] = &[
    &["value"],
    &["report"],
    &["text"],
    &["shell"],
    &["schema"],
    &["patch"],
    &["server"],
    &["apiserver"],
    &["controllers"],
    &["cluster"],
    &["explain"],
    &["kubectl"],
    &["scenario"],
    &["share", "api"],
    &["cli", "page"],
    &["ui", "wasm"],
];

type Module = Vec<String>;

/// The code of each module, without comments and tests.
fn sources(folder: &Path, module: &[String], found: &mut BTreeMap<Module, String>) {
    for path in std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let inner = if name == "mod" { module.to_vec() } else { [module, std::slice::from_ref(&name)].concat() };
        if name.ends_with("tests") || name == "recordings" {
            continue;
        } else if path.is_dir() {
            sources(&path, &inner, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap_or_default();
            let code = text.split("\nmod tests {").next().unwrap_or_default().lines();
            found.insert(inner, code.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"));
        }
    }
}

/// The paths of the use tree at the start of `text`, and what follows it.
fn tree(text: &str) -> (Vec<Module>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        loop {
            let (branch, after) = tree(rest);
            paths.extend(branch);
            let end = after.find([',', '}']).unwrap_or(after.len() - 1);
            rest = &after[end + 1..];
            if !after[end..].starts_with(',') {
                return (paths, rest);
            }
        }
    }
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Vec::new()], rest), tree);
    (tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect(), rest)
}

/// Every path in `code` that starts from the crate, a parent or a child, as it would be written from the crate.
fn named_paths(module: &[String], code: &str, modules: &BTreeMap<Module, String>) -> Vec<Module> {
    let starts_word = |at: &usize| !code[..*at].ends_with(|c: char| c.is_alphanumeric() || "_:.".contains(c));
    let starts = code.match_indices(char::is_lowercase).map(|(at, _)| at).filter(starts_word);
    let paths = starts.filter(|at| !code[..*at].ends_with("pub(in ")).flat_map(|at| tree(&code[at..]).0);
    let absolute = |path: Module| match path.iter().take_while(|name| *name == "super").count() {
        _ if path[0] == "crate" => Some(path[1..].to_vec()),
        0 => modules.contains_key(&[module, &path[..1]].concat()).then(|| [module, &path].concat()),
        up => Some([&module[..module.len().checked_sub(up)?], &path[up..]].concat()),
    };
    paths.filter(|path| path.len() > 1).filter_map(absolute).collect()
}

/// Which module uses which. What a folder's `mod.rs` only passes on counts for the file that defines it.
fn imports() -> BTreeSet<(Module, Module)> {
    let mut modules = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let (mut passed_on, mut used) = (BTreeMap::new(), Vec::new());
    for (module, code) in &modules {
        for statement in code.split(';') {
            let passes_on = statement.lines().any(|line| line.starts_with("pub") && line.contains(" use "));
            for path in named_paths(module, statement, &modules) {
                match passes_on && path.starts_with(module) {
                    true => drop(passed_on.insert([module, &path[path.len() - 1..]].concat(), path)),
                    false => used.push((module.clone(), path)),
                }
            }
        }
    }
    let home = |mut path: Module| loop {
        let depth = (0..=path.len()).rfind(|depth| modules.contains_key(&path[..*depth])).unwrap_or(0);
        match path.get(..=depth).and_then(|item| passed_on.get(item)) {
            Some(origin) => path = origin.clone(),
            None => return path[..depth].to_vec(),
        }
    };
    used.into_iter().map(|(from, path)| (from, home(path))).filter(|(_, to)| !to.is_empty()).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    const OUTSIDE: [&str; 3] = ["lib", "bin", "fuzz"];
    let row = |module: &Module| ROWS.iter().position(|row| row.contains(&module[0].as_str()));
    let across: Vec<_> = imports().into_iter().filter(|(from, to)| from[0] != to[0]).collect();
    assert!(across.len() > 500, "only {} imports were read", across.len());
    let is_allowed = |(from, to): &&(Module, Module)| {
        OUTSIDE.contains(&from[0].as_str()) || row(from).zip(row(to)).is_some_and(|(from, to)| to < from)
    };
    let wrong = across.iter().filter(|import| !is_allowed(import));
    let wrong: Vec<_> = wrong.map(|(from, to)| format!("{} uses {}", from.join("::"), to.join("::"))).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn kubectl_sees_no_store() {
    let mut modules = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/kubectl"), &[], &mut modules);
    assert!(modules.len() > 30, "only {} files were read", modules.len());
    modules.retain(|_, code| code.contains(".store()") || code.contains(".store."));
    assert!(modules.is_empty(), "{:?}", modules.keys());
}

/// Within a folder, each file and each subfolder is one member, and so is its `mod.rs`.
fn circles(imports: &BTreeSet<(Module, Module)>) -> BTreeSet<String> {
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (from, to) in imports.iter().filter(|(from, to)| from != to) {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let member =
            |module: &Module| format!("{}/{}", module[..shared].join("/"), module.get(shared).map_or("mod", |it| it));
        uses.entry(member(from)).or_default().insert(member(to));
    }
    let shortest_circle = |start: &String| {
        let (mut ways, mut seen) = (std::collections::VecDeque::from([vec![start.clone()]]), BTreeSet::new());
        while let Some(mut way) = ways.pop_front() {
            for next in uses.get(&way[way.len() - 1]).into_iter().flatten() {
                if next == start {
                    let first = (0..way.len()).min_by_key(|index| &way[*index]).unwrap_or(0);
                    way.rotate_left(first);
                    return Some(way.join(" > "));
                } else if seen.insert(next) {
                    ways.push_back([&way[..], std::slice::from_ref(next)].concat());
                }
            }
        }
        None
    };
    uses.keys().filter_map(shortest_circle).collect()
}

#[test]
fn no_folder_has_an_import_circle() {
    let circles = circles(&imports());
    assert!(circles.is_empty(), "\n{}", Vec::from_iter(circles).join("\n"));
}

#[test]
fn a_circle_is_found() {
    let module = |path: &str| path.split('/').map(String::from).collect::<Module>();
    let imports = [("a/b", "a/c/d"), ("a/c/e", "a"), ("a", "a/b"), ("a/f", "a/b")];
    let circles = circles(&imports.iter().map(|(from, to)| (module(from), module(to))).collect());
    assert_eq!(Vec::from_iter(circles), ["a/b > a/c > a/mod"]);
}
