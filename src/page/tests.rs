use super::create::CreateReport;
use super::patch::PatchReport;
use super::state::{Action, Notice, State};
use super::view::View;
use super::work::{self, Question, Report};
use super::writers::{Verdict, WritersReport};
use super::*;
use crate::share::{self, Params};

fn arrive(state: State, fragment: &str) -> State {
    state.reduce(Action::Arrive { fragment: fragment.into(), edited: None })
}

fn with_draft() -> State {
    arrive(State::default(), "").reduce(Action::Update(Params::of(&[("document", "mine: 1")])))
}

pub fn ask_worker<Q: Question>(question: &Q, params: &Params) -> Q::Answer {
    let request = work::request(question, params);
    let reply = worker::reply_to_opening_page(&request).or_else(|| worker::reply_to_lazy_parts(&request)).unwrap();
    borsh::from_slice::<Result<_, crate::report::Problem>>(&reply).unwrap().unwrap()
}

#[test]
fn a_link_and_edits_to_it_leave_the_draft_alone() {
    let linked = arrive(with_draft(), "#view=patch&document=theirs");
    assert_eq!(linked.params.text("document"), "theirs");
    let edited = linked.reduce(Action::Update(Params::of(&[("document", "changed")])));
    assert_eq!(arrive(edited, "#view=patch").params.text("document"), "mine: 1");
}

#[test]
fn an_embed_never_shows_the_draft() {
    assert_eq!(*arrive(with_draft(), "#embed=1").params, View::Patch.example());
}

#[test]
fn a_damaged_link_is_reported_over_the_draft() {
    let link = share::write(&with_draft().shared());
    let state = arrive(with_draft(), &link[..link.len() - 9]);
    assert!(matches!(state.notice, Some(Notice::Problem(_))));
    assert_eq!(state.params.text("document"), "mine: 1");
}

#[test]
fn reset_can_be_undone_even_when_pressed_twice() {
    let reset = with_draft().reduce(Action::Reset).reduce(Action::Reset);
    assert_eq!(*reset.params, View::Patch.example());
    assert_eq!(reset.reduce(Action::Undo).params.text("document"), "mine: 1");
}

#[test]
fn a_draft_of_format_1_opens_whole() {
    let params = draft::read(include_str!("../../tests/links/draft-1.json")).unwrap();
    assert_eq!(params.text("type"), "merge");
    assert_eq!(PatchReport::of(&params).answer.unwrap().text.unwrap(), "name: naïve 名\nsize: 2\n");
    assert_eq!(draft::read(r#"{"version": 2, "params": []}"#), None);
}

#[test]
fn every_example_works_and_survives_the_trip_through_a_worker() {
    fn through_worker<R: Report>(view: View) -> R {
        ask_worker(&std::marker::PhantomData::<R>, &view.example())
    }
    assert_eq!(through_worker::<PatchReport>(View::Patch).answer.unwrap().advice, []);
    assert!(through_worker::<CreateReport>(View::Create).0.unwrap().made.iter().all(|made| made.text.is_ok()));
    assert_eq!(through_worker::<WritersReport>(View::Writers).0.unwrap().verdict, Verdict::Lost);
}
