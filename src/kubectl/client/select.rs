//! From a command's kinds, names and files to the objects that it is about.

use super::state::Client;
use crate::apiserver::{Accepted, Identity};
use crate::explain::commands;
use crate::kubectl::flags::DryRun;
use crate::kubectl::operands::{self, NO_NAME, NO_RESOURCES, Named};
use crate::kubectl::stop::{Done, Stop};
use crate::schema::kinds::Kind;
use crate::server::Status;
use crate::text;
use crate::value::{Value, go_quote, text_of};
use std::sync::Arc;

/// What a kind without a name or a selector stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Unnamed {
    All,
    /// All only with `--all`.
    Refused,
}

/// What a command line asks for, before any request.
pub enum Target {
    Object(Arc<Identity>),
    List(Arc<Kind>),
}

pub enum Selected {
    /// By the command line or a file. It need not exist.
    Named(Arc<Identity>),
    Listed(Accepted),
}

impl Selected {
    pub fn identity(&self) -> &Arc<Identity> {
        match self {
            Self::Named(identity) => identity,
            Self::Listed(found) => &found.identity,
        }
    }
}

/// What a verb does with one object.
pub type Work<'w, 'a> = &'w mut dyn FnMut(&mut Client<'a>, &Arc<Identity>, Value) -> Done;

impl<'a> Client<'a> {
    pub fn targets(&mut self, unnamed: Unnamed) -> Done<Vec<Target>> {
        if self.has_files() {
            if !self.operands.is_empty() {
                return Err(Stop::usage(
                    "when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well",
                ));
            }
            return Ok(self.manifests()?.into_iter().map(|manifest| Target::Object(manifest.identity)).collect());
        }
        let named = operands::read(&self.operands).map_err(Stop::misused)?;
        self.check_selection(&named, unnamed)?;
        let mut targets = Vec::new();
        for run in named.chunk_by(|a, b| a.kind_word == b.kind_word) {
            let kinds = self.kinds_named(&run[0].kind_word)?;
            for Named { kind_word, name } in run {
                match name {
                    Some(name) => targets.push(Target::Object(self.object_named(kind_word, &kinds, name)?)),
                    None => targets.extend(kinds.iter().cloned().map(Target::List)),
                }
            }
        }
        Ok(targets)
    }

    fn check_selection(&self, named: &[Named], unnamed: Unnamed) -> Done {
        let has_selector = self.label_selector().is_some() || self.arguments.text("field-selector").is_some();
        let has_names = named.iter().any(|named| named.name.is_some());
        let takes_all = self.arguments.is_on("all");
        if named.is_empty() {
            return Err(Stop::usage(NO_RESOURCES));
        }
        if has_names && (takes_all || has_selector) {
            return Err(Stop::usage("name cannot be provided when a selector is specified"));
        }
        if takes_all && has_selector {
            return Err(Stop::usage("setting 'all' parameter but found a non empty selector. "));
        }
        if unnamed == Unnamed::Refused && !has_names && !takes_all && !has_selector {
            return Err(Stop::usage(NO_NAME));
        }
        Ok(())
    }

    pub fn kinds_named(&self, word: &str) -> Done<Vec<Arc<Kind>>> {
        let kinds = self.connection.discovery().named(word);
        if kinds.is_empty() { Err(no_such_kind(word)) } else { Ok(kinds) }
    }

    fn object_named(&mut self, word: &str, kinds: &[Arc<Kind>], name: &str) -> Done<Arc<Identity>> {
        let [kind] = kinds else {
            if self.operands.first().is_some_and(|first| first == word) {
                return Err(Stop::usage("you must specify only one resource"));
            }
            return Err(no_such_kind(word));
        };
        if kind.namespaced && self.arguments.is_on("all-namespaces") {
            return Err(Stop::usage("a resource cannot be retrieved by name across all namespaces"));
        }
        let identity = Identity::new(kind, self.namespace(), name);
        Ok(self.or_counterpart(Arc::new(identity)))
    }

    /// A stored command or a tutorial names the Pods of another run. One of this run's then stands for the name.
    pub fn or_counterpart(&mut self, identity: Arc<Identity>) -> Arc<Identity> {
        let Some(counterpart) = self.connection.counterpart(&identity) else { return identity };
        self.reply.advise(commands::counterpart(&identity, &counterpart));
        self.reply.used_counterpart = true;
        Arc::new(counterpart)
    }

    /// Sends the lists that the targets ask for.
    pub fn select(&mut self, unnamed: Unnamed) -> Done<Vec<Selected>> {
        let mut selected = Vec::new();
        for target in self.targets(unnamed)? {
            match target {
                Target::Object(identity) => selected.push(Selected::Named(identity)),
                Target::List(kind) => selected.extend(self.list(&kind)?.into_iter().map(Selected::Listed)),
            }
        }
        Ok(selected)
    }

    /// Gets the object, unless a list brought it along.
    pub fn object_of(&mut self, selected: &Selected) -> Result<Value, Status> {
        match selected {
            Selected::Named(identity) => self.fetch(identity),
            Selected::Listed(found) => Ok(self.open(found)),
        }
    }

    /// Does the work on each selected object, going on after those that fail. Gives their number.
    pub fn each_object(&mut self, unnamed: Unnamed, work: Work<'_, 'a>) -> Done<usize> {
        if self.arguments.is_on("local") {
            return self.each_local_object(work);
        }
        let selected = self.select(unnamed)?;
        let count = selected.len();
        self.each(selected, &mut |client, selected| {
            let object = client.object_of(&selected)?;
            work(client, selected.identity(), object)
        });
        Ok(count)
    }

    /// With `--local`, the objects are those of the files, as they are written.
    fn each_local_object(&mut self, work: Work<'_, 'a>) -> Done<usize> {
        if self.options.dry_run == Some(DryRun::Server) {
            return Err(Stop::usage("cannot specify --local and --dry-run=server - did you mean --dry-run=client?"));
        }
        if !self.operands.is_empty() {
            return Err(Stop::usage(
                "you must specify resources by --filename when --local is set.\nExample resource specifications \
                 include:\n   '-f rsrc.yaml'\n   '--filename=rsrc.json'",
            ));
        }
        let documents = self.documents()?;
        let count = documents.len();
        self.each(documents, &mut |client, document| {
            let object = document.object.value;
            let identity = Arc::new(client.identity_of(&object));
            work(client, &identity, object)
        });
        Ok(count)
    }

    /// Enough to print the name of an object that is not stored.
    pub fn identity_of(&self, object: &Value) -> Identity {
        let kind = self.connection.discovery().release().resolve(object, None);
        Identity::new(&kind, "", text_of(&object["metadata"]["name"]))
    }

    /// Gets the object that a flag such as `--from=cronjob/report` names.
    pub fn fetch_named(&mut self, word: &str) -> Done<Value> {
        let named = operands::read(&[word.into()]).map_err(Stop::misused)?.pop();
        let Some(Named { kind_word, name: Some(name) }) = named else { return Err(Stop::usage(NO_NAME)) };
        let kind = self.kinds_named(&kind_word)?.swap_remove(0);
        Ok(self.fetch(&Arc::new(Identity::new(&kind, self.namespace(), &name)))?)
    }

    /// Whether the command names exactly one object, for which kubectl prints less.
    pub fn names_one_object(&self) -> bool {
        if self.has_files() {
            let paths = self.arguments.list("filename");
            let holds_one = |content: &str| text::read(content).is_ok_and(|read| read.documents.len() == 1);
            return matches!(paths[..], [path] if self.input.file(path).is_ok_and(holds_one));
        }
        matches!(operands::read(&self.operands).as_deref(), Ok([Named { name: Some(_), .. }]))
    }

    /// As [`Self::each_object`], for a verb that decodes its objects into the Go types that kubectl was built with.
    pub fn each_typed_object(&mut self, unnamed: Unnamed, work: Work<'_, 'a>) -> Done<usize> {
        self.each_object(unnamed, &mut |client, identity, object| {
            if identity.kind.definition.is_some() {
                return Err(Stop::refused(format!(
                    "no kind {} is registered for version {} in scheme \"pkg/scheme/scheme.go:28\"",
                    go_quote(&identity.kind.name),
                    go_quote(&identity.kind.api_version)
                )));
            }
            let object = if client.arguments.is_on("local") { client.typed(object)? } else { object };
            work(client, identity, object)
        })
    }
}

fn no_such_kind(word: &str) -> Stop {
    let resource = word.split('.').next().unwrap_or(word);
    Stop::refused(format!("the server doesn't have a resource type {}", go_quote(resource)))
}
