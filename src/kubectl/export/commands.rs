//! A patch as a command line.

use super::request::{Address, ExportRequest, one_line};
use crate::apiserver::{Identity, Request, Verb};
use crate::report::{Format, PatchType, Problem};
use crate::shell::{cmd_quote, powershell_quote, quote};
use crate::text::{self, percent_encoded};

/// Linux refuses a longer argument.
const MAX_ARGUMENT_BYTES: usize = 128 * 1024 - 1;
const MAX_CMD_LINE: usize = 8191;
const HERE_DOCUMENT: &str = "<<'EOF'";

/// The command up to the patch. None if `quote` refuses a word.
fn kubectl(request: &ExportRequest, object: &Address, quote: fn(&str) -> Option<String>) -> Option<String> {
    let is_apply = request.patch_type == PatchType::Apply;
    let mut line = if is_apply && request.is_client_side {
        "kubectl apply".into()
    } else if is_apply {
        "kubectl apply --server-side".into()
    } else if request.scope.get("local").is_some() {
        "kubectl patch --local -o yaml".into()
    } else {
        format!("kubectl patch {}{}{}", object.kind_word(), object.separator(), quote(object.name)?)
    };
    if let Some(namespace) = object.namespace {
        line += &format!(" -n {}", quote(namespace)?);
    }
    for (name, value) in request.scope.flags().filter(|(name, _)| !matches!(*name, "namespace" | "local")) {
        line += &format!(" --{name}={}", quote(value)?);
    }
    if let Some(subresource) = request.subresource {
        line += &format!(" --subresource={}", subresource.name());
    }
    if let Some(manager) = request.field_manager {
        line += &format!(" --field-manager={}", quote(manager)?);
    }
    if request.force {
        line += " --force-conflicts";
    }
    Some(if is_apply { line + " -f -" } else { format!("{line} --type={}", request.patch_type.name()) })
}

pub fn bash(request: &ExportRequest, object: &Address) -> Result<String, Problem> {
    let command = kubectl(request, object, |word| Some(quote(word))).unwrap_or_default();
    // No line of a map, written as YAML, is a bare word such as the one that ends the here-document.
    if request.patch_type == PatchType::Apply && request.patch.is_object() {
        return Ok(format!("{command} {HERE_DOCUMENT}\n{}EOF", text::write_within_limit(request.patch, Format::Yaml)?));
    }
    let patch = one_line(request.patch, "");
    Ok(if request.patch_type == PatchType::Apply {
        format!("{command} {HERE_DOCUMENT}\n{patch}\nEOF")
    } else if patch.len() > MAX_ARGUMENT_BYTES {
        format!("{command} --patch-file /dev/stdin {HERE_DOCUMENT}\n{patch}\nEOF")
    } else {
        format!("{command} -p {}", quote(&patch))
    })
}

pub fn powershell(request: &ExportRequest, object: &Address) -> String {
    let command = kubectl(request, object, |word| Some(powershell_quote(word))).unwrap_or_default();
    let patch = powershell_quote(&one_line(request.patch, ""));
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
    let command = kubectl(request, object, cmd_quote).ok_or_else(unquotable)?;
    if command.contains("\\\"") {
        return Err(unquotable());
    }
    let patch = cmd_quote(&one_line(request.patch, "&|<>^%!()")).ok_or_else(unquotable)?;
    let line = format!("{command} -p {patch}");
    if line.encode_utf16().count() > MAX_CMD_LINE {
        return Err(Problem::new("The command is too long for cmd. Save the patch, and use `--patch-file`."));
    }
    Ok(line)
}

pub fn get_with_owners(request: &ExportRequest, object: &Address) -> String {
    let namespace = object.namespace.map(|namespace| format!(" -n {}", quote(namespace))).unwrap_or_default();
    let kind = object.kind_word();
    let name = quote(object.name);
    let flags = request.connection_flags();
    format!("kubectl get {kind}{}{name}{namespace}{flags} -o yaml --show-managed-fields", object.separator())
}

pub fn curl(request: &ExportRequest, object: &Address) -> String {
    let url = format!("http://127.0.0.1:8001{}", path_and_query(request, object));
    let patch = one_line(request.patch, "");
    let body = if patch.len() > MAX_ARGUMENT_BYTES {
        format!("--data-binary @- {HERE_DOCUMENT}\n{patch}\nEOF")
    } else {
        format!("--data-raw {}", quote(&patch))
    };
    format!(
        "# Needs kubectl proxy{} running.\n{}curl -X PATCH {} \\\n  -H 'Content-Type: {}' \\\n  {body}",
        request.connection_flags(),
        object.guess_comment("#"),
        quote(&url),
        request.patch_type.content_type(),
    )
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
