//! From a command's kinds, names, selectors and files to stored objects.

use super::selector::{self, Comparison};
use super::state::Client;
use crate::cluster::{Identity, Object};
use crate::kubectl::operands::{self, Named};
use crate::kubectl::stop::{Done, Stop};
use crate::report::Advice;
use crate::schema::kinds::Kind;
use crate::schema::version_of;
use crate::server::kinds::{rules_of, selectable_field};
use crate::server::validation::selector::matches;
use crate::server::{Cause, Refusal};
use crate::text::excerpt;
use crate::value::{Value, edit, go_format, go_quote, text_of};
use std::sync::Arc;

const NOTHING_NAMED: &str = "You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'";

/// What a kind without a name or a selector stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Unnamed {
    All,
    /// All only with `--all`.
    Refused,
}

impl Client<'_> {
    /// The objects that the command is about. One that it names need not exist.
    pub fn select(&mut self, unnamed: Unnamed) -> Done<Vec<Identity>> {
        if self.has_files() {
            if !self.operands.is_empty() {
                return Err(Stop::usage(
                    "when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well",
                ));
            }
            return Ok(self.manifests()?.into_iter().map(|manifest| manifest.identity).collect());
        }
        let named = operands::read(&self.operands).map_err(Stop::misused)?;
        self.check_selection(&named, unnamed)?;
        let (mut selected, mut word, mut kinds) = (Vec::new(), "", Vec::new());
        for Named { kind_word, name } in &named {
            if kind_word != word {
                (word, kinds) = (kind_word, self.kinds_named(kind_word)?);
            }
            match (name, &kinds[..]) {
                (None, _) => kinds.iter().try_for_each(|kind| self.list(kind).map(|found| selected.extend(found)))?,
                (Some(_), [kind]) if kind.namespaced && self.arguments.is_on("all-namespaces") => {
                    return Err(Stop::usage("a resource cannot be retrieved by name across all namespaces"));
                }
                (Some(name), [kind]) => selected.push(Identity::new(kind, self.namespace(), name)),
                _ if self.operands.first().is_some_and(|first| first == word) => {
                    return Err(Stop::usage("you must specify only one resource"));
                }
                _ => return Err(no_such_kind(word)),
            }
        }
        Ok(selected)
    }

    fn check_selection(&self, named: &[Named], unnamed: Unnamed) -> Done {
        let has_selector = self.arguments.text("selector").or(self.arguments.text("field-selector")).is_some();
        let has_names = named.iter().any(|named| named.name.is_some());
        Err(Stop::usage(match (self.arguments.is_on("all"), has_selector) {
            _ if named.is_empty() => NOTHING_NAMED,
            (true, _) | (_, true) if has_names => "name cannot be provided when a selector is specified",
            (true, true) => "setting 'all' parameter but found a non empty selector. ",
            (false, false) if !has_names && unnamed == Unnamed::Refused => {
                "resource(s) were provided, but no name was specified"
            }
            _ => return Ok(()),
        }))
    }

    pub fn kinds_named(&self, word: &str) -> Done<Vec<Arc<Kind>>> {
        let store = self.cluster.store();
        let mut kinds = store.kinds.named(word);
        kinds.retain(|kind| store.serves(kind));
        if kinds.is_empty() { Err(no_such_kind(word)) } else { Ok(kinds) }
    }

    /// The objects of a kind that the namespace and the selectors leave.
    pub fn list(&self, kind: &Arc<Kind>) -> Done<Vec<Identity>> {
        let [label_text, field_text] =
            ["selector", "field-selector"].map(|flag| self.arguments.get(flag).unwrap_or_default());
        let (labels, fields) = (selector::labels(label_text)?, selector::fields(field_text)?);
        if let Some(Comparison { key, .. }) =
            fields.iter().find(|field| field_of(kind, field.key, &Value::Null).is_none())
        {
            if self.lacks_definition(kind) {
                return Err(Stop::not_modelled(&format!("Selecting on `{}` without the kind's CRD", excerpt(key))));
            }
            let resource = format!("{}/{}, Resource={}", kind.group(), version_of(&kind.api_version), kind.plural);
            let [resource, labels, fields] = [&resource, label_text, field_text].map(go_quote);
            let context =
                format!("Unable to find {resource} that match label selector {labels}, field selector {fields}: ");
            let message = match kind.definition.is_none() && rules_of(kind.group(), &kind.name).selectable.is_empty() {
                true => format!(
                    r#"{} is not a known field selector: only "metadata.name", "metadata.namespace""#,
                    go_quote(key)
                ),
                false => format!("field label not supported: {key}"),
            };
            let refusal = Refusal::new(400, message, Cause::BadOptions);
            return Err(Stop::server_during(&context, &refusal));
        }
        let keep = |object: &Object| {
            let holds = |field: &Comparison| {
                field_of(kind, field.key, &object.body).is_some_and(|value| value == field.value) == field.is_equal
            };
            matches(&labels, &object.body["metadata"]["labels"]) && fields.iter().all(holds)
        };
        let namespace = (kind.namespaced && !self.arguments.is_on("all-namespaces")).then(|| self.namespace());
        let store = self.cluster.store();
        let mut keys = store.keys_of(kind).to_vec();
        keys.retain(|key| {
            namespace.is_none_or(|name| *store.identity(*key).namespace == *name)
                && store.get(*key).is_some_and(|it| keep(it))
        });
        store.sort_by_name(&mut keys);
        Ok(keys.into_iter().map(|key| Identity::clone(self.cluster.store().identity(key))).collect())
    }

    /// A GET.
    pub fn fetch(&mut self, identity: &Identity) -> Done<Value> {
        match self.cluster.get(identity) {
            Ok((_, object)) => {
                let value = self.cluster.read(identity, object);
                self.warn_of_version(&identity.kind, text_of(&value["apiVersion"]));
                Ok(value)
            }
            Err(refusal) => {
                self.explain_absence(identity, &refusal);
                Err(Stop::server(&refusal))
            }
        }
    }

    fn warn_of_version(&mut self, kind: &Kind, stored: &str) {
        if stored != kind.api_version && !self.has_files() {
            let [name, preferred, stored] = [&kind.name, &kind.api_version, stored].map(excerpt);
            let message = format!(
                "kubectl would use `{preferred}` for this {name}. kubedry does not convert it, and answers for \
                 `{stored}`, whose fields and rules may differ."
            );
            self.reply.advise(Advice::warning("other-version", message));
        }
    }

    /// Fetches each selected object and does the work on it, going on after those that fail.
    pub fn each_object(
        &mut self,
        unnamed: Unnamed,
        work: &mut dyn FnMut(&mut Self, &Identity, Value) -> Done,
    ) -> Done<usize> {
        let selected = self.select(unnamed)?;
        let count = selected.len();
        self.each(selected, &mut |client, identity| {
            let object = client.fetch(&identity)?;
            work(client, &identity, object)
        });
        Ok(count)
    }

    /// For a verb that decodes its objects into the Go types that kubectl was built with.
    pub fn each_typed_object(
        &mut self,
        unnamed: Unnamed,
        work: &mut dyn FnMut(&mut Self, &Identity, Value) -> Done,
    ) -> Done<usize> {
        self.each_object(unnamed, &mut |client, identity, object| {
            if identity.kind.definition.is_none() {
                return work(client, identity, object);
            }
            let [kind, version] = [&identity.kind.name, &identity.kind.api_version].map(|text| go_quote(text));
            Err(Stop::refused(format!(
                "no kind {kind} is registered for version {version} in scheme \"pkg/scheme/scheme.go:28\""
            )))
        })
    }

    pub(super) fn explain_absence(&mut self, identity: &Identity, refusal: &Refusal) {
        let store = self.cluster.store();
        match refusal.cause {
            Cause::NotFound if !self.arguments.is_on("ignore-not-found") => {
                let Some(other) = store.namesakes(identity).first().map(|key| store.identity(*key)) else { return };
                let [label, here, there] = [&identity.label(), &*identity.namespace, &*other.namespace].map(excerpt);
                let message = format!("{label} is in the namespace `{there}`, not in `{here}`. Write `-n {there}`.");
                self.reply.advise(Advice::error("other-namespace", message));
            }
            Cause::NamespaceNotFound if self.cluster.get(identity).is_ok() => {
                let message = "The Namespace was removed by force. Create it again to make its leftovers editable.";
                self.reply.advise(Advice::error("stranded", message));
            }
            Cause::NamespaceNotFound => {
                let name = excerpt(&identity.namespace);
                let message =
                    format!("The Namespace `{name}` is not among the objects. Add it to them, or create it first.");
                self.reply.advise(Advice::error("namespace-missing", message));
            }
            _ => {}
        }
    }
}

fn no_such_kind(word: &str) -> Stop {
    Stop::refused(format!(
        "the server doesn't have a resource type {}",
        go_quote(word.split('.').next().unwrap_or(word))
    ))
}

/// None if the API server does not select on the field.
fn field_of(kind: &Kind, field: &str, object: &Value) -> Option<String> {
    let is_declared = kind.selectable_fields.iter().any(|path| path.trim_start_matches('.') == field);
    if !is_declared && !matches!(field, "metadata.name" | "metadata.namespace") {
        return selectable_field(kind.group(), &kind.name, field, object);
    }
    Some(match edit::get(object, field) {
        Value::Null => String::new(),
        value => go_format(value),
    })
}
