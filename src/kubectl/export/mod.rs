//! A patch as a command or as code, in which whatever the user typed stays text.

mod go;

use super::selection;
use crate::report::{PatchType, Problem, Subresource};
use crate::schema::{self, Definition, Resource};
use crate::shell::{cmd_quote, powershell_quote, quote};
use crate::text::{excerpt, needs_escape};
use crate::value::{Value, text_of};
use std::fmt::Write;

/// Linux refuses a longer argument.
const MAX_ARGUMENT_BYTES: usize = 128 * 1024 - 1;
const MAX_CMD_LINE: usize = 8191;
const HERE_DOCUMENT: &str = "<<'EOF'";

#[derive(Clone, Copy)]
pub struct ExportRequest<'a> {
    pub document: &'a Value,
    pub patch: &'a Value,
    pub patch_type: PatchType,
    pub subresource: Option<Subresource>,
    pub definition: Option<&'a Definition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Bash,
    PowerShell,
    Cmd,
    Curl,
    ClientGo,
    ControllerRuntime,
}

impl Target {
    pub const ALL: [Self; 6] =
        [Self::Bash, Self::PowerShell, Self::Cmd, Self::Curl, Self::ClientGo, Self::ControllerRuntime];

    pub fn label(self) -> &'static str {
        match self {
            Self::Bash => "kubectl for bash",
            Self::PowerShell => "kubectl for PowerShell",
            Self::Cmd => "kubectl for cmd",
            Self::Curl => "curl",
            Self::ClientGo => "Go with client-go",
            Self::ControllerRuntime => "Go with controller-runtime",
        }
    }
}

pub fn export(request: ExportRequest, target: Target) -> Result<String, Problem> {
    let object = Address::of(&request)?;
    match target {
        Target::Bash => Ok(bash(&request, &object)),
        Target::PowerShell => Ok(powershell(&request, &object)),
        Target::Cmd => cmd(&request, &object),
        Target::Curl => Ok(curl(&request, &object)),
        Target::ClientGo => Ok(go::client_go(&request, &object)),
        Target::ControllerRuntime => Ok(go::controller_runtime(&request, &object)),
    }
}

/// Where the API server keeps the document.
struct Address<'a> {
    api_version: &'a str,
    kind: &'a str,
    name: &'a str,
    /// None for a cluster-wide object, and for one that leaves it to the client.
    namespace: Option<&'a str>,
    namespaced: bool,
    plural: Option<&'a str>,
    builtin: Option<&'static Resource>,
}

impl<'a> Address<'a> {
    fn of(request: &ExportRequest<'a>) -> Result<Self, Problem> {
        let (document, metadata) = (request.document, &request.document["metadata"]);
        let is_type_name = |text: &str| {
            text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
                && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-./".contains(letter))
        };
        let is_segment =
            |text: &str| !matches!(text, "." | "..") && !text.contains(['/', '%']) && !text.contains(char::is_control);
        let builtin = schema::resource_of(document);
        let names = request.definition.and_then(|definition| definition.names.as_ref());
        let names = names.filter(|names| document["kind"] == *names.kind && is_type_name(&names.plural));
        let namespace = Some(&metadata["namespace"]).filter(|namespace| !text_of(namespace).is_empty());
        let namespaced = builtin.map(|resource| resource.namespaced).or(names.map(|names| names.namespaced));
        let namespaced = namespaced.unwrap_or(namespace.is_some());
        let namespace = namespace.filter(|_| namespaced).map(|value| field(value, "metadata.namespace", is_segment));
        Ok(Self {
            api_version: field(&document["apiVersion"], "apiVersion", is_type_name)?,
            kind: field(&document["kind"], "kind", is_type_name)?,
            name: field(&metadata["name"], "metadata.name", is_segment)?,
            namespace: namespace.transpose()?,
            namespaced,
            plural: builtin.map(|resource| resource.plural).or(names.map(|names| names.plural.as_str())),
            builtin,
        })
    }

    /// The kind alone where kubectl would pick this very group and version for it.
    fn kind_word(&self) -> String {
        let word = self.kind.to_lowercase();
        if selection::builtin(&word).is_some_and(|resource| resource.api_version == self.api_version) {
            return word;
        }
        format!("{word}.{}.{}", schema::version_of(self.api_version), schema::group_of(self.api_version))
    }

    fn plural(&self) -> String {
        self.plural.map_or_else(|| schema::guess_plural(self.kind), String::from)
    }

    /// A comment line, if the resource's name had to be guessed.
    fn guess_comment(&self, start: &str) -> String {
        let comment = || format!("{start} \"{}\" is a guess. kubectl api-resources has the name.\n", self.plural());
        self.plural.is_none().then(comment).unwrap_or_default()
    }

    /// For clients that have no current namespace.
    fn namespace_or_default(&self) -> Option<&str> {
        self.namespace.or(self.namespaced.then_some("default"))
    }
}

fn field<'a>(value: &'a Value, name: &str, is_valid: fn(&str) -> bool) -> Result<&'a str, Problem> {
    match text_of(value) {
        "" => Err(Problem::new(format!("The document needs `{name}`, as a string, to say which object to patch."))),
        text if is_valid(text) => Ok(text),
        text => Err(Problem::new(format!("No object can have `{}` as its `{name}`.", excerpt(text)))),
    }
}

/// JSON on one line, with `awkward` characters, which only its strings may hold, as `\u` escapes.
///
/// kubectl reads a JSON Patch as YAML, so what YAML would alter is escaped too.
fn one_line(patch: &Value, awkward: &str) -> String {
    let mut line = String::new();
    for letter in patch.to_string().chars() {
        if needs_escape(letter) || awkward.contains(letter) {
            _ = write!(line, "\\u{:04x}", letter as u32);
        } else {
            line.push(letter);
        }
    }
    line
}

/// The command up to the patch. None if `quote` refuses a word.
fn kubectl(request: &ExportRequest, object: &Address, quote: fn(&str) -> Option<String>) -> Option<String> {
    let separator = if object.name.starts_with('-') { "/" } else { " " };
    let mut line = format!("kubectl patch {}{separator}{}", object.kind_word(), quote(object.name)?);
    if let Some(namespace) = object.namespace {
        line += &format!(" -n {}", quote(namespace)?);
    }
    if let Some(subresource) = request.subresource {
        line += &format!(" --subresource={}", subresource.name());
    }
    Some(format!("{line} --type={}", request.patch_type.name()))
}

fn bash(request: &ExportRequest, object: &Address) -> String {
    let command = kubectl(request, object, |word| Some(quote(word))).unwrap_or_default();
    match one_line(request.patch, "") {
        patch if patch.len() > MAX_ARGUMENT_BYTES => {
            format!("{command} --patch-file /dev/stdin {HERE_DOCUMENT}\n{patch}\nEOF")
        }
        patch => format!("{command} -p {}", quote(&patch)),
    }
}

fn powershell(request: &ExportRequest, object: &Address) -> String {
    let command = kubectl(request, object, |word| Some(powershell_quote(word))).unwrap_or_default();
    let patch = powershell_quote(&one_line(request.patch, ""));
    format!("# Needs PowerShell 7.3 or later. Earlier versions drop the double quotes.\n{command} -p {patch}")
}

fn cmd(request: &ExportRequest, object: &Address) -> Result<String, Problem> {
    let line = kubectl(request, object, cmd_quote).filter(|command| !command.contains("\\\""));
    let line = line.zip(cmd_quote(&one_line(request.patch, "&|<>^%!()")));
    let (command, patch) = line.ok_or_else(|| Problem::new("cmd cannot quote this object's name. Use PowerShell."))?;
    let line = format!("{command} -p {patch}");
    if line.encode_utf16().count() > MAX_CMD_LINE {
        return Err(Problem::new("The command is too long for cmd. Download the patch and use `--patch-file`."));
    }
    Ok(line)
}

fn curl(request: &ExportRequest, object: &Address) -> String {
    let root = if object.api_version.contains('/') { "apis" } else { "api" };
    let mut url = format!("http://127.0.0.1:8001/{root}/{}", object.api_version);
    let namespace = object.namespace_or_default().into_iter().flat_map(|namespace| ["namespaces", namespace]);
    let plural = object.plural();
    for segment in
        namespace.chain([&plural, object.name]).chain(request.subresource.map(|subresource| subresource.name()))
    {
        url += "/";
        url += &crate::text::percent_encoded(segment);
    }
    let body = match one_line(request.patch, "") {
        patch if patch.len() > MAX_ARGUMENT_BYTES => format!("--data-binary @- {HERE_DOCUMENT}\n{patch}\nEOF"),
        patch => format!("--data-raw {}", quote(&patch)),
    };
    let (guess, content_type) = (object.guess_comment("#"), request.patch_type.content_type());
    format!(
        "# Needs kubectl proxy running.\n{guess}curl -X PATCH {url} \\\n  -H 'Content-Type: {content_type}' \\\n  {body}"
    )
}

#[cfg(test)]
mod live_tests;
#[cfg(test)]
mod tests;
