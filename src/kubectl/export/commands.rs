//! A patch as a command line.

use super::request::{Address, ExportRequest, one_line};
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
    let mut line = match is_apply {
        true if request.is_client_side => "kubectl apply".into(),
        true => "kubectl apply --server-side".into(),
        false if request.scope.get("local").is_some() => "kubectl patch --local -o yaml".into(),
        false => format!("kubectl patch {}{}{}", object.kind_word(), object.separator(), quote(object.name)?),
    };
    if let Some(namespace) = object.namespace {
        line += &format!(" -n {}", quote(namespace)?);
    }
    let scope = request.scope.flags().filter(|(name, _)| !matches!(*name, "namespace" | "local"));
    let subresource = request.subresource.map(|subresource| ("subresource", subresource.name()));
    for (name, value) in scope.chain(subresource).chain(request.field_manager.map(|name| ("field-manager", name))) {
        line += &format!(" --{name}={}", quote(value)?);
    }
    line.extend(request.force.then_some(" --force-conflicts"));
    Some(if is_apply { line + " -f -" } else { format!("{line} --type={}", request.patch_type.name()) })
}

pub fn bash(request: &ExportRequest, object: &Address) -> Result<String, Problem> {
    let command = kubectl(request, object, |word| Some(quote(word))).unwrap_or_default();
    // No line of a map, written as YAML, is a bare word such as the one that ends the here-document.
    if request.patch_type == PatchType::Apply && request.patch.is_object() {
        return Ok(format!("{command} {HERE_DOCUMENT}\n{}EOF", text::write_within_limit(request.patch, Format::Yaml)?));
    }
    Ok(match one_line(request.patch, "") {
        patch if request.patch_type == PatchType::Apply => format!("{command} {HERE_DOCUMENT}\n{patch}\nEOF"),
        patch if patch.len() > MAX_ARGUMENT_BYTES => {
            format!("{command} --patch-file /dev/stdin {HERE_DOCUMENT}\n{patch}\nEOF")
        }
        patch => format!("{command} -p {}", quote(&patch)),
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
    let line = kubectl(request, object, cmd_quote).filter(|command| !command.contains("\\\""));
    let line = line.zip(cmd_quote(&one_line(request.patch, "&|<>^%!()")));
    let (command, patch) =
        line.ok_or_else(|| Problem::new("cmd cannot quote a name in this command. Use PowerShell."))?;
    let line = format!("{command} -p {patch}");
    if line.encode_utf16().count() > MAX_CMD_LINE {
        return Err(Problem::new("The command is too long for cmd. Save the patch, and use `--patch-file`."));
    }
    Ok(line)
}

pub fn get_with_owners(request: &ExportRequest, object: &Address) -> String {
    let namespace = object.namespace.map(|namespace| format!(" -n {}", quote(namespace))).unwrap_or_default();
    let (kind, name, flags) = (object.kind_word(), quote(object.name), request.connection_flags());
    format!("kubectl get {kind}{}{name}{namespace}{flags} -o yaml --show-managed-fields", object.separator())
}

pub fn curl(request: &ExportRequest, object: &Address) -> String {
    let root = if object.api_version.contains('/') { "apis" } else { "api" };
    let mut url = format!("http://127.0.0.1:8001/{root}/{}", object.api_version);
    let (plural, subresource) = (object.plural(), request.subresource.map(|subresource| subresource.name()));
    let namespace = object.namespace_or_default().into_iter().flat_map(|namespace| ["namespaces", namespace]);
    for segment in namespace.chain([&plural, object.name]).chain(subresource) {
        url += "/";
        url += &percent_encoded(segment);
    }
    let query = [
        request.required_manager().map(|manager| format!("fieldManager={}", percent_encoded(manager))),
        request.force.then(|| "force=true".into()),
        request.scope.is_dry_run().then(|| "dryRun=All".into()),
    ];
    for (index, pair) in query.into_iter().flatten().enumerate() {
        url += if index == 0 { "?" } else { "&" };
        url += &pair;
    }
    let body = match one_line(request.patch, "") {
        patch if patch.len() > MAX_ARGUMENT_BYTES => format!("--data-binary @- {HERE_DOCUMENT}\n{patch}\nEOF"),
        patch => format!("--data-raw {}", quote(&patch)),
    };
    format!(
        "# Needs kubectl proxy{} running.\n{}curl -X PATCH {} \\\n  -H 'Content-Type: {}' \\\n  {body}",
        request.connection_flags(),
        object.guess_comment("#"),
        quote(&url),
        request.patch_type.content_type(),
    )
}
