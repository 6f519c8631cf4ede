//! Which release of Kubernetes the page answers as.

use super::browser::Tab;
use crate::page::action::Action;
use crate::page::view::View;
use crate::share::Params;
use std::rc::Rc;

fn tab(address: &str) -> Tab {
    Tab::open(&Rc::default(), 0, address)
}

#[test]
fn a_choice_holds_for_every_draft_and_after_a_reload_but_not_for_a_link() {
    let mut tab = tab("#view=patch");
    assert_eq!(tab.state.shared().text("kubernetes"), "1.34");
    tab.act(Action::ChooseRelease("1.36".into()));
    tab.act(Action::Reset);
    assert_eq!(tab.text("kubernetes"), "1.36");
    tab.go_to(View::Delete);
    tab.reload();
    assert_eq!(tab.state.shared().text("kubernetes"), "1.36");
    tab.act(Action::Open(Params::of(&[("view", "patch"), ("document", "an example")])));
    assert_eq!(tab.text("kubernetes"), "1.36");
    tab.follow("#view=patch&document=a");
    assert_eq!(tab.text("kubernetes"), "1.34");
    tab.follow("#view=patch&document=a&kubernetes=1.37");
    assert_eq!(tab.text("kubernetes"), "1.37");
}

#[test]
fn the_later_of_a_paste_and_a_choice_holds() {
    let mut tab = tab("#view=patch&document=a");
    let follow = |tab: &mut Tab, version: &str| {
        tab.act(Action::FollowRelease(version.into()));
        tab.text("kubernetes").to_owned()
    };
    assert_eq!(follow(&mut tab, "1.35"), "1.34");
    tab.set("document", "b");
    assert_eq!(follow(&mut tab, "1.36"), "1.36");
    tab.act(Action::ChooseRelease("1.37".into()));
    tab.set("document", "c");
    assert_eq!(follow(&mut tab, "1.36"), "1.37");
}
