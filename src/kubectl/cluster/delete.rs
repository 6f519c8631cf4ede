//! `kubectl delete`

use super::target::{self, Target};
use super::{as_kubectl, kubectl_error};
use crate::kubectl::flags::{self, Arguments, DryRun, Flag};
use crate::report::Problem;
use crate::server::verbs::delete::{DeleteOptions, Policy};
use crate::value::go_quote;

const FLAGS: [Flag; 9] = [
    Flag::switch("all"),
    Flag::optional("cascade", "background"),
    flags::DRY_RUN,
    Flag::switch("force"),
    Flag::value("grace-period"),
    Flag::switch("interactive").short('i'),
    Flag::switch("now"),
    Flag::value("timeout"),
    Flag::switch("wait"),
];

const NOTHING_NAMED: &str = "You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'";

const FORCE_WARNING: &str = "Warning: Immediate deletion does not wait for confirmation that the running resource has \
                             been terminated. The resource may continue to run on the cluster indefinitely.";

pub struct DeleteCommand {
    pub target: Target,
    /// kubectl always sends a policy.
    pub options: DeleteOptions,
    pub dry_run: Option<DryRun>,
    /// Whether kubectl would wait for the objects to be removed.
    pub waits: bool,
    /// `-o name`
    pub prints_names: bool,
    /// What kubectl prints before it sends anything.
    pub warnings: Vec<String>,
}

impl DeleteCommand {
    pub fn read(words: &[String]) -> Result<Self, Problem> {
        let arguments = target::arguments(words, &FLAGS)?;
        let mut warnings = Vec::new();
        let policy = policy(arguments.get("cascade").unwrap_or("background"), &mut warnings)?;
        let grace = grace(&arguments)?;
        if grace == Some(0) {
            warnings.push(FORCE_WARNING.into());
        }
        let dry_run = flags::dry_run(&arguments).map_err(as_kubectl)?;
        let target = Target::read(&arguments)?;
        check_target(&target, &arguments)?;
        let output = arguments.get("output").unwrap_or_default();
        if !matches!(output, "" | "name") {
            return Err(kubectl_error(&format!("unexpected -o output mode: {output}. We only support '-o name'")));
        }
        Ok(Self {
            target,
            options: DeleteOptions { grace, dry_run: dry_run.is_some(), ..DeleteOptions::with_policy(Some(policy)) },
            dry_run,
            waits: dry_run.is_none() && arguments.get("wait") != Some("false"),
            prints_names: output == "name",
            warnings,
        })
    }
}

fn policy(word: &str, warnings: &mut Vec<String>) -> Result<Policy, Problem> {
    let Some(cascades) = flags::boolean(word) else {
        let invalid = format!(r#"invalid cascade value ({word}). Must be "background", "foreground", or "orphan""#);
        return Policy::ALL.into_iter().find(|policy| policy.cascade() == word).ok_or_else(|| kubectl_error(&invalid));
    };
    let policy = if cascades { Policy::Background } else { Policy::Orphan };
    let successor = policy.cascade();
    warnings.push(format!(
        "warning: --cascade={word} is deprecated (boolean value) and can be replaced with --cascade={successor}."
    ));
    Ok(policy)
}

/// Only `--force` gets a grace period of 0 past kubectl.
fn grace(arguments: &Arguments) -> Result<Option<i64>, Problem> {
    let word = arguments.get("grace-period").unwrap_or("-1");
    let given: i64 = word.parse().map_err(|_| {
        let word = go_quote(word);
        let why = format!("strconv.ParseInt: parsing {word}: invalid syntax");
        kubectl_error(&format!(r#"invalid argument {word} for "--grace-period" flag: {why}"#))
    })?;
    if arguments.is_on("now") && given != -1 {
        return Err(kubectl_error("--now and --grace-period cannot be specified together"));
    }
    match (if arguments.is_on("now") { 1 } else { given }, arguments.is_on("force")) {
        (1.., true) => Err(kubectl_error("--force and --grace-period greater than 0 cannot be specified together")),
        (_, true) => Ok(Some(0)),
        (..=-1, false) => Ok(None),
        (seconds, false) => Ok(Some(seconds.max(1))),
    }
}

fn check_target(target: &Target, arguments: &Arguments) -> Result<(), Problem> {
    Err(kubectl_error(match (arguments.is_on("all"), target.has_selector()) {
        _ if target.objects.is_empty() => NOTHING_NAMED,
        (true, true) => "setting 'all' parameter but found a non empty selector. ",
        (false, false) if !target.has_names() => "resource(s) were provided, but no name was specified",
        _ => return Ok(()),
    }))
}
