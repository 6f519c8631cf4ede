//! Nothing that a person typed disappears unless they ask.

use super::browser::{QUOTA, Tab};
use crate::page::action::Action;
use crate::page::draft;
use crate::page::state::Notice;
use crate::page::view::View;
use crate::share::Params;
use std::rc::Rc;

fn tab(address: &str) -> Tab {
    Tab::open(&Rc::default(), 0, address)
}

fn rewrite(name: &str, value: &str) -> Action {
    Action::Rewrite { changes: Params::of(&[(name, value)]), message: "Fixed.".into() }
}

#[test]
fn a_link_and_edits_to_it_leave_the_draft_alone() {
    let mut tab = tab("#view=patch");
    tab.set("document", "mine: 1");
    tab.follow("#view=patch&document=theirs");
    assert_eq!(tab.text("document"), "theirs");
    tab.set("document", "changed");
    tab.go(true);
    assert_eq!(tab.text("document"), "mine: 1");
    tab.reload();
    tab.go(false);
    assert_eq!(tab.text("document"), "changed");
}

#[test]
fn tabs_share_a_draft_and_keep_their_own_text_when_both_type() {
    let storage = Rc::default();
    let [mut first, mut second] = [0, 1].map(|number| Tab::open(&storage, number, "#view=patch"));
    first.set("document", "first: 1");
    // The second tab clicks before it has heard of the paste.
    second.set("type", "merge");
    first.save();
    second.hear();
    second.save();
    first.reload();
    assert_eq!((first.text("document"), first.text("type")), ("first: 1", "merge"));

    first.set("document", "first: 2");
    first.save();
    second.hear();
    second.set("document", "second: 1");
    second.save();
    first.hear();
    first.reload();
    assert_eq!(first.text("document"), "first: 2");
    assert_eq!(Tab::open(&storage, 2, "#").text("document"), "second: 1");
}

#[test]
fn text_that_is_not_stored_stays_marked() {
    let mut tab = tab("#view=patch");
    tab.set("document", &"a".repeat(QUOTA));
    tab.follow("#view=create");
    tab.set("original", "a: 1");
    tab.follow("#view=patch");
    assert_eq!((tab.text("document").len(), tab.state.unstored().collect()), (QUOTA, vec![View::Patch]));
    tab.set("document", "a: 1");
    tab.save();
    assert_eq!(tab.state.unstored().count(), 0);
}

#[test]
fn undo_takes_back_its_one_change_and_goes_with_later_work() {
    let mut tab = tab("#document=a&patch=b");
    tab.act(rewrite("patch", "fixed"));
    tab.set("show", "text");
    tab.act(Action::Undo);
    assert_eq!((tab.text("patch"), tab.text("show")), ("b", "text"));
    tab.act(Action::Undo);
    tab.set("document", "new");
    tab.act(Action::Undo);
    assert_eq!((tab.text("document"), tab.text("patch"), &tab.state.notice), ("new", "fixed", &None));
}

#[test]
fn reset_can_be_undone_even_when_pressed_twice() {
    let mut tab = tab("#");
    tab.set("document", "mine: 1");
    tab.act(Action::Reset);
    tab.act(Action::Reset);
    assert_eq!(*tab.state.params, View::Patch.example());
    tab.act(Action::Undo);
    assert_eq!(tab.text("document"), "mine: 1");
}

#[test]
fn an_answer_to_a_lesson_is_there_on_return() {
    let mut tab = tab("#example=merge-patch");
    let start = tab.state.params.clone();
    tab.set("patch", "my: answer");
    tab.follow("#example=merge-patch-limits");
    tab.reload();
    tab.follow("#example=merge-patch");
    assert_eq!(tab.text("patch"), "my: answer");
    tab.act(Action::Reset);
    assert_eq!(tab.state.params, start);
}

#[test]
fn a_lesson_being_written_is_kept_and_a_search_is_not() {
    let mut tab = tab("#view=lessons");
    tab.set("search", "409");
    tab.set("lesson", "title: Mine");
    tab.follow("#view=patch");
    tab.follow("#view=lessons");
    assert_eq!(*tab.state.params, Params::of(&[("lesson", "title: Mine")]));
}

#[test]
fn an_address_without_its_history_entry_never_shows_the_draft() {
    let mut tab = tab("#view=patch");
    tab.set("document", "mine: 1");
    tab.follow("#view=patch&opened=1");
    assert!(matches!(&tab.state.notice, Some(Notice::Problem(message)) if message.contains("Share")));
    assert_eq!(*tab.state.params, View::Patch.example());
}

#[test]
fn a_damaged_link_is_reported_over_the_draft() {
    let mut tab = tab("#view=patch");
    tab.set("document", "mine: 1");
    let link = crate::share::write(&tab.state.shared());
    tab.follow(&format!("#{}", &link[..link.len() - 9]));
    assert!(matches!(tab.state.notice, Some(Notice::Problem(_))));
    assert_eq!(tab.text("document"), "mine: 1");
}

#[test]
fn an_embed_touches_no_draft_and_resets_to_its_own_view() {
    let storage = Rc::new(std::cell::RefCell::new(super::browser::Storage::default()));
    let stored = draft::write(&Params::of(&[("original", "mine: 1")]));
    storage.borrow_mut().drafts.insert("create".into(), stored.clone());
    let mut embed = Tab::open(&storage, 0, "#view=create&embed=1");
    assert_eq!(*embed.state.params, View::Create.example());
    embed.set("original", "a: 1");
    embed.act(Action::Open(Params::of(&[("view", "patch"), ("document", "a: 1")])));
    embed.act(Action::Reset);
    embed.save();
    assert_eq!((embed.state.view, embed.text("original")), (View::Create, "a: 1"));
    assert_eq!(storage.borrow().drafts.values().collect::<Vec<_>>(), [&stored]);
}
