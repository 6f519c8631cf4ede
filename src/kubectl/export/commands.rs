//! A patch as a command line.

use super::request::{Address, ExportRequest, one_line};
use super::variables::{
    bash_word, bash_word_with, cmd_word, has_variables, powershell_word, powershell_word_with, with_cmd_variables,
};
use crate::apiserver::{Identity, Request, Verb};
use crate::report::{Format, PatchType, Problem};
use crate::shell::{cmd_quote, powershell_quote, quote};
use crate::text::{self, percent_encoded};

/// Linux refuses a longer argument.
const MAX_ARGUMENT_BYTES: usize = 128 * 1024 - 1;
const MAX_CMD_LINE: usize = 8191;
const HERE_DOCUMENT: &str = "<<'EOF'";

/// How a shell is given a word. None if it cannot be.
struct Quoting {
    text: fn(&str) -> Option<String>,
    with_variables: fn(&str) -> Option<String>,
}

const BASH: Quoting = Quoting { text: |word| Some(quote(word)), with_variables: |word| Some(bash_word(word)) };
const POWERSHELL: Quoting =
    Quoting { text: |word| Some(powershell_quote(word)), with_variables: |word| Some(powershell_word(word)) };
const CMD: Quoting = Quoting { text: cmd_quote, with_variables: cmd_word };

impl Quoting {
    /// What a document holds is text, whatever it looks like.
    fn word(&self, word: &str, is_from_command: bool) -> Option<String> {
        if is_from_command { (self.with_variables)(word) } else { (self.text)(word) }
    }

    fn name(&self, request: &ExportRequest, object: &Address) -> Option<String> {
        self.word(object.name, request.typed_name.is_some())
    }

    /// With a space before it. Empty for none.
    fn namespace_flag(&self, request: &ExportRequest, object: &Address) -> Option<String> {
        let Some(namespace) = object.namespace else { return Some(String::new()) };
        Some(format!(" -n {}", self.word(namespace, request.scope.get("namespace").is_some())?))
    }
}

/// The command up to the patch.
fn kubectl(request: &ExportRequest, object: &Address, quoting: &Quoting) -> Option<String> {
    let is_apply = request.patch_type == PatchType::Apply;
    let mut line = if is_apply && request.is_client_side {
        "kubectl apply".into()
    } else if is_apply {
        "kubectl apply --server-side".into()
    } else if request.scope.get("local").is_some() {
        "kubectl patch --local -o yaml".into()
    } else {
        format!("kubectl patch {}{}{}", object.kind_word(), object.separator(), quoting.name(request, object)?)
    };
    line += &quoting.namespace_flag(request, object)?;
    for (name, value) in request.scope.flags().filter(|(name, _)| !matches!(*name, "namespace" | "local")) {
        line += &format!(" --{name}={}", quoting.word(value, true)?);
    }
    if let Some(subresource) = request.subresource {
        line += &format!(" --subresource={}", subresource.name());
    }
    if let Some(manager) = request.field_manager {
        line += &format!(" --field-manager={}", quoting.word(manager, true)?);
    }
    if request.force {
        line += " --force-conflicts";
    }
    Some(if is_apply { line + " -f -" } else { format!("{line} --type={}", request.patch_type.name()) })
}

pub fn bash(request: &ExportRequest, object: &Address) -> Result<String, Problem> {
    let command = kubectl(request, object, &BASH).unwrap_or_default();
    let patch = one_line(request.patch, "");
    let word = bash_word_with(&patch, &|typed| request.is_patch_variable(typed));
    let is_apply = request.patch_type == PatchType::Apply;
    // No line of a map, written as YAML, is a bare word such as the one that ends the here-document.
    if is_apply && request.patch.is_object() && word == quote(&patch) {
        return Ok(format!("{command} {HERE_DOCUMENT}\n{}EOF", text::write_within_limit(request.patch, Format::Yaml)?));
    }
    Ok(if is_apply {
        format!("{command} {}", as_input(&patch, &word))
    } else if patch.len() > MAX_ARGUMENT_BYTES {
        format!("{command} --patch-file /dev/stdin {}", as_input(&patch, &word))
    } else {
        format!("{command} -p {word}")
    })
}

/// The redirection that feeds a command `line`. `word` is that line with its variables.
fn as_input(line: &str, word: &str) -> String {
    if word == quote(line) { format!("{HERE_DOCUMENT}\n{line}\nEOF") } else { format!("<<< {word}") }
}

pub fn powershell(request: &ExportRequest, object: &Address) -> String {
    let command = kubectl(request, object, &POWERSHELL).unwrap_or_default();
    let patch = powershell_word_with(&one_line(request.patch, ""), &|typed| request.is_patch_variable(typed));
    match request.patch_type {
        PatchType::Apply => {
            format!("# Needs PowerShell 7 or later. Earlier versions pipe only ASCII.\necho {patch} | {command}")
        }
        _ => format!("# Needs PowerShell 7.3 or later. Earlier versions drop the double quotes.\n{command} -p {patch}"),
    }
}

pub fn cmd(request: &ExportRequest, object: &Address) -> Result<String, Problem> {
    if request.patch_type == PatchType::Apply {
        return Err(Problem::new("cmd cannot hand kubectl a manifest without a file. Use PowerShell."));
    }
    let unquotable = || Problem::new("cmd cannot quote a name in this command. Use PowerShell.");
    let command = kubectl(request, object, &CMD).ok_or_else(unquotable)?;
    if command.contains("\\\"") {
        return Err(unquotable());
    }
    let patch = cmd_quote(&one_line(request.patch, "&|<>^%!()")).ok_or_else(unquotable)?;
    let line = format!("{command} -p {}", with_cmd_variables(&patch, &|typed| request.is_patch_variable(typed)));
    if line.encode_utf16().count() > MAX_CMD_LINE {
        return Err(Problem::new("The command is too long for cmd. Save the patch, and use `--patch-file`."));
    }
    Ok(line)
}

pub fn get_with_owners(request: &ExportRequest, object: &Address) -> String {
    let namespace = BASH.namespace_flag(request, object).unwrap_or_default();
    let kind = object.kind_word();
    let name = BASH.name(request, object).unwrap_or_default();
    let flags = request.connection_flags();
    format!("kubectl get {kind}{}{name}{namespace}{flags} -o yaml --show-managed-fields", object.separator())
}

pub fn curl(request: &ExportRequest, object: &Address) -> String {
    let url = format!("http://127.0.0.1:8001{}", path_and_query(request, object));
    let patch = one_line(request.patch, "");
    let word = bash_word_with(&patch, &|typed| request.is_patch_variable(typed));
    let body = if patch.len() > MAX_ARGUMENT_BYTES {
        format!("--data-binary @- {}", as_input(&patch, &word))
    } else {
        format!("--data-raw {word}")
    };
    format!(
        "# Needs kubectl proxy{} running.\n{}curl -X PATCH {} \\\n  -H 'Content-Type: {}' \\\n  {body}",
        request.connection_flags(),
        object.guess_comment("#"),
        url_word(request, &url),
        request.patch_type.content_type(),
    )
}

/// The URL as one word, with the variables that the command had in its namespace and name.
fn url_word(request: &ExportRequest, url: &str) -> String {
    let mut word = String::new();
    let mut rest = url;
    for typed in [request.scope.get("namespace"), request.typed_name].into_iter().flatten() {
        if has_variables(typed)
            && let Some((before, after)) = rest.split_once(&percent_encoded(typed))
        {
            word += &(quote(before) + &bash_word(typed));
            rest = after;
        }
    }
    if rest.is_empty() { word } else { word + &quote(rest) }
}

fn path_and_query(request: &ExportRequest, object: &Address) -> String {
    // A name may hold `?` or `#`, which would end the path.
    let namespace = percent_encoded(object.namespace_or_default().unwrap_or_default());
    let identity = Identity::new(&object.kind, &namespace, &percent_encoded(object.name));
    let sent = Request {
        api_version: Some(object.api_version.into()),
        subresource: request.subresource,
        field_manager: request.required_manager().map(String::from),
        force: request.force,
        dry_run: request.scope.is_dry_run(),
        ..Request::new(identity, Verb::Patch(request.patch_type, request.patch.clone()))
    };
    sent.http().path
}
