//! Secrets in text of any sort, found without parsing it.

use super::edits::Edits;
use super::redactor::{Redactor, Within};
use super::signs::{is_credential_name, is_token_letter, token_kind};

const MAX_NAME_BYTES: usize = 100;

impl Redactor {
    /// `unread` is what a text is part of, if its values could not all be walked.
    pub(super) fn lines(&mut self, text: &str, unread: Option<Within>) -> Option<String> {
        const SEARCHES: [fn(&mut Redactor, &mut Edits); 4] =
            [Redactor::private_keys, Redactor::url_passwords, Redactor::assignments, Redactor::tokens];
        let mut latest = unread.and_then(|within| self.unread_data(text, within));
        for search in SEARCHES {
            let mut edits = Edits::of(latest.as_deref().unwrap_or(text));
            search(self, &mut edits);
            latest = edits.finish().or(latest);
        }
        latest
    }

    fn private_keys(&mut self, edits: &mut Edits) {
        const MARK: &str = "PRIVATE KEY-----";
        let text = edits.original;
        for (at, _) in text.match_indices(MARK) {
            let (before, rest) = text.split_at(at);
            if before.rsplit('-').next().is_some_and(|title| title.starts_with("BEGIN ")) {
                let body = rest.split("-----").nth(1).unwrap_or_default();
                let start = at + MARK.len() + body.len() - body.trim_start().len();
                edits.replace(start..start + body.trim().len(), self.stand_in(body.trim(), "a private key".into()));
            }
        }
    }

    /// `scheme://user:password@host`
    fn url_passwords(&mut self, edits: &mut Edits) {
        let text = edits.original;
        for (at, sign) in text.match_indices("://") {
            let start = at + sign.len();
            let authority = text.get(start..).and_then(|rest| rest.split(['/', ' ', '"', '\n']).next());
            let login = authority.and_then(|authority| authority.rsplit_once('@')?.0.split_once(':'));
            if let Some((user, password)) = login.filter(|(_, password)| !super::signs::is_harmless(password)) {
                let start = start + user.len() + 1;
                edits.replace(start..start + password.len(), self.stand_in(password, "a password in a URL".into()));
            }
        }
    }

    /// `password: x`, `"token":"x"`, `API_KEY=x`
    fn assignments(&mut self, edits: &mut Edits) {
        let text = edits.original;
        let mut searched = 0;
        for (at, sign) in text.match_indices([':', '=']) {
            let Some((before, rest)) = text.get(searched..at).zip(text.get(at + 1..)) else { continue };
            searched = at + 1;
            let before = before.trim_end_matches([' ', '"', '\'', '\\']);
            let name = before.rsplit(|letter| !is_token_letter(letter)).next().unwrap_or_default();
            let is_separator = sign == "=" || rest.starts_with([' ', '"', '\'', '\\']);
            if is_separator && name.len() <= MAX_NAME_BYTES && is_credential_name(name) {
                let (skipped, value) = assigned_value(rest, sign);
                searched += skipped + value.len();
                edits.replace(at + 1 + skipped..searched, self.named(name, value));
            }
        }
    }

    fn tokens(&mut self, edits: &mut Edits) {
        let text = edits.original;
        let mut start = 0;
        for piece in text.split_inclusive(|letter| !is_token_letter(letter)) {
            let word = piece.trim_end_matches(|letter| !is_token_letter(letter));
            // A token may be the user's name in a URL.
            let slashes = if piece.ends_with('@') { word.len() - word.trim_start_matches('/').len() } else { 0 };
            let word = word.get(slashes..).unwrap_or_default();
            if let Some(what) = token_kind(word) {
                edits.replace(start + slashes..start + slashes + word.len(), self.stand_in(word, what.into()));
            }
            start += piece.len();
        }
    }
}

/// The value after `:` or `=`, and how many bytes come before it. A collection or block is no value.
fn assigned_value<'a>(rest: &'a str, sign: &str) -> (usize, &'a str) {
    let spaced = rest.trim_start_matches(' ');
    let quote = ["\\\"", "\"", "'"].into_iter().find(|quote| spaced.starts_with(quote));
    let inside = spaced.get(quote.map_or(0, str::len)..).unwrap_or_default();
    let mut previous = ' ';
    let length = inside.char_indices().find(|(at, letter)| {
        let before = std::mem::replace(&mut previous, *letter);
        *letter == '\n'
            || match quote {
                Some(quote) => inside.get(*at..).is_some_and(|rest| rest.starts_with(quote)) && before != '\\',
                None if sign == "=" => " &;\"'\\\r".contains(*letter),
                None => {
                    "}\"'\\\r".contains(*letter) || before == ',' && *letter == ' ' || before == ' ' && *letter == '#'
                }
            }
    });
    let value = inside.get(..length.map_or(inside.len(), |(at, _)| at)).unwrap_or_default();
    let is_structure = quote.is_none() && value.starts_with(['{', '[', '|', '>', '&', '*']);
    let value = if quote.is_none() { value.trim_end_matches([' ', ',']) } else { value };
    (rest.len() - inside.len(), if is_structure { "" } else { value })
}
