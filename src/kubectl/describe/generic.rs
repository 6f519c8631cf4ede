//! The description of a kind that kubectl has no form for: every field, under a label made from its name.

use super::sheet::Sheet;
use crate::apiserver::display::sorted_entries;
use crate::value::edit::clear;
use crate::value::{Value, go_format};

const ACRONYMS: [&str; 5] = ["API", "URL", "UID", "OSB", "GUID"];

pub fn any_object(sheet: &mut Sheet, object: &Value) {
    sheet.metadata(object);
    let mut rest = object.clone();
    for field in ["managedFields", "name", "namespace", "labels", "annotations"] {
        clear(&mut rest, &format!("metadata.{field}"));
    }
    fields(sheet, &rest, "");
}

fn fields(sheet: &mut Sheet, map: &Value, indent: &str) {
    let deeper = format!("{indent}  ");
    for (name, value) in sorted_entries(map) {
        sheet.write(&format!("{indent}{}:", label(name)));
        let items = match value {
            Value::Array(items) => &items[..],
            Value::Object(_) => std::slice::from_ref(value),
            scalar => {
                sheet.line(&format!("\t{}", go_format(scalar)));
                continue;
            }
        };
        sheet.line("");
        for item in items {
            if item.is_object() {
                fields(sheet, item, &deeper);
            } else {
                sheet.line(&format!("{deeper}{}", go_format(item)));
            }
        }
    }
}

/// `apiVersion` becomes `API Version`. A name with other signs than letters and dashes stays as it is.
fn label(name: &str) -> String {
    if name.contains(|letter: char| !letter.is_alphabetic() && letter != '-') {
        return name.into();
    }
    let letters: Vec<char> = name.chars().collect();
    let mut words: Vec<String> = Vec::new();
    for run in letters.chunk_by(|a, b| a.is_lowercase() == b.is_lowercase() && a.is_uppercase() == b.is_uppercase()) {
        let mut word = String::from_iter(run);
        // The last of a run of capitals begins the next word.
        if let Some(previous) = words.last_mut()
            && previous.ends_with(char::is_uppercase)
            && word.starts_with(char::is_lowercase)
            && let Some(capital) = previous.pop()
        {
            word.insert(0, capital);
        }
        words.push(word);
    }
    words.iter().filter(|word| !word.is_empty()).map(|word| capitalized(word)).collect::<Vec<_>>().join(" ")
}

fn capitalized(word: &str) -> String {
    let upper = word.to_uppercase();
    if ACRONYMS.contains(&upper.as_str()) {
        return upper;
    }
    upper.chars().take(1).chain(word.chars().skip(1)).collect()
}
