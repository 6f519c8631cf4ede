//! What must hold of the readers for any input. `tests/fuzz` drives this with cargo-fuzz, and the test below with a seed.

#![allow(clippy::unwrap_used, reason = "a panic is how a fuzz target reports")]

use crate::report::Format;
use crate::share::{self, Params};
use crate::value::Path;
use crate::{kubectl, shell, text};

/// A text is refused at a place inside it, or is read to something that both writers keep.
pub fn text(input: &str) {
    let lines = input.split(['\n', '\r']).count();
    for read in [text::read, text::read_outputs, text::read_value, text::read_patch] {
        let reading = match read(input) {
            Ok(reading) => reading,
            Err(problem) => {
                assert!((1..=lines).contains(&problem.line.unwrap()), "{problem}");
                continue;
            }
        };
        assert!(reading.notes.iter().all(|note| (1..=lines).contains(&note.line.unwrap())));
        for document in &reading.documents {
            for format in [Format::Yaml, Format::Json] {
                let again = text::read_value(&text::write(document, format)).unwrap().documents;
                assert!(matches!(&*again, [only] if crate::value::equal(only, document)), "{document}");
            }
        }
    }
    text::line_of(input, 0, &Path::of(&["spec"]).index(0));
}

/// Any line is read or refused, and any word survives quoting.
pub fn command(input: &str) {
    kubectl::read_patch_command(input);
    for shell in [shell::Shell::Bash, shell::Shell::PowerShell, shell::Shell::Cmd] {
        _ = shell.read(input);
    }
    let script = shell::Shell::Bash.read(&format!("kubectl {}", shell::quote(input))).unwrap();
    assert_eq!(script.commands[0].texts(), ["kubectl", input]);
    let mut cluster = crate::cluster::load("", crate::cluster::Options::default()).unwrap().cluster;
    kubectl::run(&mut cluster, input, kubectl::Input::default());
}

/// Any fragment is read or refused, and any text can be shared, with or without its secrets.
pub fn link(input: &str) {
    _ = share::read(input);
    let params = Params(vec![("document".into(), input.into())]);
    assert_eq!(share::read(&share::write(&params)).unwrap(), params);
    assert_eq!(
        share::redact(&params, &Default::default()) == params,
        share::find_secrets(&params, &Default::default()).is_empty()
    );
    share::without_managed_fields(&params);
}

#[test]
fn spliced_texts_break_no_reader() {
    let files =
        [include_str!("../tests/recordings/reading/yaml-rules.jsonl"), include_str!("../tests/links/format-1.jsonl")];
    let cases =
        files.into_iter().flat_map(str::lines).map(|line| serde_json::from_str::<crate::value::Value>(line).unwrap());
    let mut seeds: Vec<String> =
        cases.map(|case| case["text"].as_str().or(case["fragment"].as_str()).unwrap().into()).collect();
    let own =
        include_str!("../tests/fuzz/seeds.jsonl").lines().map(|line| serde_json::from_str::<String>(line).unwrap());
    seeds.extend(own);
    let mut random = fastrand::Rng::with_seed(6);
    let mut piece = || {
        let letters: Vec<_> = seeds[random.usize(..seeds.len())].chars().collect();
        let start = if random.bool() { 0 } else { random.usize(..=letters.len()) };
        letters[start..random.usize(start..=letters.len())].iter().collect::<String>()
    };
    let spliced: Vec<_> = (0..1500).map(|_| piece() + &piece()).collect();
    for input in seeds.iter().chain(&spliced) {
        [text, command, link].into_iter().for_each(|check| check(input));
    }
}
