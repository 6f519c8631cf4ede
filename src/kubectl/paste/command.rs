//! What the flags and operands of a pasted command ask for.

use super::scope::Scope;
use crate::kubectl::flags::{self, Arguments, DryRun};
use crate::kubectl::operands::{self, Named};
use crate::kubectl::patch_flags;
use crate::report::{Advice, PatchType, Problem, Subresource};

#[derive(Clone, Debug, PartialEq)]
pub struct PastedCommand {
    /// Each as `kind/name`, with the kind as typed. Empty when a file names them.
    pub objects: Vec<String>,
    /// The patch or the manifest, unless it is in a file that the paste does not show.
    pub patch: Result<String, Problem>,
    /// What the shell would fill in there, and the paste does not show, as it was typed.
    pub patch_variables: Vec<String>,
    pub patch_type: PatchType,
    /// A `kubectl apply` without `--server-side`.
    pub is_client_side: bool,
    pub subresource: Option<Subresource>,
    pub field_manager: Option<String>,
    pub force: bool,
    pub scope: Scope,
    /// What the shell or kubectl would do otherwise than the command's author expects.
    pub notes: Vec<Advice>,
    /// The flags and lines that play no part in the answer.
    pub unused: Vec<Advice>,
    /// Whether the text runs kubectl more than once.
    pub has_other_commands: bool,
    /// Whether the text also holds YAML or JSON that the command has no use for.
    pub has_document: bool,
}

/// The flags, beside those of the scope, that show in the answer or say where the patch is.
const USED_FLAGS: [&str; 7] =
    ["patch", "patch-file", "type", "subresource", "field-manager", "server-side", "force-conflicts"];

impl PastedCommand {
    pub(super) fn new(arguments: &Arguments, patch: Result<String, Problem>) -> Result<Self, Problem> {
        let is_apply = arguments.operands.first().is_some_and(|verb| verb == "apply");
        let objects = operands::read(arguments.operands.get(1..).unwrap_or_default())?;
        let (scope, unused) = scope_of(arguments)?;
        let command = Self {
            objects: objects.iter().map(as_target).collect(),
            patch,
            patch_variables: Vec::new(),
            patch_type: if is_apply { PatchType::Apply } else { patch_flags::patch_type(arguments)? },
            is_client_side: is_apply && !arguments.is_on("server-side"),
            subresource: patch_flags::subresource(arguments)?,
            field_manager: arguments.text("field-manager").map(String::from),
            force: arguments.is_on("force-conflicts"),
            scope,
            notes: Vec::new(),
            unused,
            has_other_commands: false,
            has_document: false,
        };
        if is_apply {
            patch_flags::check_apply(arguments)?;
        } else {
            patch_flags::check_patch(arguments)?;
        }
        let has_files = arguments.get("filename").or(arguments.get("kustomize")).is_some();
        match objects.first() {
            Some(_) if is_apply => Err(Problem::new("`kubectl apply` takes its objects from `-f`, not by name.")),
            Some(Named { name: None, .. }) => Err(Problem::new(operands::NO_NAME)),
            None if !has_files => Err(Problem::new(operands::NO_RESOURCES)),
            _ => Ok(command),
        }
    }

    pub fn is_server_side(&self) -> bool {
        self.patch_type == PatchType::Apply && !self.is_client_side
    }
}

fn as_target(object: &Named) -> String {
    format!("{}/{}", object.kind_word, object.name.as_deref().unwrap_or_default())
}

/// The scope, and a note on the flags that are neither in it nor used otherwise.
fn scope_of(arguments: &Arguments) -> Result<(Scope, Vec<Advice>), Problem> {
    let mut scope = Scope::default();
    let mut unused = Vec::new();
    let dry_run = match flags::dry_run(arguments)? {
        Some(DryRun::Client) => "client",
        Some(DryRun::Server) => "server",
        None => "",
    };
    for (name, value) in arguments.given() {
        let value = match name {
            "dry-run" => dry_run,
            "local" | "filename" if !arguments.is_on("local") => "",
            _ => value,
        };
        let shown = format!("`--{name}`");
        if !scope.set(name, value) && !USED_FLAGS.contains(&name) && !unused.contains(&shown) {
            unused.push(shown);
        }
    }
    let message = format!("Not used here, and left out of a copied command: {}.", unused.join(", "));
    let note = match &unused[..] {
        [] => None,
        [only] if only == "`--output`" => Some(Advice::note("command-unused", message)),
        _ => Some(Advice::warning("command-unused", message)),
    };
    Ok((scope, note.into_iter().collect()))
}
