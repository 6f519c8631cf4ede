//! `curl`, as far as people use it to talk to an API server.

use super::client::{Client, RawBody};
use super::reply::ErrorKind;
use super::stop::{Done, Stop};
use crate::apiserver::HttpRequest;
use crate::report::{Advice, Caveat, Problem};
use crate::text::excerpt;

const FORM: &str = "application/x-www-form-urlencoded";
const JSON: &str = "application/json";

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Method,
    Url,
    Header,
    /// A file's line breaks are dropped.
    Data,
    BinaryData,
    /// `@` names no file.
    RawData,
    Json,
    Fail,
    FailWithBody,
    /// It changes what is printed or where, and is not followed.
    Output,
    /// It is about the connection, the login or the progress meter.
    Nothing,
}

struct CurlOption {
    long: &'static str,
    short: Option<char>,
    has_value: bool,
    meaning: Meaning,
}

const fn valued(long: &'static str, short: Option<char>, meaning: Meaning) -> CurlOption {
    CurlOption { long, short, has_value: true, meaning }
}

const fn switch(long: &'static str, short: Option<char>, meaning: Meaning) -> CurlOption {
    CurlOption { long, short, has_value: false, meaning }
}

const OPTIONS: &[CurlOption] = &[
    valued("request", Some('X'), Meaning::Method),
    valued("url", None, Meaning::Url),
    valued("header", Some('H'), Meaning::Header),
    valued("data", Some('d'), Meaning::Data),
    valued("data-ascii", None, Meaning::Data),
    valued("data-binary", None, Meaning::BinaryData),
    valued("data-raw", None, Meaning::RawData),
    valued("json", None, Meaning::Json),
    switch("fail", Some('f'), Meaning::Fail),
    switch("fail-with-body", None, Meaning::FailWithBody),
    switch("include", Some('i'), Meaning::Output),
    switch("verbose", Some('v'), Meaning::Output),
    valued("output", Some('o'), Meaning::Output),
    valued("write-out", Some('w'), Meaning::Output),
    switch("silent", Some('s'), Meaning::Nothing),
    switch("show-error", Some('S'), Meaning::Nothing),
    switch("no-progress-meter", None, Meaning::Nothing),
    switch("insecure", Some('k'), Meaning::Nothing),
    switch("location", Some('L'), Meaning::Nothing),
    switch("globoff", Some('g'), Meaning::Nothing),
    switch("compressed", None, Meaning::Nothing),
    valued("cacert", None, Meaning::Nothing),
    valued("cert", Some('E'), Meaning::Nothing),
    valued("key", None, Meaning::Nothing),
    valued("user", Some('u'), Meaning::Nothing),
    valued("oauth2-bearer", None, Meaning::Nothing),
    valued("noproxy", None, Meaning::Nothing),
    valued("retry", None, Meaning::Nothing),
    valued("max-time", Some('m'), Meaning::Nothing),
    valued("connect-timeout", None, Meaning::Nothing),
];

/// What a command line asks of curl.
#[derive(Default)]
struct Call<'a> {
    method: Option<&'a str>,
    urls: Vec<&'a str>,
    content_type: Option<&'a str>,
    data: Vec<(Meaning, &'a str)>,
    /// `--fail` or `--fail-with-body`
    on_failure: Option<Meaning>,
    /// The options that would change what is printed.
    unfollowed: Vec<String>,
}

impl<'a> Call<'a> {
    fn read(words: &'a [String]) -> Done<Self> {
        let mut call = Self::default();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            if let Some(name) = word.strip_prefix("--") {
                let option = OPTIONS.iter().find(|option| option.long == name).ok_or_else(|| unknown_option(word))?;
                let value = if option.has_value { words.next().ok_or_else(|| no_value(word))? } else { "" };
                call.set(option, value);
            } else if word.starts_with('-') {
                call.read_letters(word, &mut words)?;
            } else {
                call.urls.push(word);
            }
        }
        Ok(call)
    }

    /// `-sX DELETE` and `-sXDELETE`.
    fn read_letters(&mut self, word: &'a str, words: &mut dyn Iterator<Item = &'a str>) -> Done {
        let mut letters = word.strip_prefix('-').unwrap_or(word).chars();
        while let Some(letter) = letters.next() {
            let option = OPTIONS.iter().find(|option| option.short == Some(letter));
            let option = option.ok_or_else(|| unknown_option(&format!("-{letter}")))?;
            if option.has_value {
                let value = match letters.as_str() {
                    "" => words.next().ok_or_else(|| no_value(word))?,
                    attached => attached,
                };
                self.set(option, value);
                break;
            }
            self.set(option, "");
        }
        Ok(())
    }

    fn set(&mut self, option: &CurlOption, value: &'a str) {
        match option.meaning {
            Meaning::Method => self.method = Some(value),
            Meaning::Url => self.urls.push(value),
            Meaning::Header => self.set_header(value),
            Meaning::Data | Meaning::BinaryData | Meaning::RawData | Meaning::Json => {
                self.data.push((option.meaning, value));
            }
            Meaning::Fail | Meaning::FailWithBody => self.on_failure = Some(option.meaning),
            Meaning::Output => self.unfollowed.push(format!("--{}", option.long)),
            Meaning::Nothing => {}
        }
    }

    fn set_header(&mut self, header: &'a str) {
        let Some((name, value)) = header.split_once(':') else { return };
        let value = value.trim();
        if name.eq_ignore_ascii_case("content-type") {
            self.content_type = Some(value);
        } else if name.eq_ignore_ascii_case("accept") && (value.contains("yaml") || value.contains("as=")) {
            self.unfollowed.push(excerpt(header));
        }
    }

    fn method(&self) -> &str {
        self.method.unwrap_or(if self.data.is_empty() { "GET" } else { "POST" })
    }

    fn content_type(&self) -> Option<&str> {
        let implied = self.data.first().map(|(meaning, _)| if *meaning == Meaning::Json { JSON } else { FORM });
        self.content_type.or(implied)
    }

    fn body(&self, client: &mut Client, path: &str) -> Done<String> {
        let mut parts = Vec::new();
        for (meaning, value) in &self.data {
            parts.push(match file_of(*meaning, value) {
                None => value.to_string(),
                Some(file) if *meaning == Meaning::Data => client.raw_body(file, path)?.replace(['\r', '\n'], ""),
                Some(file) => client.raw_body(file, path)?,
            });
        }
        Ok(parts.join("&"))
    }
}

fn file_of(meaning: Meaning, value: &str) -> Option<&str> {
    if meaning == Meaning::RawData { None } else { value.strip_prefix('@') }
}

fn unknown_option(option: &str) -> Stop {
    Stop::not_modelled(&format!("`curl {}`", excerpt(option)))
}

fn no_value(option: &str) -> Stop {
    Problem::new(format!("curl: option {}: requires parameter", excerpt(option))).into()
}

pub fn only_reads(words: &[String]) -> bool {
    Call::read(words).is_ok_and(|call| call.method() == "GET")
}

pub fn files_named(words: &[String]) -> Vec<String> {
    let Ok(call) = Call::read(words) else { return Vec::new() };
    call.data.iter().filter_map(|(meaning, value)| file_of(*meaning, value)).map(String::from).collect()
}

pub fn run(client: &mut Client) -> Done {
    let call = Call::read(client.words)?;
    let path = match call.urls[..] {
        [] => return Err(Problem::new("curl: (2) no URL specified").into()),
        [url] => client.api_path(url)?,
        _ => return Err(Stop::not_modelled("`curl` with several URLs")),
    };
    if !matches!(call.method(), "GET" | "POST" | "PUT" | "PATCH" | "DELETE") {
        return Err(unknown_option(&format!("-X {}", call.method())));
    }
    for option in &call.unfollowed {
        let assumed = format!("`{option}` is passed over, and only the answer's body is printed, as JSON.");
        client.reply.add_caveat(Caveat::Assumed(assumed));
    }
    let http = HttpRequest {
        method: call.method().into(),
        path: path.into(),
        content_type: call.content_type().map(String::from),
        body: call.body(client, path)?,
    };
    // The server indents its answer for curl, unless it is asked not to.
    let body = if path.contains("pretty=false") { RawBody::Compact } else { RawBody::Indented };
    let status = match client.send_raw(http)? {
        Ok(answer) => {
            client.print_raw(&answer, body);
            return Ok(());
        }
        Err(status) => status,
    };
    if status.code == 415 && call.content_type() == Some(FORM) {
        let wanted = if call.method() == "PATCH" { "application/merge-patch+json" } else { JSON };
        let message = format!("`curl -d` sends its body as a form. Add `-H 'Content-Type: {wanted}'`.");
        client.reply.advise(Advice::error("curl-content-type", message));
    }
    if call.on_failure != Some(Meaning::Fail) {
        client.print_raw(&status.to_value(), body);
    }
    if call.on_failure.is_some() {
        let message = format!("curl: (22) The requested URL returned error: {}", status.code);
        return Err(Stop::new(ErrorKind::Refused, Problem { message, ..status.problem() }));
    }
    let message =
        format!("The server refused this with {}, yet curl exits with 0. With `-f` it would fail.", status.code);
    client.reply.advise(Advice::warning("curl-refused", message));
    Ok(())
}
