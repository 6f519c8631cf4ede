//! `kubectl create -f -`, and the forms that need no manifest.

use super::{as_kubectl, unsupported};
use crate::kubectl::flags::{self, Flag};
use crate::report::Problem;
use crate::text;
use crate::value::Value;
use serde_json::json;

const FLAGS: [Flag; 2] = [Flag::value("filename").short('f'), flags::DRY_RUN];

pub struct CreateCommand {
    pub manifests: Vec<Value>,
    pub namespace: Option<String>,
    pub dry_run: Option<flags::DryRun>,
    /// kubectl's errors name the file.
    pub reads_stdin: bool,
}

impl CreateCommand {
    pub fn read(words: &[String], stdin: Option<&str>) -> Result<Self, Problem> {
        let refuse = || unsupported("This form of `kubectl create` is not supported");
        let arguments = flags::read(words, &FLAGS[..]).map_err(|_| refuse())?;
        let operands: Vec<_> = arguments.operands.iter().map(String::as_str).collect();
        let bare = |kind, name| vec![json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name}})];
        let manifests = match (&operands[..], arguments.get("filename"), stdin) {
            ([_], Some("-"), Some(text)) => {
                text::objects(text::read(text)?.documents).into_iter().map(|object| object.value).collect()
            }
            ([_, "namespace" | "ns", name], None, _) => bare("Namespace", name),
            ([_, "configmap" | "cm", name], None, _) => bare("ConfigMap", name),
            _ => return Err(refuse()),
        };
        Ok(Self {
            manifests,
            namespace: arguments.get("namespace").map(String::from),
            dry_run: flags::dry_run(&arguments).map_err(as_kubectl)?,
            reads_stdin: arguments.get("filename").is_some(),
        })
    }
}
