//! Keeps Secrets' values out of all that kubedry prints of its own.
//!
//! A Secret is masked by its structure. Free text is searched for the values that are known. One that could be an
//! ordinary word or number, such as `admin` or `1`, counts only in a text about a Secret, and only where it is quoted or
//! assigned.

use super::arguments::Flags;
use super::files::Files;
use super::spelt_secrets;
use crate::api::PlayedCommand;
use crate::apiserver::Store;
use crate::kubectl::SentRequest;
use crate::patch::LAST_APPLIED;
use crate::report::{Advice, Fix};
use crate::scenario::{SecretValues, is_for_secrets, visit_secret_values};
use crate::schema::kinds::{SECRET, is_kind};
use crate::text::{self, excerpt};
use crate::value::{Value, go_json};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::{BTreeSet, HashSet};
use std::ops::Bound;

const HIDDEN: &str = "***";
/// A shorter value, or a word of lower-case letters below twice this length, may stand in a text by chance.
const LEAST_DISTINCT_BYTES: usize = 8;
/// No message cuts a text off later than this.
const MOST_QUOTED_CHARS: usize = 200;

/// What a text is about.
#[derive(Clone, Copy, PartialEq)]
pub enum About {
    Secret,
    Other,
}

impl About {
    pub fn of(text: &str) -> Self {
        if text.contains("secret") || text.contains("Secret") { Self::Secret } else { Self::Other }
    }
}

/// The default one hides nothing.
#[derive(Default)]
pub struct Mask {
    is_on: bool,
    /// Values that no text holds by chance.
    distinct: BTreeSet<String>,
    /// Every value, with its lines, its excerpt, and how it was spelt.
    all: BTreeSet<String>,
    /// A value that is also an object's name is not distinct.
    names: HashSet<String>,
}

impl Mask {
    /// For the values that a cluster has seen, and those that the files and the commands spell.
    pub fn of(
        flags: &Flags,
        values: &SecretValues,
        files: &Files,
        steps: &[PlayedCommand],
        store: Option<&Store>,
    ) -> Self {
        if flags.show_secrets {
            return Self::default();
        }
        let mut spelt: Vec<_> = files.texts().iter().flat_map(|text| spelt_secrets::in_documents(text)).collect();
        let about_secrets = steps.iter().filter(|step| About::of(&step.command) == About::Secret);
        spelt.extend(spelt_secrets::in_commands(about_secrets.map(|step| step.command.as_str())));

        let mut mask = Self { is_on: true, ..Self::default() };
        if let Some(store) = store {
            mask.names = store.keys().map(|key| store.identity(key).name.clone()).collect();
        }
        for value in values.iter() {
            for form in forms(&value.text) {
                if mask.is_distinct(&form) {
                    mask.distinct.insert(form.clone());
                }
                mask.all.extend([excerpt(&form), form]);
            }
            mask.all.extend(value.text.lines().map(|line| line.trim().to_string()));
        }
        for form in spelt.iter().flat_map(|value| forms(value)) {
            mask.all.extend([excerpt(&form), form]);
        }
        mask.all.remove("");
        mask
    }

    fn is_distinct(&self, value: &str) -> bool {
        let is_word = value.len() < 2 * LEAST_DISTINCT_BYTES && value.bytes().all(|byte| byte.is_ascii_lowercase());
        value.len() >= LEAST_DISTINCT_BYTES && !is_word && !self.names.contains(value)
    }

    pub fn text(&self, text: &mut String, about: About) {
        let values = if about == About::Secret { &self.all } else { &self.distinct };
        if values.is_empty() {
            return;
        }
        let mut masked = String::new();
        let mut done = 0;
        for (offset, _) in text.char_indices() {
            if offset < done {
                continue;
            }
            let (before, rest) = text.split_at(offset);
            let counts =
                |value: &str| self.is_distinct(value) || (opens_value(before) && closes_value(&rest[value.len()..]));
            if let Some(value) = longest_at_start(values, rest, &counts).or_else(|| cut_short(values, before, rest)) {
                masked.extend([&text[done..offset], HIDDEN]);
                done = offset + value.len();
            }
        }
        if done > 0 {
            *text = masked + &text[done..];
        }
    }

    /// kubectl's diff masks a Secret's data, but not the copy in an annotation.
    pub fn diff(&self, diff: &mut String) {
        let mask_line = |line: &str| {
            let mut line = line.to_string();
            let about = if line.contains(r#""kind":"Secret""#) { About::Secret } else { About::Other };
            self.text(&mut line, about);
            line
        };
        *diff = diff.split_inclusive('\n').map(mask_line).collect();
    }

    fn strings(&self, value: &mut Value, about: About) {
        match value {
            Value::String(text) => self.text(text, about),
            Value::Array(items) => items.iter_mut().for_each(|item| self.strings(item, about)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.strings(field, about)),
            _ => {}
        }
    }

    pub fn object(&self, object: &mut Value) {
        if self.is_on && is_kind(object, SECRET) {
            self.secret(object, &|_, _| HIDDEN);
        } else if !self.distinct.is_empty() {
            self.strings(object, About::Other);
        }
    }

    /// `stand_in` is given each value with its key.
    fn secret(&self, secret: &mut Value, stand_in: &dyn Fn(&str, &Value) -> &'static str) {
        visit_secret_values(secret, &mut |_, key, value| *value = stand_in(key, value).into());
        // Other tools keep copies in annotations of their own, and `--record` keeps the command.
        if let Some(Value::Object(annotations)) = secret.pointer_mut("/metadata/annotations") {
            for (key, annotation) in annotations {
                let is_masked = key == LAST_APPLIED && annotation.as_str().is_some_and(|copy| copy.contains(HIDDEN));
                if !is_masked {
                    self.strings(annotation, About::Secret);
                }
            }
        }
        self.strings(secret, About::Other);
    }

    /// Two versions of an object, so that their diff still shows which of a Secret's keys changed.
    pub fn versions(&self, before: &mut Value, after: &mut Value) {
        if !self.is_on || !is_kind(after, SECRET) {
            self.object(before);
            return self.object(after);
        }
        let old_data = before["data"].clone();
        let new_data = after["data"].clone();
        let differs = |other: &Value, key: &str, value: &Value| other.get(key).is_some_and(|other| other != value);
        self.secret(before, &|key, value| if differs(&new_data, key, value) { "*** (before)" } else { HIDDEN });
        self.secret(after, &|key, value| if differs(&old_data, key, value) { "*** (after)" } else { HIDDEN });
    }

    pub fn request(&self, request: &mut SentRequest) {
        let is_for_secrets = is_for_secrets(request);
        let Some(body) = &mut request.body else { return };
        if !self.is_on || !is_for_secrets || request.method == "DELETE" {
            return self.text(body, About::Other);
        }
        *body = match text::read_value(body).ok().and_then(|mut reading| reading.documents.pop()) {
            Some(mut document) if !document.is_string() => {
                self.secret(&mut document, &|_, _| HIDDEN);
                document.to_string()
            }
            _ => HIDDEN.into(),
        };
    }

    /// A fix with a mask in it would store the mask, so the message says what to edit in its place.
    pub fn advice(&self, advice: &mut Advice, about: About) {
        self.text(&mut advice.message, about);
        if advice.rule == "read-otherwise" && advice.message.contains(HIDDEN) {
            advice.message = "A Secret's value is not read as text. Put it in quotes.".into();
        }
        if let Some(mut fix) = advice.fix.take_if(|fix| self.is_on && self.holds_value(fix, about)) {
            self.text(&mut fix.label, about);
            advice.message += &format!(" {}: edit that by hand, since the fix would show a Secret's value.", fix.label);
        }
    }

    fn holds_value(&self, fix: &Fix, about: About) -> bool {
        let mut holds_value = false;
        for mut document in text::read_value(&fix.patch).map(|reading| reading.documents).unwrap_or_default() {
            if is_kind(&document, SECRET) || (about == About::Secret && document["kind"].is_null()) {
                visit_secret_values(&mut document, &mut |_, _, _| holds_value = true);
            }
        }
        let mut whole = format!("{} {} {}", fix.label, fix.patch, fix.command.as_deref().unwrap_or_default());
        let unmasked = whole.clone();
        self.text(&mut whole, About::Other);
        holds_value || whole != unmasked
    }
}

/// A value as it is, in base64, in a JSON string, and in a JSON string inside another.
fn forms(value: &str) -> [String; 5] {
    let escaped = |text: &str| {
        let quoted = go_json(&text.into());
        quoted[1..quoted.len() - 1].to_string()
    };
    let trimmed = value.trim();
    let in_json = Value::from(trimmed).to_string();
    let in_json = in_json[1..in_json.len() - 1].to_string();
    [trimmed.into(), BASE64_STANDARD.encode(value), in_json, escaped(trimmed), escaped(&escaped(trimmed))]
}

/// The longest of the values that `text` starts with, among those that count.
fn longest_at_start<'a>(values: &'a BTreeSet<String>, text: &str, counts: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let mut end = Bound::Included(text);
    loop {
        let nearest = values.range::<str, _>((Bound::Unbounded, end)).next_back()?;
        let shared = nearest.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
        end = if shared < nearest.len() {
            let boundary = (1..=shared).rfind(|length| text.is_char_boundary(*length))?;
            Bound::Included(&text[..boundary])
        } else if counts(nearest) {
            return Some(nearest);
        } else {
            Bound::Excluded(&text[..shared])
        };
    }
}

/// The start of a value, where a message quotes only so much of it.
fn cut_short<'a>(values: &BTreeSet<String>, before: &str, rest: &'a str) -> Option<&'a str> {
    if !opens_value(before) {
        return None;
    }
    let (length, end) = rest.char_indices().take(MOST_QUOTED_CHARS).find(|(_, letter)| ['…', '`'].contains(letter))?;
    if length == 0 || end != '…' {
        return None;
    }
    let start = &rest[..length];
    let nearest = values.range::<str, _>((Bound::Included(start), Bound::Unbounded)).next()?;
    nearest.starts_with(start).then_some(start)
}

/// Whether what follows is quoted, assigned, or a line of its own.
fn opens_value(before: &str) -> bool {
    before.strip_suffix(' ').unwrap_or(before).ends_with(['"', '\'', '`', '=', ':', '\n'])
        || before.ends_with("echo ")
        || before.ends_with("  ")
}

fn closes_value(after: &str) -> bool {
    after.is_empty() || after.starts_with(['"', '\'', '`', '\\', ',', '}', ']', ' ', '\n', '…'])
}
