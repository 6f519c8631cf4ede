//! The objects that a command's operands name: `deploy web api`, `deploy/web svc/web`, `pods,services`.

use crate::report::Problem;

pub const NO_RESOURCES: &str = "You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'";
pub const NO_NAME: &str = "resource(s) were provided, but no name was specified";

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    /// As typed: `deploy`, `deployments.apps`, `Deployment.v1.apps`.
    pub kind_word: String,
    pub name: Option<String>,
}

/// Reads the operands after the verb. Each kind goes with each name.
pub fn read(operands: &[String]) -> Result<Vec<Named>, Problem> {
    const MAX_NAMED: usize = 200_000;
    if operands.iter().any(|operand| operand.contains('/')) {
        return operands.iter().map(|operand| slashed(operand)).collect();
    }
    let Some((kinds, names)) = operands.split_first() else { return Ok(Vec::new()) };
    let names: Vec<_> = if names.is_empty() { vec![None] } else { names.iter().map(Some).collect() };
    let kinds = kinds.split(',').filter(|kind| !kind.is_empty());
    let longest = operands.iter().map(String::len).max().unwrap_or(0);
    let count = kinds.clone().count().saturating_mul(names.len());
    if count > MAX_NAMED || count.saturating_mul(longest) > crate::value::MAX_TEXT_BYTES {
        return Err(Problem::new("The command names too many objects."));
    }
    Ok(kinds.flat_map(|kind| names.iter().map(|name| Named { kind_word: kind.into(), name: name.cloned() })).collect())
}

fn slashed(operand: &str) -> Result<Named, Problem> {
    let Some((kind, name)) = operand.split_once('/') else {
        return Err(Problem::new(
            "there is no need to specify a resource type as a separate argument when passing arguments in \
             resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource \
             resource/<resource_name>'",
        ));
    };
    if name.contains('/') {
        return Err(Problem::new("arguments in resource/name form may not have more than one slash"));
    }
    if kind.is_empty() || name.is_empty() || kind.contains(',') {
        return Err(Problem::new("arguments in resource/name form must have a single resource and name"));
    }
    Ok(Named { kind_word: kind.into(), name: Some(name.into()) })
}
