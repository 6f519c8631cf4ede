//! What `get`, `describe` and `events` print of a real cluster's objects.

use super::{cluster_of, without_workloads};
use crate::recordings::compare::Agreement;
use crate::value::{Value, items_of, text_of};
use regex_lite::Regex;

pub fn check(case: &Value) -> Agreement {
    let mut cluster = cluster_of(items_of(&case["objects"]).iter().map(Value::to_string), without_workloads());
    let mut differences = Vec::new();
    for step in items_of(&case["steps"]) {
        let command = text_of(&step["command"]);
        let got = match cluster.run(command) {
            Ok(output) => output.stdout,
            Err(failure) => failure.error.message.lines().next().unwrap_or_default().into(),
        };
        let got = without_ages(&got);
        let want = without_ages(step["error"].as_str().unwrap_or(text_of(&step["stdout"])));
        if got != want {
            let first = got.split('\n').zip(want.split('\n')).find(|(got, want)| got != want);
            differences.push(format!("`{command}`: got and want {:#?}", first.unwrap_or((&got, &want))));
        }
    }
    if differences.is_empty() { Ok(()) } else { Err(differences.join("\n")) }
}

/// Time went on during the recording. The width of an age shifts the columns, so a text with one loses its padding.
fn without_ages(text: &str) -> String {
    let age = Regex::new(r"(?m)(^|[ (])((\d+[dhm])?\d+s|\d+[dh](\d+[hm])?|\d{1,2}m|<invalid>)($|[ )])").unwrap();
    if !age.is_match(text) {
        return text.into();
    }
    Regex::new(" +").unwrap().replace_all(&age.replace_all(text, "${1}AGE${5}"), " ").into()
}
