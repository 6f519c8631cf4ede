//! Nothing that a person typed disappears unless they ask.

use super::browser::{QUOTA, Storage, Tab};
use crate::page::action::Action;
use crate::page::state::Notice;
use crate::page::view::View;
use crate::page::{draft, examples};
use crate::share::Params;
use std::cell::RefCell;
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
fn each_lesson_being_written_is_kept_and_a_search_is_not() {
    let storage = Rc::<RefCell<Storage>>::default();
    let released = include_str!("../../../tests/links/draft-1-lesson.json");
    storage.borrow_mut().drafts.insert("lessons".into(), released.into());
    let mut tab = Tab::open(&storage, 0, "#view=lessons");
    tab.set("search", "409");
    for title in ["title: Second", "title: Third"] {
        tab.act(Action::WriteLesson("title: My lesson".into()));
        tab.set("lesson", title);
    }
    tab.reload();
    assert_eq!(tab.text("lesson"), "title: Third");

    let mut later = Tab::open(&storage, 1, "#view=lessons");
    assert_eq!(*later.state.params, Params::default());
    let files: Vec<_> = later.state.own_lessons().map(|(_, file)| file).collect();
    assert_eq!(files, ["title: 补丁\n", "title: Second", "title: Third"]);
    later.follow("#view=lessons&write=1");
    assert_eq!((later.text("write"), later.text("lesson")), ("1", "title: 补丁\n"));
}

#[test]
fn a_text_is_still_a_tabs_own_after_a_reload_and_in_another_view() {
    for view in [View::Patch, View::Create] {
        let storage = Rc::default();
        let [mut first, mut second] = [0, 1].map(|number| Tab::open(&storage, number, "#view=patch"));
        first.set("document", "first: 1");
        first.go_to(view);
        first.reload();
        second.hear();
        second.set("document", "second: 1");
        second.save();
        first.hear();
        first.reload();
        first.go_to(View::Writers);
        first.go_to(View::Patch);
        assert_eq!(first.text("document"), "first: 1");
    }
}

#[test]
fn an_edited_example_is_there_on_return_and_within_reach_of_the_draft() {
    let mut tab = tab("#view=patch");
    tab.set("document", "draft: 1");
    tab.act(Action::Open(examples::of(View::Patch).remove(1).params));
    tab.set("document", "typed: 1");
    tab.go_to(View::Delete);
    tab.reload();
    tab.go_to(View::Patch);
    assert_eq!(tab.text("document"), "typed: 1");
    tab.follow("#view=patch");
    tab.go_to(View::Delete);
    tab.go_to(View::Patch);
    assert_eq!(tab.text("document"), "draft: 1");
    assert_eq!(tab.state.set_aside(View::Patch).unwrap().text("document"), "typed: 1");
}

#[test]
fn a_title_goes_out_only_with_the_texts_that_it_was_written_for() {
    let mut tab = tab("#document=a&patch=b&title=Old&note=Older");
    tab.set("type", "merge");
    assert_eq!(tab.state.shared().text("title"), "Old");
    tab.act(rewrite("patch", "other"));
    assert_eq!(
        tab.state.shared(),
        Params::of(&[
            ("view", "patch"),
            ("document", "a"),
            ("kubernetes", "1.34"),
            ("type", "merge"),
            ("patch", "other")
        ])
    );
    tab.act(Action::Undo);
    assert_eq!(tab.state.shared().text("note"), "Older");
}

#[test]
fn an_examples_commands_never_meet_ones_own_objects() {
    const OWN: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, namespace: demo}\n";
    const TYPED: &str = "kubectl get events";
    let commands = |tab: &Tab| tab.state.params.get_all("command").map(String::from).collect::<Vec<_>>();
    let lesson = tab("#example=orphan-deletion").state.shared();
    for example in examples::of(View::Delete).into_iter().map(|example| example.params).chain([lesson]) {
        for texts in [&[OWN][..], &["", OWN]] {
            let mut tab = tab("#view=delete");
            tab.act(Action::Open(example.clone()));
            let mut more = Params(example.0.iter().filter(|(name, _)| name == "command").cloned().collect());
            if example.text("objects").contains("name: web\n") {
                more.push("command", "kubectl delete deployment/web --wait=false");
            }
            more.push("command", TYPED);
            tab.act(Action::Update(more));
            let all = commands(&tab);
            tab.act(examples::objects_changed(&tab.state.params, &format!("{}# Mine\n", example.text("objects"))));
            assert_eq!(commands(&tab), all);
            for text in texts {
                tab.act(examples::objects_changed(&tab.state.params, text));
            }
            assert_eq!(commands(&tab), [TYPED], "{}", example.text("title"));
        }
    }
    let own = View::Delete.example().with("objects", OWN);
    assert!(matches!(examples::objects_changed(&own, &format!("{OWN}# More\n")), Action::Update(_)));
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
    let storage = Rc::<RefCell<Storage>>::default();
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
