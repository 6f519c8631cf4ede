//! Which object of a paste is patched, and as what kind.

use super::Request;
use crate::explain::{Subject, is_kubernetes_object};
use crate::explain::{Prepared, Source};
use crate::report::{Mode, PatchType, Problem};
use crate::schema::{self, Shape};
use crate::share::Params;
use crate::text::{self, Object};
use crate::value::{Path, Value, entries_of, items_of, text_of};
use borsh::{BorshDeserialize, BorshSerialize};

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
    /// Present when a strategic patch is for a fragment. Empty until a kind is chosen.
    pub kind: Option<String>,
    pub mode: Option<Mode>,
    pub is_custom: bool,
}

pub struct Target<'t> {
    pub setting: Prepared<'t>,
    fragment: Option<Shape<'static>>,
}

impl<'t> Target<'t> {
    /// Fills `choices` as far as it gets, so that the pickers stay when the rest fails.
    pub(super) fn read(params: &'t Params, request: &Request, choices: &mut Choices) -> Result<Self, Problem> {
        let source = pick_object(params, request, choices).map_err(|problem| problem.in_input("document"))?;
        let (document, schema) = (&source.object.value, params.filled("schema"));
        choices.is_custom = is_kubernetes_object(document) && schema::resource_of(document).is_none();
        if request.patch_type == PatchType::Strategic && schema.is_none() && !is_kubernetes_object(document) {
            choices.kind = params.get("kind").map(String::from).or(guess_kind(document)).or(Some(String::new()));
        }
        let fragment = choices.kind.as_deref().and_then(shape_named);
        let mode = fragment.map(|_| Mode::Local).or(Mode::from_name(params.text("mode")));
        choices.mode = mode;
        let setting = Prepared::new(source, mode, schema)?;
        choices.mode = Some(setting.mode);
        Ok(Self { setting, fragment })
    }

    pub fn subject(&self) -> Subject<'_> {
        let subject = self.setting.subject();
        Subject { shape: self.fragment.unwrap_or(subject.shape), ..subject }
    }
}

fn pick_object<'t>(params: &'t Params, request: &Request, choices: &mut Choices) -> Result<Source<'t>, Problem> {
    let text = params.text("document");
    let text::Reading { documents, format, notes } = text::read_value(text)?;
    let notes = notes.into_iter().map(|note| note.in_input("document")).collect();
    let is_one_list = matches!(&documents[..], [only] if crate::text::is_list(only));
    let is_for_list = request.patch.contains("/items") && params.get("object").is_none();
    let list = is_one_list.then(|| documents[0].clone()).filter(|_| is_for_list || params.text("object") == WHOLE_LIST);
    let mut objects = text::objects(documents);
    if objects.len() > 1 || is_one_list {
        let labelled = objects.iter().enumerate().map(|(index, it)| (index.to_string(), label(&it.value, index)));
        choices.objects = labelled.take(MAX_OBJECT_CHOICES).collect();
        choices.objects.extend(is_one_list.then(|| (WHOLE_LIST.into(), "The whole List".into())));
    }
    let is_named = |object: &Object| {
        request.command.as_ref().is_some_and(|command| command.other_object(&object.value, None).is_none())
    };
    let chosen = params.number("object").filter(|index| *index < objects.len());
    let index = chosen.or_else(|| objects.iter().position(is_named)).unwrap_or(0);
    choices.object = if list.is_some() { WHOLE_LIST.into() } else { index.to_string() };
    let object = match list {
        Some(value) => Object { value, document: 0, path: Path::root() },
        None if objects.is_empty() => return Err(Problem::new("Paste an object, as YAML or JSON.").at(1, 1)),
        None => objects.swap_remove(index),
    };
    Ok(Source { text, object, format, notes })
}

fn label(object: &Value, index: usize) -> String {
    let [namespace, name] = ["namespace", "name"].map(|field| text_of(&object["metadata"][field]));
    match (text_of(&object["kind"]), namespace) {
        ("", _) => format!("Document {}", index + 1),
        (kind, "") => format!("{kind} {name}"),
        (kind, _) => format!("{kind} {namespace}/{name}"),
    }
}

/// Parts of a Pod that people paste by themselves, and where each is in a Deployment.
const PARTS: [(&str, &[&str]); 2] =
    [("PodSpec", &["spec", "template", "spec"]), ("Container", &["spec", "template", "spec", "containers"])];

/// The values of `kind`, likeliest first.
pub fn kind_choices() -> Vec<String> {
    let common = ["Deployment", "Pod", "Service", "StatefulSet", "DaemonSet", "Job", "CronJob", "ConfigMap", "Secret"];
    let mut others: Vec<_> = schema::resources().iter().filter(|it| it.served).map(|it| it.kind).collect();
    others.retain(|kind| !common.contains(kind));
    others.sort_unstable();
    others.dedup();
    common.into_iter().chain(PARTS.map(|(name, _)| name)).chain(others).map(String::from).collect()
}

fn shape_named(kind: &str) -> Option<Shape<'static>> {
    let root = |kind| schema::resources().iter().find(|it| it.kind == kind).map(|it| Shape::Builtin(&it.root));
    let Some((_, path)) = PARTS.iter().find(|(name, _)| *name == kind) else { return root(kind) };
    let shape = root("Deployment")?.at(&Path::of(path)).shape;
    Some(if shape.is_list() { shape.item() } else { shape })
}

/// The first kind that has every field of the fragment.
fn guess_kind(fragment: &Value) -> Option<String> {
    let is_meant = |kind: &String| fragment["kind"].as_str().is_none_or(|named| named == kind);
    let has_fields = entries_of(fragment).next().is_some();
    kind_choices()
        .into_iter()
        .filter(is_meant)
        .find(|kind| has_fields && shape_named(kind).is_some_and(|it| fits(fragment, it)))
}

fn fits(value: &Value, shape: Shape) -> bool {
    let is_free_form = matches!(shape, Shape::Builtin(schema::Type::Any));
    is_free_form
        || entries_of(value).all(|(name, inner)| shape.member(name).is_some_and(|member| fits(inner, member.shape)))
            && items_of(value).iter().all(|item| fits(item, shape.item()))
}
