//! Which object of a paste is patched.

use super::policies;
use super::request::Request;
use crate::explain::{self, Source};
use crate::kubectl;
use crate::page::work::LARGE_INPUT_BYTES;
use crate::report::{Mode, Problem};
use crate::schema::Release;
use crate::share::Params;
use crate::text::{self, Object, excerpt};
use crate::value::{Path, Value, items_of, text_of};
use borsh::{BorshDeserialize, BorshSerialize};
use std::cell::RefCell;
use std::collections::HashSet;

/// The value of `object` that patches a List as one document.
pub const WHOLE_LIST: &str = "list";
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
pub fn key_of(object: &Value) -> Option<String> {
    let kind = object["kind"].as_str()?;
    let metadata = &object["metadata"];
    Some(format!("{kind}/{}/{}", text_of(&metadata["namespace"]), metadata["name"].as_str()?))
}

pub fn keys_in(text: &str) -> HashSet<String> {
    text::objects_in(text).iter().filter_map(|object| key_of(&object.value)).collect()
}

pub(super) fn namespace_in(key: &str) -> Option<&str> {
    key.split('/').nth(1).filter(|namespace| !namespace.is_empty())
}

/// The object that a patch names by its own `kind` and name, as a value for `object`.
pub(super) fn named_by(patch: &str) -> Option<String> {
    // This is asked at each key press, so a long manifest is read only up to its first large field.
    let mut head = patch;
    if patch.len() > LARGE_INPUT_BYTES {
        let end = patch.find("\nspec:").or_else(|| patch.find("\ndata:"))?;
        head = patch.get(..end)?;
    }
    if !head.contains("kind") {
        return None;
    }
    key_of(text::read_value(head).ok()?.documents.first()?)
}

/// By the picker, or else by the command, or else by the patch's own name. Failing all three, the first that is not
/// there as another's schema.
pub(super) fn pick<'t>(params: &'t Params, request: &Request, choices: &mut Choices) -> Result<Source<'t>, Problem> {
    let text = params.text("document");
    let patch = request.patch(params).unwrap_or_default();
    let text::Reading { documents, format, notes } = text::read_value(text)?;
    let notes = notes.into_iter().map(|note| note.in_input("document")).collect();
    let is_one_list = matches!(&documents[..], [only] if text::is_list(only));
    if is_one_list && params.get("object").map_or_else(|| is_for_items(patch), |object| object == WHOLE_LIST) {
        let object = Object { value: documents[0].clone(), document: 0, path: Path::root() };
        offer(&text::objects(documents), is_one_list, choices);
        choices.object = WHOLE_LIST.into();
        return Ok(Source { text, object, others: Vec::new(), format, notes });
    }
    let mut objects = text::objects(documents);
    let index = position(&objects, params, request, patch);
    choices.index = index.as_ref().ok().copied();
    if objects.len() > 1 || is_one_list {
        offer(&objects, is_one_list, choices);
        if index.is_err() {
            choices.objects.push((String::new(), "Choose an object…".into()));
        }
    }
    let object = objects.remove(index?);
    Ok(Source { text, object, others: objects, format, notes })
}

/// For the other views: by the picker, or else by `guess`, or else the first that is not there as another's schema.
pub fn pick_beside<'t>(
    params: &'t Params,
    input: &str,
    guess: &dyn Fn(&[Object]) -> Option<usize>,
) -> Result<(Source<'t>, Choices), Problem> {
    let choices = RefCell::new(Choices::default());
    let choose = |objects: &[Object]| {
        objects.first()?;
        let picked = find(objects, &|object| key_of(object).is_some_and(|key| key == params.text("object")));
        let numbered = params.number("object").filter(|index| *index < objects.len());
        let index = picked.or(numbered).or_else(|| guess(objects)).or_else(|| explain::defined_beside(objects));
        let choices = &mut *choices.borrow_mut();
        choices.index = Some(index.unwrap_or(0));
        offer(objects, false, choices);
        choices.index
    };
    let source = explain::read_chosen(input, params.text(input), &choose)?;
    Ok((source, choices.into_inner()))
}

/// Whether a patch is about a List's own `items`, which none of its objects has.
fn is_for_items(patch: &str) -> bool {
    let Some(patch) = text::read_value(patch).ok().and_then(|reading| reading.documents.into_iter().next()) else {
        return false;
    };
    let is_in_items = |operation: &Value| text_of(&operation["path"]).split('/').nth(1) == Some("items");
    patch.get("items").is_some() || items_of(&patch).iter().any(is_in_items)
}

fn position(objects: &[Object], params: &Params, request: &Request, patch: &str) -> Result<usize, Problem> {
    match objects {
        [] => return Err(Problem::new("Paste an object, as YAML or JSON.").at(1, 1)),
        [_] => return Ok(0),
        _ => {}
    }
    let for_policies = policies::code_for(params)?.and_then(|code| (code.choose)(objects, params));
    let targets = &request.options.targets;
    let namespace = request.options.scope.get("namespace");
    let mut key = params.filled("object").map(String::from);
    if key.is_none() && targets.is_empty() {
        key = named_by(patch);
    }
    if let Some(key) = &key
        && let [kind, own_namespace, name] = key.splitn(3, '/').collect::<Vec<_>>()[..]
    {
        let namespace = if own_namespace.is_empty() { namespace } else { Some(own_namespace) };
        let is_meant = |object: &Value| {
            let actual = text_of(&object["metadata"]["namespace"]);
            let is_in_namespace = actual.is_empty() || namespace.is_none_or(|wanted| wanted == actual);
            object["kind"] == kind && object["metadata"]["name"] == name && is_in_namespace
        };
        return find(objects, &|object| key_of(object).as_ref() == Some(key))
            .or_else(|| find(objects, &is_meant))
            // Of several patches, the first may be for an object that is not there.
            .or_else(|| explain::named_by_patch(objects, patch))
            .or(for_policies)
            .ok_or_else(|| missing(&format!("{kind} {}", in_namespace(name, namespace))));
    }
    if let Some(index) = params.number("object").filter(|index| *index < objects.len()) {
        return Ok(index);
    }
    let Some(first) = targets.first() else {
        return Ok(for_policies.or_else(|| explain::defined_beside(objects)).unwrap_or(0));
    };
    let is_meant = |object: &Value| {
        targets.iter().any(|target| kubectl::may_name(Release::default_release(), target, namespace, object, None))
    };
    find(objects, &is_meant).ok_or_else(|| missing(&in_namespace(first, namespace)))
}

fn find(objects: &[Object], is_meant: &dyn Fn(&Value) -> bool) -> Option<usize> {
    objects.iter().position(|object| is_meant(&object.value))
}

fn missing(object: &str) -> Problem {
    Problem::new(format!("None of the documents is `{}`. Choose the object to patch.", excerpt(object)))
}

pub(super) fn in_namespace(object: &str, namespace: Option<&str>) -> String {
    namespace.map_or(object.into(), |namespace| format!("{object} -n {namespace}"))
}

fn offer(objects: &[Object], is_one_list: bool, choices: &mut Choices) {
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
    if is_one_list {
        choices.objects.push((WHOLE_LIST.into(), "The whole List".into()));
    }
}

pub fn label(object: &Value) -> Option<String> {
    let namespace = text_of(&object["metadata"]["namespace"]);
    let name = text_of(&object["metadata"]["name"]);
    match (text_of(&object["kind"]), namespace) {
        ("", _) => None,
        (kind, "") => Some(format!("{kind} {name}")),
        (kind, _) => Some(format!("{kind} {namespace}/{name}")),
    }
}
