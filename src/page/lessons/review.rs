//! The checks that tell a lesson's author what is amiss. A lesson that fails them still opens.

use super::file::params_of;
use super::format::placed;
use super::lesson::Lesson;
use super::observe::{observe, trouble};
use super::pattern::matches;
use super::progress::Progress;
use crate::report::Problem;
use crate::share::misfit;
use crate::text;
use crate::value::{Path, Value, entries_of, items_of, sort_by};

/// The lesson, and each thing that it states and that is not so, from the top down.
pub fn review(yaml: &str) -> Result<(Lesson, Vec<Problem>), Problem> {
    let lesson = Lesson::brought(yaml)?;
    let mut parts = vec![Path::root()];
    parts.extend((0..items_of(&lesson.data["variants"]).len()).map(|index| Path::of(&["variants"]).index(index)));

    let mut faults = repeated_keys(yaml)?;
    let solution = lesson.task().map(|_| Path::of(&["task", "solution"]));
    for inputs in parts.iter().map(|part| part.key("inputs")).chain(solution) {
        for fault in faults_in_inputs(yaml, &lesson, &inputs) {
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
    }
    // What follows from inputs that are amiss would only hide the cause.
    if faults.is_empty() {
        faults.extend(parts.iter().filter_map(|part| false_outcome(yaml, &lesson, part)));
        faults.extend(faults_in_task(yaml, &lesson));
    }
    sort_by(&mut faults, |a, b| a.line.cmp(&b.line));
    Ok((lesson, faults))
}

fn repeated_keys(yaml: &str) -> Result<Vec<Problem>, Problem> {
    let repeated = text::read_value(yaml)?.notes.into_iter().filter(|note| note.rule == "duplicate-key");
    Ok(repeated.map(|note| Problem::new(note.message).at(note.line.unwrap_or(1), 1)).collect())
}

fn at<'a>(lesson: &'a Lesson, path: &Path) -> &'a Value {
    path.get(&lesson.data).unwrap_or(&Value::Null)
}

fn faults_in_inputs(yaml: &str, lesson: &Lesson, path: &Path) -> Vec<Problem> {
    let inputs = params_of(at(lesson, path));
    let misfits =
        inputs.0.iter().filter_map(|(name, value)| Some(placed(yaml, (path.key(name), misfit(name, value)?))));
    let mut faults: Vec<_> = misfits.collect();
    if let Some(problem) = trouble(lesson.view(), &lesson.start().updated(&inputs)) {
        let place = match problem.input.as_deref() {
            Some(name) if inputs.get(name).is_some() => path.key(name),
            Some(name) => Path::of(&["inputs", name]),
            None => path.clone(),
        };
        faults.push(placed_inside(yaml, place, problem));
    }
    faults
}

/// `problem` counts the lines of the text at `place`. In a literal block, those are lines of the file too.
fn placed_inside(yaml: &str, place: Path, problem: Problem) -> Problem {
    let name = place.field().unwrap_or("inputs").to_owned();
    let mut fault = placed(yaml, (place, format!("In `{name}`: {}", problem.message)));
    if let (Some(first), Some(inner)) = (fault.line, problem.line) {
        let opening = yaml.lines().nth(first - 1).and_then(|line| line.split_once(':'));
        if opening.is_some_and(|(_, value)| value.trim_start().starts_with('|')) {
            fault.line = Some(first + inner);
        }
    }
    fault
}

fn false_outcome(yaml: &str, lesson: &Lesson, part: &Path) -> Option<Problem> {
    let outcome = at(lesson, part).get("outcome")?;
    let seen = observe(lesson.view(), &lesson.start().updated(&params_of(&at(lesson, part)["inputs"])));
    (!matches(outcome, &seen))
        .then(|| placed(yaml, (part.key("outcome"), "The inputs do not lead to this `outcome`.".into())))
}

fn faults_in_task(yaml: &str, lesson: &Lesson) -> Vec<Problem> {
    let mut faults = Vec::new();
    if lesson.task().is_none() {
        return faults;
    }
    let progress = Progress::of(lesson, &lesson.solution());
    for ((goal, _), (_, is_met)) in entries_of(&lesson.data["task"]["goals"]).zip(progress.goals) {
        if !is_met {
            let message = format!("The solution does not meet the goal “{goal}”.");
            faults.push(placed(yaml, (Path::of(&["task", "goals", goal]), message)));
        }
    }
    if Progress::of(lesson, &lesson.start()).is_solved() {
        let message = "The inputs meet every goal, so the reader has nothing to do.";
        faults.push(placed(yaml, (Path::of(&["task"]), message.into())));
    }
    faults
}
