//! Assignments, and `export`, `local`, `declare` and `readonly`.

use super::session::is_name;
use super::state::Interpreter;
use crate::shell::interrupt::{Interrupt, Run, Status, check_length};
use brush_parser::ast::{Assignment, AssignmentName, AssignmentValue, CommandPrefixOrSuffixItem as Item};

fn name_of(assignment: &Assignment) -> &str {
    match &assignment.name {
        AssignmentName::VariableName(name) | AssignmentName::ArrayElementName(name, _) => name,
    }
}

impl Interpreter<'_> {
    pub fn run_assignment(&mut self, assignment: &Assignment) -> Run<()> {
        let name = name_of(assignment);
        match self.tracking(|shell| shell.assigned_values(assignment)) {
            Ok((values, unknown)) => self.assign(name, values, unknown.is_none()),
            Err(interrupt) => {
                self.session.scope.forget(name);
                Err(interrupt)
            }
        }
    }

    /// All that the variable holds afterwards.
    fn assigned_values(&mut self, assignment: &Assignment) -> Run<Vec<String>> {
        let name = name_of(assignment);
        let earlier = self.session.scope.variable(name).cloned().unwrap_or_default();
        let is_item = matches!(assignment.name, AssignmentName::ArrayElementName(..));
        if earlier.is_unknown && (assignment.append || is_item) {
            self.note_unknown(name);
        }
        let mut values = earlier.values.to_vec();
        self.budget.spend(values.len() / 50)?;
        match &assignment.value {
            AssignmentValue::Array(items) => {
                if !assignment.append {
                    values.clear();
                }
                for (key, word) in items {
                    if key.is_some() {
                        return Err(Interrupt::NotModelled("An array with keys is not modelled.".into()));
                    }
                    values.extend(self.expand_fields(&word.value)?);
                }
            }
            AssignmentValue::Scalar(word) => {
                let text = self.expand_text(&word.value)?;
                let index = match &assignment.name {
                    AssignmentName::ArrayElementName(_, index) => self.arithmetic(index)?,
                    AssignmentName::VariableName(_) => 0,
                };
                if index == values.len() as i64 {
                    values.push(String::new());
                }
                let item = usize::try_from(index).ok().and_then(|index| values.get_mut(index));
                let item = item.ok_or_else(|| Interrupt::NotModelled("An array with gaps is not modelled.".into()))?;
                if !assignment.append {
                    item.clear();
                }
                item.push_str(&text);
                check_length(item.len())?;
                self.budget.spend_bytes(item.len())?;
            }
        }
        Ok(values)
    }

    /// `NAME=value command`
    pub fn with_assignments(
        &mut self,
        assignments: &[&Assignment],
        work: impl FnOnce(&mut Self) -> Run<Status>,
    ) -> Run<Status> {
        let names: Vec<&str> = assignments.iter().map(|assignment| name_of(assignment)).collect();
        let hidden: Vec<_> = names.iter().map(|name| self.session.scope.variable(name).cloned()).collect();
        let assigned = assignments.iter().try_for_each(|assignment| self.run_assignment(assignment));
        for name in &names {
            self.session.scope.variable_mut(name).is_exported = true;
        }
        let result = assigned.and_then(|()| work(self));
        for (name, earlier) in names.into_iter().zip(hidden) {
            self.session.scope.restore(name, earlier);
        }
        result
    }

    pub fn declare(&mut self, builtin: &str, items: &[Item]) -> Run<Status> {
        let mut flags = String::new();
        let mut names = Vec::new();
        let is_local = !matches!(builtin, "export" | "readonly");
        for item in items {
            match item {
                Item::AssignmentWord(assignment, _) => {
                    let name = name_of(assignment);
                    if is_local && !flags.contains('g') {
                        self.make_local(name);
                    }
                    self.run_assignment(assignment)?;
                    names.push(name.to_string());
                }
                Item::Word(word) if word.value.starts_with('-') => flags += word.value.trim_start_matches('-'),
                Item::Word(word) => names.extend(self.declare_words(&word.value, is_local && !flags.contains('g'))?),
                Item::IoRedirect(_) | Item::ProcessSubstitution(..) => {}
            }
        }
        let is_modelled = !names.is_empty() && flags.chars().all(|flag| "agrx".contains(flag));
        for name in &names {
            let variable = self.session.scope.variable_mut(name);
            variable.is_exported |= builtin == "export" || flags.contains('x');
            variable.is_read_only |= builtin == "readonly" || flags.contains('r');
            variable.is_unknown |= !is_modelled;
        }
        let result = if is_modelled {
            Ok(Status::SUCCESS)
        } else {
            Err(Interrupt::not_modelled(&format!("{builtin} -{flags}")))
        };
        self.conclude(result, false)
    }

    /// For a word that is a name, or that expands to names and assignments. Returns the names.
    fn declare_words(&mut self, word: &str, is_local: bool) -> Run<Vec<String>> {
        let (fields, unknown) = self.tracking(|shell| shell.expand_fields(word))?;
        let mut names = Vec::new();
        for field in &fields {
            let name = field.split('=').next().unwrap_or_default();
            if !is_name(name) {
                return Err(Interrupt::not_modelled(word));
            }
            let is_new = is_local && self.make_local(name);
            match field.split_once('=') {
                Some((_, value)) => self.assign(name, vec![value.into()], unknown.is_none())?,
                None if is_new => self.assign(name, Vec::new(), true)?,
                // It may come from outside.
                None if !is_local && self.session.scope.variable(name).is_none() => self.session.scope.forget(name),
                None => {}
            }
            names.push(name.to_string());
        }
        Ok(names)
    }

    /// False outside a function.
    fn make_local(&mut self, name: &str) -> bool {
        let hidden = self.session.scope.variable(name).cloned();
        let Some(locals) = self.locals.last_mut() else { return false };
        locals.push((name.into(), hidden));
        true
    }
}
