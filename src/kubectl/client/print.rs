//! kubectl's ways of printing an object.

use super::layout::Layout;
use super::state::Client;
use super::templates::json_text;
use crate::apiserver::Identity;
use crate::kubectl::flags::DryRun;
use crate::kubectl::stop::Done;
use crate::report::Format;
use crate::text;
use crate::value::{Value, edit};
use serde_json::json;

impl Client<'_> {
    pub fn dry_run_suffix(&self) -> &'static str {
        match self.options.dry_run {
            None => "",
            Some(DryRun::Client) => " (dry run)",
            Some(DryRun::Server) => " (server dry run)",
        }
    }

    /// `deployment.apps/web created`, or what `-o` asks for instead.
    pub fn confirm(&mut self, identity: &Identity, object: &Value, done: &str) -> Done {
        self.print_object(identity, object, &format!("{done}{}", self.dry_run_suffix()))
    }

    pub fn print_object(&mut self, identity: &Identity, object: &Value, done: &str) -> Done {
        match self.layout()? {
            Layout::Names => self.reply.print(&slashed(identity)),
            layout if layout.shows_objects() => {
                if matches!(layout, Layout::Document(Format::Yaml)) && self.reply.stdout.starts_with("apiVersion:") {
                    self.reply.print("---");
                }
                self.print_document(&layout, &self.as_printed(object.clone()))?;
            }
            _ => self.reply.print(&format!("{} {done}", slashed(identity))),
        }
        Ok(())
    }

    pub fn print_document(&mut self, layout: &Layout, document: &Value) -> Done {
        match layout {
            Layout::Document(Format::Json) => self.reply.write(&json_text(document)?),
            Layout::Document(format) => self.reply.write(&text::write_within_limit(document, *format)?),
            Layout::Kyaml => self.reply.write(&text::write_kyaml(document)),
            Layout::Template(template) => self.reply.write(&template.render(document)?),
            _ => {}
        }
        Ok(())
    }

    /// kubectl prints keys in alphabetical order, and hides `managedFields` from all but templates.
    pub fn as_printed(&self, mut object: Value) -> Value {
        let is_for_template = self.arguments.text("template").is_some()
            || self
                .arguments
                .text("output")
                .is_some_and(|output| output.starts_with("jsonpath") || output.contains("template"));
        if !is_for_template && !self.arguments.is_on("show-managed-fields") {
            edit::clear(&mut object, "metadata.managedFields");
        }
        object.sort_all_objects();
        object
    }

    pub fn print_nothing_found(&mut self) {
        let line = format!("No resources found in {} namespace.", self.namespace());
        self.reply.print_to_stderr(&line);
    }
}

/// `deployment.apps/web`
pub fn slashed(identity: &Identity) -> String {
    let name = if identity.name.is_empty() { "<unknown>" } else { &identity.name };
    format!("{}/{name}", identity.kind.singular())
}

pub fn list_of(items: Vec<Value>) -> Value {
    json!({"apiVersion": "v1", "items": Value::Array(items), "kind": "List", "metadata": {"resourceVersion": ""}})
}
