mod browser;
mod releases;
mod sequences;
mod work_kept;

use super::create::CreateReport;
use super::patch::PatchReport;
use super::view::View;
use super::work::{self, Question, Report};
use super::writers::WritersReport;
use super::{draft, examples, state, worker};
use crate::report::Problem;
use crate::share::{self, Params};
use std::marker::PhantomData;

pub fn ask_worker<Q: Question>(question: &Q, params: &Params) -> Q::Answer {
    let request = work::request(question, params);
    let reply = worker::reply_to_opening_page(&request).or_else(|| worker::reply_to_lazy_parts(&request)).unwrap();
    borsh::from_slice::<Result<_, Problem>>(&reply).unwrap().unwrap()
}

#[test]
fn a_draft_of_format_1_opens_whole() {
    let params = draft::read(include_str!("../../../tests/links/draft-1.json")).unwrap();
    assert_eq!(params.text("type"), "merge");
    assert_eq!(PatchReport::of(&params).answer.unwrap().text.unwrap(), "name: naïve 名\nsize: 2\n");
    assert_eq!(draft::read(r#"{"version": 2, "params": []}"#), None);
}

#[test]
fn a_link_plays_with_the_workload_controllers_only_if_it_asks() {
    let plays = |address| browser::Tab::open(&Default::default(), 0, address).state.params.flag("workloads");
    assert_eq!(["#view=delete", "#view=delete&step=2", "#objects=a&workloads=1"].map(plays), [true, false, true]);
}

#[test]
fn a_link_to_a_lesson_waits_for_the_lessons() {
    let expand = state::EXPAND_LESSON.take();
    let mut tab = browser::Tab::open(&Default::default(), 0, "#example=merge-patch");
    assert!(tab.state.awaits_lessons);
    state::EXPAND_LESSON.set(expand);
    tab.reload();
    assert!(!tab.state.awaits_lessons && tab.state.params.get("document").is_some());
}

#[test]
fn every_example_can_be_read_in_the_worker() {
    fn unreadable<R: Report>(params: &Params) -> Option<Problem> {
        ask_worker(&PhantomData::<R>, params).unreadable().cloned()
    }
    for view in [View::Patch, View::Create, View::Writers, View::Delete] {
        let examples = examples::of(view);
        assert!(examples.len() > 1, "{view:?}");
        for examples::Example { title, params, .. } in examples {
            let problem = match view {
                View::Patch => unreadable::<PatchReport>(&params),
                View::Create => unreadable::<CreateReport>(&params),
                View::Writers => unreadable::<WritersReport>(&params),
                _ => super::delete::load(&params).err(),
            };
            assert_eq!((problem, share::misread(&params)), (None, None), "{title}");
        }
    }
}

#[test]
fn no_untouched_lesson_is_taken_for_a_secret() {
    let mut with_secrets = 0;
    for id in include_str!("../../../tests/links/lesson-ids.txt").lines() {
        let shared = browser::Tab::open(&Default::default(), 0, &format!("#example={id}")).state.shared();
        with_secrets += usize::from(!share::find_secrets(&shared, &Params::default()).is_empty());
        assert_eq!(share::find_secrets(&shared, &examples::public(&shared)), [], "{id}");
    }
    assert!(with_secrets > 0);
}
