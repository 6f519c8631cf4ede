//! Which object of a paste is patched.

use super::request::Request;
use crate::explain::{self, Source};
use crate::kubectl;
use crate::page::work::LARGE_INPUT_BYTES;
use crate::report::{Mode, Problem};
use crate::share::Params;
use crate::text::{self, Object, excerpt};
use crate::value::{Path, Value, text_of};
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::HashSet;

/// The value of `object` that patches a List as one document.
const WHOLE_LIST: &str = "list";
/// More than this would make the picker itself slow.
const MAX_OBJECT_CHOICES: usize = 2000;

/// What the pickers offer, and what they are set to.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Choices {
    /// The value of `object`, and its label. Empty when there is nothing to choose.
    pub objects: Vec<(String, String)>,
    pub object: String,
    /// Its place among the objects. A whole List has none.
    pub index: Option<usize>,
    /// Present when a strategic patch is for a fragment. Empty until a kind is chosen.
    pub kind: Option<String>,
    pub mode: Option<Mode>,
    pub is_custom: bool,
}

/// `Kind/namespace/name`, which stays true when documents are added or moved.
fn key_of(object: &Value) -> Option<String> {
    let (kind, metadata) = (object["kind"].as_str()?, &object["metadata"]);
    Some(format!("{kind}/{}/{}", text_of(&metadata["namespace"]), metadata["name"].as_str()?))
}

pub(super) fn namespace_in(key: &str) -> Option<&str> {
    key.split('/').nth(1).filter(|namespace| !namespace.is_empty())
}

/// The object that a patch names by its own `kind` and name, as a value for `object`.
pub(super) fn named_by(patch: &str) -> Option<String> {
    // This is asked at each key press, so a long manifest is read only up to its first large field.
    let head = match patch.len() > LARGE_INPUT_BYTES {
        true => patch.get(..["\nspec:", "\ndata:"].iter().find_map(|field| patch.find(field))?)?,
        false => patch,
    };
    key_of(text::read_value(Some(head).filter(|head| head.contains("kind"))?).ok()?.documents.first()?)
}

/// By the picker, or else by the command, or else by the patch's own name. Failing all three, the first.
pub(super) fn pick<'t>(params: &'t Params, request: &Request, choices: &mut Choices) -> Result<Source<'t>, Problem> {
    let (text, patch) = (params.text("document"), request.patch(params).unwrap_or_default());
    let text::Reading { documents, format, notes } = text::read_value(text)?;
    let notes = notes.into_iter().map(|note| note.in_input("document")).collect();
    let is_one_list = matches!(&documents[..], [only] if text::is_list(only));
    let is_for_list = params.get("object").map_or(patch.contains("/items"), |object| object == WHOLE_LIST);
    let list = (is_one_list && is_for_list).then(|| documents[0].clone());
    let mut objects = text::objects(documents);
    let index = if list.is_some() { Ok(None) } else { position(&objects, params, request, patch).map(Some) };
    choices.index = index.clone().unwrap_or_default();
    if objects.len() > 1 || is_one_list {
        offer(&objects, choices);
        choices.objects.extend(is_one_list.then(|| (WHOLE_LIST.into(), "The whole List".into())));
        choices.objects.extend(index.is_err().then(|| (String::new(), "Choose an object…".into())));
    }
    let object = match index? {
        Some(index) => objects.swap_remove(index),
        None => {
            choices.object = WHOLE_LIST.into();
            Object { value: list.unwrap_or_default(), document: 0, path: Path::root() }
        }
    };
    Ok(Source { text, object, format, notes })
}

fn position(objects: &[Object], params: &Params, request: &Request, patch: &str) -> Result<usize, Problem> {
    match objects {
        [] => return Err(Problem::new("Paste an object, as YAML or JSON.").at(1, 1)),
        [_] => return Ok(0),
        _ => {}
    }
    let (targets, namespace) = (&request.options.targets, request.options.scope.get("namespace"));
    let find = |is_meant: &dyn Fn(&Value) -> bool, shown: &str| {
        let missing = || format!("None of the documents is `{}`. Choose the object to patch.", excerpt(shown));
        objects.iter().position(|object| is_meant(&object.value)).ok_or_else(|| Problem::new(missing()))
    };
    let key = params.filled("object").map(String::from).or_else(|| named_by(patch).filter(|_| targets.is_empty()));
    match key.as_deref().map(|key| key.splitn(3, '/').collect::<Vec<_>>()).as_deref() {
        Some(&[kind, own, name]) => {
            let wanted = Some(own).filter(|own| !own.is_empty()).or(namespace);
            let is_exact = |object: &Value| key_of(object) == key;
            let is_meant = |object: &Value| {
                let actual = text_of(&object["metadata"]["namespace"]);
                object["kind"] == kind
                    && object["metadata"]["name"] == name
                    && (actual.is_empty() || wanted.is_none_or(|wanted| wanted == actual))
            };
            let shown = format!("{kind} {}", in_namespace(name, wanted));
            // Of several patches, the first may be for an object that is not there.
            let by_later_patch = |missing| explain::named_by_patch(objects, patch).ok_or(missing);
            find(&is_exact, "").or_else(|_| find(&is_meant, &shown)).or_else(by_later_patch)
        }
        _ => match (params.number("object").filter(|index| *index < objects.len()), targets.first()) {
            (Some(index), _) => Ok(index),
            (None, None) => Ok(0),
            (None, Some(first)) => {
                let is_meant = |object: &Value| targets.iter().any(|it| kubectl::may_name(it, namespace, object, None));
                find(&is_meant, &in_namespace(first, namespace))
            }
        },
    }
}

pub(super) fn in_namespace(object: &str, namespace: Option<&str>) -> String {
    namespace.map_or(object.into(), |namespace| format!("{object} -n {namespace}"))
}

fn offer(objects: &[Object], choices: &mut Choices) {
    let mut seen = HashSet::new();
    for (index, Object { value, .. }) in objects.iter().enumerate() {
        let is_chosen = choices.index == Some(index);
        if index < MAX_OBJECT_CHOICES || is_chosen {
            let key = key_of(value).filter(|key| seen.insert(key.clone())).unwrap_or_else(|| index.to_string());
            if is_chosen {
                choices.object.clone_from(&key);
            }
            choices.objects.push((key, label(value).unwrap_or_else(|| format!("Document {}", index + 1))));
        }
    }
}

pub(super) fn label(object: &Value) -> Option<String> {
    let [namespace, name] = ["namespace", "name"].map(|field| text_of(&object["metadata"][field]));
    match (text_of(&object["kind"]), namespace) {
        ("", _) => None,
        (kind, "") => Some(format!("{kind} {name}")),
        (kind, _) => Some(format!("{kind} {namespace}/{name}")),
    }
}
