//! Who owns what: `managedFields` as blame, each line of the object with its managers.

use super::trial::{Trial, with_trial};
use crate::explain::is_kubernetes_object;
use crate::kubectl::{self, ExportRequest};
use crate::page::comparison::Comparison;
use crate::page::work::Report;
use crate::patch;
use crate::report::{Format, PatchType, Problem};
use crate::server::{self, Manager, Operation};
use crate::share::Params;
use crate::text;
use crate::value::{Path, Step, Value, items_of};
use borsh::{BorshDeserialize, BorshSerialize};

/// With a filter, the lines past these come into reach.
const MAX_LINES: usize = 1500;
/// The fields of `metadata` that the server never records an owner for.
const UNTRACKED: [&str; 7] =
    ["name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "selfLink"];

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct OwnersReport(pub Result<Blame, Problem>);

#[derive(Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Blame {
    /// Present if the document has no `managedFields`: the command that prints them, where one can be written.
    pub hidden: Option<Option<String>>,
    /// The managers, and then the other filters.
    pub legend: Vec<Filter>,
    /// The value of `owner`, if it is in the legend.
    pub filter: String,
    /// Whether there is a result, and so an owner before and an owner after.
    pub has_after: bool,
    pub lines: Vec<BlameLine>,
    pub lines_left_out: usize,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Filter {
    /// The value of `owner`.
    pub key: String,
    pub name: String,
    /// How a manager writes: "apply", "update of status". Empty for the other filters.
    pub how: String,
    pub lines: usize,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct BlameLine {
    pub text: String,
    /// None where that side does not have the line.
    pub before: Option<Owners>,
    pub after: Option<Owners>,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Owners {
    /// A heading, or a field that never has an owner.
    Untracked,
    Nobody,
    /// By their places in the legend.
    Managers(Vec<usize>),
}

impl Report for OwnersReport {
    fn of(params: &Params) -> Self {
        Self(with_trial(params, Blame::of))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

impl BlameLine {
    pub fn has_moved(&self) -> bool {
        self.before != self.after && self.sides().any(|owners| matches!(owners, Owners::Managers(_)))
    }

    fn sides(&self) -> impl Iterator<Item = &Owners> {
        self.before.iter().chain(&self.after)
    }

    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '-']).len()
    }
}

type Test = Box<dyn Fn(&BlameLine) -> bool>;

impl Blame {
    fn of(trial: &Trial) -> Result<Self, Problem> {
        if !is_kubernetes_object(trial.document()) {
            return Err(Problem::new("Only a Kubernetes object, with `apiVersion` and `kind`, has owners."));
        }
        let is_tracked = |object: &Value| !items_of(&object["metadata"]["managedFields"]).is_empty();
        // `kubectl --local` drops the owners from both sides.
        let run = trial.run().ok().filter(|run| run.last().answer.object().is_some_and(is_tracked));
        let before = run.as_ref().map_or(trial.document(), |run| run.before());
        let after = run.as_ref().and_then(|run| run.last().answer.object());
        let request = ExportRequest::new(
            trial.prepared.release,
            before,
            PatchType::Merge,
            &Value::Null,
            &trial.request.options.scope,
        );
        let hidden = (!is_tracked(before)).then(|| kubectl::get_with_owners(request).ok());
        if hidden.is_some() && after.is_none() {
            return Ok(Self { hidden, ..Self::default() });
        }
        let mut managers = Vec::new();
        let old = owners_by_line(trial, before, &mut managers)?;
        let new = owners_by_line(trial, after.unwrap_or(before), &mut managers)?;
        let differences = patch::differences(before, after.unwrap_or(before), trial.subject().shape);
        let differences: Vec<_> = differences.iter().map(|difference| (difference, String::new())).collect();
        let comparison = Comparison::of(before, after.unwrap_or(before), Format::Yaml, &differences);
        let lines = comparison.aligned().into_iter().map(|(text, left, right)| BlameLine {
            text: text.into(),
            before: left.map(|line| old[line].clone()),
            after: right.map(|line| new[line].clone()),
        });
        let blame = Self { hidden, has_after: after.is_some(), ..Self::default() };
        Ok(blame.filtered(&lines.collect::<Vec<_>>(), &managers, trial.params.text("owner")))
    }

    fn filtered(mut self, lines: &[BlameLine], managers: &[Manager], wanted: &str) -> Self {
        let of_manager = |(index, manager): (usize, &Manager)| -> (String, String, Test) {
            let verb = if manager.operation == Operation::Apply { "apply" } else { "update" };
            let how =
                manager.subresource.as_ref().map_or(verb.into(), |subresource| format!("{verb} of {subresource}"));
            let owns = move |owners: &Owners| matches!(owners, Owners::Managers(all) if all.contains(&index));
            (manager.name.clone(), how, Box::new(move |line| line.sides().any(owns)))
        };
        let others: [(&str, Test); 3] = [
            ("shared", Box::new(|line| matches!(&line.after, Some(Owners::Managers(all)) if all.len() > 1))),
            ("unowned", Box::new(|line| line.after == Some(Owners::Nobody))),
            ("owner changed", Box::new(BlameLine::has_moved)),
        ];
        let others = others.into_iter().map(|(name, test)| (name.into(), String::new(), test));
        let mut shown: Test = Box::new(|_| true);
        for (name, how, test) in managers.iter().enumerate().map(of_manager).chain(others) {
            let key = format!("{name}:{how}");
            let lines = lines.iter().filter(|line| test(line)).count();
            if lines == 0 && how.is_empty() {
                continue;
            }
            if key == wanted {
                shown = test;
                self.filter = key.clone();
            }
            self.legend.push(Filter { key, name, how, lines });
        }
        // From the end, so that each line that stays keeps the headings above it.
        let mut depth = 0;
        for line in lines.iter().rev() {
            let starts_entry = line.text.trim_start().starts_with("- ");
            if shown(line) || line.indent() < depth || starts_entry && line.indent() == depth {
                depth = line.indent() - usize::from(starts_entry);
                self.lines.push(line.clone());
            }
        }
        self.lines.reverse();
        self.lines_left_out = self.lines.len().saturating_sub(MAX_LINES);
        self.lines.truncate(MAX_LINES);
        self
    }
}

/// For each line of the object's YAML. `managers` gains those that are new.
fn owners_by_line(trial: &Trial, object: &Value, managers: &mut Vec<Manager>) -> Result<Vec<Owners>, Problem> {
    let unreadable =
        |why| Problem::new(format!("The API server cannot read this `managedFields`, and takes it for empty: {why}"));
    let fields =
        server::field_owners(trial.prepared.release, object, trial.prepared.definition.as_ref()).map_err(unreadable)?;
    let printed = text::print(object, Format::Yaml);
    let is_heading = |line: &str| line.ends_with(':');
    let mut lines: Vec<_> =
        printed.text.lines().map(|line| if is_heading(line) { Owners::Untracked } else { Owners::Nobody }).collect();
    let mut mark = |path: &Path, is_whole: bool, owners: Owners| {
        let range = printed.lines_of(path).unwrap_or_default();
        let end = if is_whole { range.end } else { range.end.min(range.start + 1) };
        lines.get_mut(range.start..end).unwrap_or_default().fill(owners);
    };
    for name in ["apiVersion", "kind"] {
        mark(&Path::of(&[name]), true, Owners::Untracked);
    }
    for name in UNTRACKED {
        mark(&Path::of(&["metadata", name]), true, Owners::Untracked);
    }
    for field in &fields {
        let has_parts = field.path.get(object).is_some_and(|value| value.is_object() || value.is_array());
        // The first line of a list's entry is that of its first field, which has owners of its own.
        if has_parts && !field.whole && matches!(field.path.0.last(), Some(Step::Index(_))) {
            continue;
        }
        let place = |manager: &Manager| {
            let is_same = |known: &Manager| {
                known.name == manager.name
                    && known.operation == manager.operation
                    && known.subresource == manager.subresource
            };
            managers.iter().position(is_same).unwrap_or_else(|| {
                managers.push(manager.clone());
                managers.len() - 1
            })
        };
        let mut places: Vec<_> = field.managers.iter().map(place).collect();
        crate::value::sort_by(&mut places, usize::cmp);
        places.dedup();
        mark(&field.path, field.whole || !has_parts, Owners::Managers(places));
    }
    Ok(lines)
}
