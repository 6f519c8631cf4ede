//! Whether the output that a page shows is what a command prints, but for what differs from one cluster to the next.

use regex_lite::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

const GAP: &str = "…";
/// Stands for whatever may differ.
const FREE: &str = "\u{fffc}";

static VARYING: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let uid = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    let version = r#"resourceVersion"?: ?"\d+""#;
    let time = r"\d{4}-\d\d-\d\dT[\d:.]+Z|\w{3}, \d\d \w{3} \d{4} [\d:]{8} [+-]\d{4}";
    let address = r"\b\d{1,3}(\.\d{1,3}){3}\b";
    let node_port = r#":3\d{4}/|nodePort"?: ?3\d{4}"#;
    // Kubernetes makes both from alphabets without vowels.
    let template_hash = r"\b[4-9bcdf]{8,10}\b";
    let name_suffix = r"-[bcdfghj-np-tv-xz24-9]{5}\b";
    Regex::new(&[uid, version, time, address, node_port, template_hash, name_suffix].join("|")).ok()
});
static AGE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"^\(?(\d+[smhdy]){1,2}\)?$").ok());

#[derive(Debug)]
pub struct ShownLine {
    pub line: usize,
    pub text: String,
}

/// Blank lines and an author's comments are not compared.
pub fn counts(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with("# ")
}

/// The page's line at which it stops showing what is printed.
pub fn first_difference(shown: &[ShownLine], printed: &str) -> Option<usize> {
    let has_ages = has_ages(printed);
    let printed: Vec<_> = printed.lines().filter(|line| counts(line)).map(|line| Line::of(line, has_ages)).collect();
    // How many printed lines the shown ones so far can stand for.
    let mut covered = BTreeSet::from([0]);
    for ShownLine { line, text } in shown {
        let wanted = Line::of(text, has_ages);
        covered = if wanted.exact == GAP {
            (covered.first().copied().unwrap_or(0)..=printed.len()).collect()
        } else {
            let goes_on = |count: &usize| printed.get(*count).is_some_and(|next| wanted.stands_for(next));
            covered.into_iter().filter(goes_on).map(|count| count + 1).collect()
        };
        if covered.is_empty() {
            return Some(*line);
        }
    }
    if covered.contains(&printed.len()) { None } else { shown.last().map(|last| last.line) }
}

/// Elsewhere `100m` is a quantity, and `30s` a setting.
fn has_ages(printed: &str) -> bool {
    let is_heading = |word: &str| ["AGE", "Age", "SEEN", "DURATION"].contains(&word);
    let ends_in_age = |line: &str| line.split_whitespace().next_back().is_some_and(is_age);
    printed.split_whitespace().any(is_heading) || (printed.contains("   ") && printed.lines().all(ends_in_age))
}

fn is_age(word: &str) -> bool {
    AGE.as_ref().is_some_and(|age| age.is_match(word))
}

/// With single spaces between its words.
struct Line {
    exact: String,
    /// Without what may differ.
    loose: String,
}

impl Line {
    fn of(text: &str, has_ages: bool) -> Self {
        let text = text.replace("...", GAP);
        let mut words: Vec<_> = text.split_whitespace().collect();
        let exact = words.join(" ");
        let is_field = words.first().is_some_and(|first| first.ends_with(':'));
        if has_ages && !is_field {
            for word in words.iter_mut().filter(|word| is_age(word)) {
                *word = FREE;
            }
        }
        let mut loose = words.join(" ");
        if let Some(varying) = VARYING.as_ref() {
            loose = varying.replace_all(&loose, FREE).into_owned();
        }
        Self { exact, loose }
    }

    fn stands_for(&self, printed: &Self) -> bool {
        fits(&self.exact, &printed.exact) || fits(&self.loose, &printed.loose)
    }
}

/// Each `…` in `pattern` stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, after)) = pattern.split_once(GAP) else { return pattern == text };
    let Some(mut rest) = text.strip_prefix(start.trim_end()) else { return false };
    let (middle, end) = after.rsplit_once(GAP).unwrap_or(("", after));
    for piece in middle.split(GAP) {
        let Some((_, further)) = rest.split_once(piece.trim()) else { return false };
        rest = further;
    }
    rest.ends_with(end.trim_start())
}
