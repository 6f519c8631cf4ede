//! What the words of a `kubectl patch` command ask for.

use crate::kubectl::flags::{self, Arguments, DryRun, Flag};
use crate::kubectl::selection::{self, Named};
use crate::report::{Advice, PatchType, Problem, Subresource};
use crate::schema::{self, Definition, Names};
use crate::text::excerpt;
use crate::value::{Value, go_quote, text_of};

pub(super) const FLAGS: &[Flag] = &[
    Flag::value("patch").short('p'),
    Flag::value("patch-file"),
    Flag::value("type"),
    Flag::value("subresource"),
    Flag::value("filename").short('f'),
    Flag::value("kustomize").short('k'),
    Flag::value("output").short('o'),
    Flag::value("field-manager"),
    Flag::value("template"),
    Flag::switch("local"),
    Flag::switch("record"),
    Flag::switch("recursive").short('R'),
    Flag::switch("allow-missing-template-keys"),
    Flag::switch("show-managed-fields"),
    flags::DRY_RUN,
];

#[derive(Clone, Debug, PartialEq)]
pub struct PatchCommand {
    /// Empty when `-f` names them.
    pub objects: Vec<Named>,
    pub namespace: Option<String>,
    pub patch: String,
    pub patch_type: PatchType,
    pub subresource: Option<Subresource>,
    pub local: bool,
    pub dry_run: Option<DryRun>,
    pub output: Option<String>,
    /// What the shell or kubectl would do otherwise than the command's author expects.
    pub notes: Vec<Advice>,
}

impl PatchCommand {
    /// From the words after the program's name.
    pub fn from_words(words: &[String], stdin: Option<&str>) -> Result<Self, Problem> {
        let arguments = flags::read(words, FLAGS)?;
        let patch = match patch_source(&arguments)? {
            Source::Inline(patch) => patch,
            Source::File("-") => {
                return Err(Problem::new("unable to read patch file: open -: no such file or directory"));
            }
            Source::File(path) => stdin.filter(|_| path == STDIN).ok_or_else(|| missing_file(path))?,
        };
        Self::new(&arguments, patch)
    }

    pub(super) fn new(arguments: &Arguments, patch: &str) -> Result<Self, Problem> {
        let command = Self {
            objects: selection::read(arguments.operands.get(1..).unwrap_or_default())?,
            namespace: given(arguments, "namespace").map(String::from),
            patch: patch.into(),
            patch_type: patch_type(arguments)?,
            subresource: subresource(arguments)?,
            local: arguments.is_on("local"),
            dry_run: flags::dry_run(arguments)?,
            output: given(arguments, "output").map(String::from),
            notes: Vec::new(),
        };
        let has_files = given(arguments, "filename").or(given(arguments, "kustomize")).is_some();
        Err(Problem::new(match command.objects.first() {
            Some(_) if command.local => "cannot specify --local and server resources",
            None if command.local && command.dry_run == Some(DryRun::Server) => {
                "cannot specify --local and --dry-run=server - did you mean --dry-run=client?"
            }
            None if !has_files => "You must provide one or more resources by argument or filename.",
            Some(Named { name: None, .. }) => "resource(s) were provided, but no name was specified",
            _ => return Ok(command),
        }))
    }

    /// A note, if the command is for another object than the document. What either leaves unsaid does not count.
    pub fn other_object(&self, document: &Value, definition: Option<&Definition>) -> Option<Advice> {
        let (kind, name) = (text_of(&document["kind"]), text_of(&document["metadata"]["name"]));
        let namespace = text_of(&document["metadata"]["namespace"]);
        let fits = |typed: Option<&str>, actual: &str| {
            actual.is_empty() || typed.is_none_or(|typed| typed == actual || typed.contains(['$', '<', '{', '%']))
        };
        let is_document =
            |named: &Named| fits(named.name.as_deref(), name) && may_be_kind(&named.kind_word, document, definition);
        let first = self.objects.first()?;
        let (asked, found) = if !self.objects.iter().any(is_document) {
            let named = format!("{} {}", first.kind_word, first.name.as_deref().unwrap_or_default());
            (format!("`{}`", excerpt(&named)), format!("`{}`", excerpt(format!("{kind} {name}").trim())))
        } else if !fits(self.namespace.as_deref(), namespace) {
            (format!("namespace `{}`", excerpt(self.namespace.as_deref()?)), format!("in `{}`", excerpt(namespace)))
        } else {
            return None;
        };
        Some(Advice::new(format!("The command is for {asked}, but the document is {found}.")))
    }
}

fn may_be_kind(word: &str, document: &Value, definition: Option<&Definition>) -> bool {
    let (api_version, kind) = (text_of(&document["apiVersion"]), text_of(&document["kind"]));
    if kind.is_empty() || word.contains(['$', '<', '%']) {
        return true;
    }
    if let Some(resource) = selection::builtin(word) {
        return resource.kind == kind
            && (api_version.is_empty() || schema::is_builtin_group(schema::group_of(api_version)));
    }
    if let Some(names) = definition.and_then(|definition| definition.names.as_ref()) {
        return selection::is_custom(word, api_version, names);
    }
    // Without its definition, a custom kind's short names are not known.
    let may_be_short_name = word.len() < kind.len() && schema::resource_of(document).is_none();
    let (group, plural) = (schema::group_of(api_version).into(), schema::guess_plural(kind));
    let guessed = Names { group, kind: kind.into(), plural, short_names: Vec::new(), namespaced: true };
    may_be_short_name || selection::is_custom(word, api_version, &guessed)
}

pub(super) const STDIN: &str = "/dev/stdin";

pub(super) enum Source<'a> {
    Inline(&'a str),
    File(&'a str),
}

pub(super) fn patch_source(arguments: &Arguments) -> Result<Source<'_>, Problem> {
    match (given(arguments, "patch"), given(arguments, "patch-file")) {
        (Some(patch), None) => Ok(Source::Inline(patch)),
        (None, Some(path)) => Ok(Source::File(path)),
        (Some(_), Some(_)) => Err(Problem::new("cannot specify --patch and --patch-file together")),
        (None, None) => Err(Problem::new("must specify --patch or --patch-file containing the contents of the patch")),
    }
}

pub(super) fn missing_file(path: &str) -> Problem {
    Problem::new(format!("The patch is in `{}`, which cannot be read from here. Paste its content.", excerpt(path)))
}

/// kubectl takes an empty value for none.
fn given<'a>(arguments: &'a Arguments, name: &str) -> Option<&'a str> {
    arguments.get(name).filter(|value| !value.is_empty())
}

fn patch_type(arguments: &Arguments) -> Result<PatchType, Problem> {
    let Some(word) = given(arguments, "type") else { return Ok(PatchType::default()) };
    PatchType::from_name(&word.to_lowercase())
        .ok_or_else(|| Problem::new(format!("--type must be one of [json merge strategic], not {}", go_quote(word))))
}

fn subresource(arguments: &Arguments) -> Result<Option<Subresource>, Problem> {
    let Some(word) = given(arguments, "subresource") else { return Ok(None) };
    let unknown = || Problem::new(format!("The `{}` subresource is not modelled. Only `status` is.", excerpt(word)));
    Subresource::from_name(word).map(Some).ok_or_else(unknown)
}
