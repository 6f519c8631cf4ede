//! What the "Create a patch" view shows.

use super::view::View;
use super::work::{self, Replier, Report};
use crate::api::{CreateRequest, Edit};
use crate::report::{Advice, Format, PatchType, Problem};
use crate::share::Params;
use crate::text;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct CreateReport(pub Result<Patches, Problem>);

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Patches {
    pub made: Vec<Made>,
    /// On how the two texts were read.
    pub notes: Vec<Advice>,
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
        let request = CreateRequest {
            optimistic_lock: params.flag("lock"),
            guards: params.flag("guards"),
            schema: params.filled("schema").map(String::from),
            ..CreateRequest::new(params.text("original"), params.text("modified"), PatchType::default())
        };
        Self(Edit::read(&request).map(|edit| {
            let make = |&patch_type: &PatchType| match edit.patch(patch_type) {
                Ok((patch, advice)) => {
                    Made { patch_type, text: text::write_within_limit(&patch, format(params)), advice }
                }
                Err(problem) => Made { patch_type, text: Err(problem), advice: Vec::new() },
            };
            Patches { made: edit.types().iter().map(make).collect(), notes: edit.notes }
        }))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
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

/// The Patch view, with this patch on the original.
pub fn as_patch_view(params: &Params, patch_type: PatchType, patch: &str) -> Params {
    Params::of(&[("view", View::Patch.name())]).updated(&Params::of(&[
        ("type", patch_type.name()),
        ("document", params.text("original")),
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
