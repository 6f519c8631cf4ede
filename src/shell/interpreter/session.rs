//! What lasts from one command to the next.

use crate::shell::files::{Files, START, resolve};
use crate::shell::syntax::Source;
use brush_parser::ast::FunctionBody;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A shell between two scripts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    pub files: Files,
    pub(super) scope: Scope,
}

impl Session {
    /// Each text that was written, with a name that leads to it from the current folder.
    pub fn written_files(&self) -> impl Iterator<Item = (String, &str)> {
        let is_at_start = self.scope.folder.as_deref() == Some(".");
        self.files.written().map(move |(path, text)| {
            let name = if is_at_start || path.starts_with('/') { path.into() } else { format!("{START}/{path}") };
            (name, text)
        })
    }

    /// The text that was written under a name, as it is typed in the current folder.
    pub fn written_file(&self, typed: &str) -> Option<&str> {
        let wanted = resolve(self.scope.folder.as_deref().unwrap_or("."), typed);
        self.files.written().find(|(path, _)| *path == wanted).map(|(_, text)| text)
    }
}

/// What a subshell has its own copy of. The maps are copied only when it writes to them.
#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    variables: Arc<BTreeMap<String, Variable>>,
    pub aliases: Arc<BTreeMap<String, String>>,
    pub functions: Arc<BTreeMap<String, Function>>,
    /// `None` if it is not known.
    pub folder: Option<String>,
    /// Those that `pushd` has left.
    pub folder_stack: Vec<Option<String>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variable {
    /// One for a text, any number for an array, and none after `unset`.
    pub values: Arc<Vec<String>>,
    pub is_unknown: bool,
    pub is_exported: bool,
    pub is_read_only: bool,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub body: Arc<FunctionBody>,
    pub source: Arc<Source>,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.body, &other.body)
    }
}

impl Default for Scope {
    fn default() -> Self {
        let mut scope = Self {
            variables: Arc::default(),
            aliases: Arc::default(),
            functions: Arc::default(),
            folder: Some(".".into()),
            folder_stack: Vec::new(),
        };
        for (name, value) in [("HOME", "/home/user"), ("IFS", " \t\n"), ("PWD", START)] {
            scope.set(name, value.into());
        }
        scope
    }
}

impl Scope {
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.get(name)
    }

    pub fn variable_mut(&mut self, name: &str) -> &mut Variable {
        Arc::make_mut(&mut self.variables).entry(name.into()).or_default()
    }

    /// `None` if it is not set, or not known.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.variable(name).filter(|variable| !variable.is_unknown)?.values.first().map(String::as_str)
    }

    /// What a program finds in its environment.
    pub fn exported(&self, name: &str) -> Option<&Variable> {
        self.variable(name).filter(|variable| variable.is_exported)
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.set_all(name, vec![value]);
    }

    pub fn set_all(&mut self, name: &str, values: Vec<String>) {
        let variable = self.variable_mut(name);
        variable.values = Arc::new(values);
        variable.is_unknown = false;
    }

    /// From now on, its value is not known.
    pub fn forget(&mut self, name: &str) {
        self.variable_mut(name).is_unknown = true;
    }

    /// Puts back what [`Self::variable`] gave.
    pub fn restore(&mut self, name: &str, earlier: Option<Variable>) {
        match earlier {
            Some(variable) => *self.variable_mut(name) = variable,
            None => drop(Arc::make_mut(&mut self.variables).remove(name)),
        }
    }

    /// What a new bash that this one starts would have.
    pub fn for_child(&self) -> Self {
        let mut child = Self { folder: self.folder.clone(), ..Self::default() };
        for (name, variable) in self.variables.iter() {
            if variable.is_exported || name == "PWD" {
                *child.variable_mut(name) = variable.clone();
            } else if name != "IFS" && name != "HOME" {
                child.set_all(name, Vec::new());
            }
        }
        child
    }

    pub fn separators(&self) -> &str {
        self.text("IFS").unwrap_or(" \t\n")
    }
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
