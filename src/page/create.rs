//! What the "Create a patch" view shows.

use super::action::Action;
use super::patch::{Choices, WHOLE_LIST, key_of, keys_in, label, pick_beside};
use super::view::View;
use super::work::{self, Replier, Report};
use crate::api::{CreateRequest, Edit};
use crate::explain::{defines, names};
use crate::report::{Advice, Format, PatchType, Problem, code};
use crate::share::Params;
use crate::text::{self, Object, excerpt};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct CreateReport(pub Result<Patches, Problem>);

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Patches {
    pub made: Vec<Made>,
    /// On how the two texts were read.
    pub notes: Vec<Advice>,
    pub choices: Choices,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Made {
    pub patch_type: PatchType,
    pub text: Result<String, Problem>,
    pub advice: Vec<Advice>,
}

pub const QUESTIONS: &[Replier] = &[work::report::<CreateReport>];

impl Report for CreateReport {
    fn of(params: &Params) -> Self {
        Self(patches(params))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

fn patches(params: &Params) -> Result<Patches, Problem> {
    let mut request = CreateRequest {
        optimistic_lock: params.flag("lock"),
        guards: params.flag("guards"),
        schema: params.filled("schema").map(String::from),
        ..CreateRequest::new(params.text("original"), params.text("modified"), PatchType::default())
    };
    let choices = narrow_to_one_object(params, &mut request)?;
    let edit = Edit::read(&request)?;
    let make = |&patch_type: &PatchType| match edit.patch(patch_type) {
        Ok((patch, advice)) => Made { patch_type, text: text::write_within_limit(&patch, format(params)), advice },
        Err(problem) => Made { patch_type, text: Err(problem), advice: Vec::new() },
    };
    let made = edit.types().iter().map(make).collect();
    let notes = other_object(&edit).into_iter().chain(edit.notes).collect();
    Ok(Patches { made, notes, choices })
}

/// Of a List or of several documents, the picked object, or else the first that was edited.
fn narrow_to_one_object(params: &Params, request: &mut CreateRequest) -> Result<Choices, Problem> {
    let reading = text::read_value(params.text("modified"));
    let is_one_list =
        reading.as_ref().is_ok_and(|reading| matches!(&reading.documents[..], [only] if text::is_list(only)));
    let copies = reading.map(|reading| text::objects(reading.documents));
    let is_edited = |object: &Object| copies.iter().flatten().all(|copy| copy.value != object.value);
    let (original, mut choices) = pick_beside(params, "original", &|objects| objects.iter().position(is_edited))?;
    let Some(index) = choices.index else { return Ok(choices) };
    if is_one_list {
        choices.objects.push((WHOLE_LIST.into(), "The whole List".into()));
        if params.text("object") == WHOLE_LIST {
            return Ok(Choices { object: WHOLE_LIST.into(), ..choices });
        }
    }
    let object = &original.object.value;
    let copies = copies.map_err(|problem| problem.in_input("modified"))?;
    let namesake = copies.iter().find(|copy| key_of(object).is_some() && key_of(&copy.value) == key_of(object));
    let Some(copy) = namesake.or(copies.get(index)) else {
        let message =
            "The edited copy lacks the object that is picked. A patch cannot delete it: `kubectl delete` does.";
        return Err(Problem::new(message).in_input("modified"));
    };
    request.original = object.to_string();
    request.modified = copy.value.to_string();
    if request.schema.is_none() {
        request.schema =
            original.others.iter().find(|other| defines(&other.value, object)).map(|crd| crd.value.to_string());
    }
    Ok(choices)
}

fn other_object(edit: &Edit) -> Option<Advice> {
    if names(&edit.modified, &edit.original)? {
        return None;
    }
    let [original, copy] =
        [&edit.original, &edit.modified].map(|object| code(&excerpt(&label(object).unwrap_or_default())));
    let message =
        format!("The original is {original}, and the copy is {copy}. No patch turns one object into another.");
    Some(Advice::warning("other-object", message))
}

pub fn format(params: &Params) -> Format {
    Format::from_name(params.text("output")).unwrap_or(Format::Yaml)
}

/// The changes for a new original. The copy follows it until the user has edited the copy.
pub fn original_changed(params: &Params, text: &str) -> Params {
    let copy = params.text("modified");
    let is_untouched = [params.text("original"), View::Create.example().text("modified"), ""].contains(&copy);
    let changes = Params::of(&[("original", text)]);
    if is_untouched { changes.with("modified", text) } else { changes }
}

/// A pasted original that has none of the copy's objects takes the copy's place too, in a way that can be undone.
pub fn original_pasted(params: &Params, text: &str) -> Action {
    let changes = original_changed(params, text);
    let new_keys = keys_in(text);
    let is_same = keys_in(params.text("modified")).iter().any(|key| new_keys.contains(key));
    if changes.get("modified").is_some() || new_keys.is_empty() || is_same {
        return Action::Update(changes);
    }
    let message = "The copy was of another object, so it is now the new original.".into();
    Action::Rewrite { changes: changes.with("modified", text).with("object", ""), message }
}

/// The Patch view, with this patch on the original.
pub fn as_patch_view(params: &Params, object: &str, patch_type: PatchType, patch: &str) -> Params {
    Params::of(&[("view", View::Patch.name())]).updated(&Params::of(&[
        ("type", patch_type.name()),
        ("document", params.text("original")),
        ("object", object),
        ("patch", patch),
        ("schema", params.text("schema")),
    ]))
}

#[test]
fn the_copy_follows_the_original_until_it_is_edited() {
    let fresh = View::Create.example();
    assert_eq!(original_changed(&fresh, "a: 1").text("modified"), "a: 1");
    let edited = fresh.updated(&Params::of(&[("modified", "a: 2")]));
    assert_eq!(original_changed(&edited, "a: 1").get("modified"), None);
}

#[test]
fn a_copy_is_not_compared_with_another_object_unannounced() {
    let edited = View::Create.example().with("modified", &View::Create.example().text("original").replace("1.27", "2"));
    let other = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";
    assert!(
        matches!(original_pasted(&edited, other), Action::Rewrite { changes, .. } if changes.text("modified") == other)
    );
    assert_eq!(patches(&edited.with("original", other)).unwrap().notes[0].rule, "other-object");
}

#[test]
fn of_a_list_the_edited_object_is_picked() {
    let list = |value| {
        let item = |name, value| {
            format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}, data: {{k: {value}}}}}")
        };
        format!("kind: List\nitems: [{}, {}]", item("a", "old"), item("b", value))
    };
    let params = Params::of(&[("original", &list("old")), ("modified", &list("new"))]);
    let found = patches(&params).unwrap();
    assert_eq!(found.choices.object, "ConfigMap//b");
    assert_eq!(found.made[0].text.as_deref(), Ok("data:\n  k: new\n"));
    assert_eq!(patches(&params.with("object", "ConfigMap//a")).unwrap().made[0].text.as_deref(), Ok("{}\n"));
}
