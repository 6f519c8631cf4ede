//! Random sequences of what people do, in two tabs. After each action, no work is lost and the question is the same.

use super::browser::{QUOTA, Storage, Tab};
use crate::kubectl::Language;
use crate::page::action::Action;
use crate::page::patch::{self, Options, PatchReport};
use crate::page::state::Notice;
use crate::page::view::View;
use crate::page::work::Report;
use crate::page::{create, examples, undo};
use crate::share::Params;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

const TEXTS: [&str; 9] = ["document", "patch", "objects", "command", "original", "modified", "a", "b", "lesson"];
const OBJECTS: &str = "kind: List\napiVersion: v1\nitems:\n\
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: first, namespace: shop}}\n\
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: second, namespace: shop}}\n\
    - {apiVersion: v1, kind: ServiceAccount, metadata: {name: second}}\n";
/// Each label is a number, so each of these has a fix.
const PATCHES: [&str; 2] = [
    "metadata: {labels: {version: 2}}\n",
    "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: second, labels: {a: 1}}\n",
];
/// Each with the words that a copy of it must have.
const COMMANDS: [(&str, &[&str]); 2] = [
    (
        r#"kubectl patch cm second -n shop --type merge -p '{"metadata":{"labels":{"v":2}}}'"#,
        &["second", "shop", "merge"],
    ),
    (
        r#"kubectl --context staging patch sa second -n prod --dry-run=server -p '{"metadata":{"labels":{"v":3}}}'"#,
        &["second", "staging", "prod", "--dry-run=server"],
    ),
];
const PLACES: [&str; 7] = [
    "#view=patch",
    "#view=delete",
    "#view=create",
    "#view=writers",
    "#view=lessons",
    "#example=merge-patch",
    "#document=a:+1&patch=b:+2&type=merge",
];

struct Person {
    random: fastrand::Rng,
    storage: Rc<RefCell<Storage>>,
    tab: Tab,
    other: Tab,
    /// What was on show before the last change that can be undone, until more work is done.
    before_rewrite: Option<Rc<Params>>,
    /// The text that was last typed in this tab, and in the other, while it is on show there.
    typed: [Option<(&'static str, String)>; 2],
    /// The latest text of each lesson that was written, unless it was then typed over on purpose.
    lessons: Vec<String>,
    checked: BTreeMap<&'static str, usize>,
}

/// The object, and all that the controls show.
fn question(params: &Params) -> (String, Options) {
    (PatchReport::of(params).choices.object, Options::of(params))
}

fn assert_same_work(actual: &Params, expected: &Params, after: &str) {
    assert!(!undo::is_work(actual, expected), "after {after}: {:?}", actual.names_changed_in(expected));
}

impl Person {
    fn params(&self) -> Rc<Params> {
        self.tab.state.params.clone()
    }

    fn note(&mut self, rule: &'static str) {
        *self.checked.entry(rule).or_default() += 1;
    }

    /// Of the texts, the action may change only `name`.
    fn act(&mut self, action: Action, name: &'static str) {
        let (before, is_rewrite) = (self.params(), matches!(action, Action::Rewrite { .. }));
        self.tab.act(action);
        let after = self.params();
        // An untouched copy follows its original.
        for other in TEXTS.into_iter().filter(|other| *other != name && (name, *other) != ("original", "modified")) {
            assert!(after.agrees_on(&before, &[other]), "a change of {name} took {other} with it");
        }
        if is_rewrite && !before.names_changed_in(&after).is_empty() {
            self.before_rewrite = Some(before.clone());
        } else if undo::is_work(&before, &after) {
            self.before_rewrite = None;
        }
        if !after.agrees_on(&before, &[name]) && TEXTS.contains(&name) {
            self.typed[0] = Some((name, after.text(name).into()));
        }
    }

    fn forget(&mut self) {
        (self.before_rewrite, self.typed[0]) = (None, None);
    }

    /// It may come between any two actions.
    fn reload(&mut self) {
        let before = self.params();
        self.tab.save();
        let is_marked = self.tab.state.unstored().any(|view| view == self.tab.state.view);
        self.tab.reload();
        assert!(is_marked || !undo::is_work(&self.params(), &before), "a reload lost work without a warning");
        self.before_rewrite = None;
        if is_marked {
            self.forget();
        }
        self.note(if is_marked { "reload when warned" } else { "reload" });
    }

    fn type_in(&mut self, name: &'static str) {
        let before = self.params();
        let text = format!("typed: {}\n", self.random.u64(..));
        let changes = match name {
            "original" => create::original_changed(&before, &text),
            _ => Params::of(&[(name, &text)]),
        };
        self.act(Action::Update(changes), name);
        if name == "lesson" {
            self.lessons.retain(|file| file != before.text(name));
            self.lessons.push(text);
        }
    }

    fn leave_and_return(&mut self) {
        let before = self.params();
        let view = self.tab.state.view;
        let is_typed = self.typed[0].is_some() && before.bytes() < QUOTA && self.tab.state.unstored().next().is_none();
        // A built-in lesson keeps its answer under its own name.
        if view == View::Lessons || !is_typed || before.get("example").is_some() {
            return;
        }
        self.tab.go_to(if view == View::Patch { View::Create } else { View::Patch });
        if self.random.bool() {
            self.tab.reload();
        }
        self.tab.go_to(view);
        assert_same_work(&self.params(), &before, "a change of view and back");
        self.before_rewrite = None;
        self.note(if self.tab.state.link.is_some() { "return to an edited link" } else { "return to a draft" });
    }

    fn assert_lessons_are_kept(&mut self) {
        self.tab.save();
        let fresh = Tab::open(&self.storage, 2, "#view=lessons");
        for file in &self.lessons {
            assert!(fresh.state.own_lessons().any(|(_, kept)| kept == file), "a lesson is gone");
        }
        if self.lessons.len() > 1 {
            self.note("several lessons");
        }
    }

    fn step(&mut self) {
        if self.random.usize(..5) == 0 {
            self.reload();
        }
        let before = self.params();
        match (self.random.usize(..24), self.tab.state.view) {
            (0 | 1, _) => {
                self.tab.follow(PLACES[self.random.usize(..PLACES.len())]);
                self.tab.act(Action::Dismiss);
                self.forget();
            }
            (2, _) => {
                self.tab.follow("#view=lessons&search=409");
                self.tab.go(true);
                assert_same_work(&self.params(), &before, "leaving and Back");
                self.before_rewrite = None;
                self.note("back");
            }
            (3 | 20, _) => self.leave_and_return(),
            (21, view) if view != View::Lessons => {
                self.tab.act(Action::Open(examples::of(view).remove(self.random.usize(..2)).params));
                self.forget();
            }
            (22, _) => {
                self.tab.act(Action::WriteLesson("title: My lesson".into()));
                self.forget();
                self.type_in("lesson");
                self.assert_lessons_are_kept();
                self.tab.follow(PLACES[self.random.usize(..PLACES.len())]);
                self.forget();
                if self.random.bool() {
                    self.tab.go(true);
                }
            }
            (4..=6, _) => self.change_tabs(),
            (7 | 8, _) => {
                self.tab.act(Action::Undo);
                let expected = self.before_rewrite.take();
                assert_same_work(&self.params(), expected.as_ref().unwrap_or(&before), "Undo");
                self.note(if expected.is_some() { "undo" } else { "stale undo" });
                (self.before_rewrite, self.typed[0]) = (expected.map(|_| before), None);
            }
            (_, View::Patch) => self.patch_step(&before),
            (choice, View::Delete) if choice % 2 == 0 => {
                self.act(examples::objects_changed(&before, &format!("{}\n", before.text("objects"))), "objects");
                self.note("commands stay");
            }
            (_, View::Delete) => {
                self.act(Action::Update(Params::of(&[("command", "kubectl delete pods --all")])), "command")
            }
            (choice, View::Create) => self.type_in(["original", "modified"][choice % 2]),
            (choice, View::Writers) => self.type_in(["document", "a", "b"][choice % 3]),
            (_, View::Lessons) if before.get("write").is_some() => self.type_in("lesson"),
            (_, View::Lessons) => self.tab.go_to(View::Patch),
        }
    }

    /// A tab stores its work when it loses the focus, and the other hears of that.
    fn change_tabs(&mut self) {
        self.tab.save();
        if self.tab.state.link.is_none() && self.tab.state.unstored().next().is_none() {
            let fresh = Tab::open(&self.storage, 2, &format!("#view={}", self.tab.state.view.name()));
            assert_same_work(&fresh.state.params, &self.params(), "opening a new tab");
            self.note("new tab");
        }
        std::mem::swap(&mut self.tab, &mut self.other);
        self.typed.swap(0, 1);
        self.tab.act(Action::Dismiss);
        self.before_rewrite = None;
        let before = self.params();
        self.tab.hear();
        let is_told = matches!(self.tab.state.notice, Some(Notice::Remark(_)));
        assert!(is_told || !undo::is_work(&before, &self.params()), "another tab changed the question unseen");
        if let Some((name, text)) = &self.typed[0] {
            assert_eq!(self.tab.text(name), text, "another tab took away what was typed");
            self.note(if is_told { "typing kept from another tab" } else { "typing kept" });
        }
    }

    fn patch_step(&mut self, before: &Params) {
        let document = |text: String| Action::Update(Params::of(&[("document", &text)]));
        if before.bytes() > QUOTA || before.text("document").len() < OBJECTS.len() || self.random.usize(..8) == 0 {
            let length = if self.random.usize(..8) == 0 { QUOTA } else { self.random.usize(..100) };
            return self.act(document(format!("{OBJECTS}# {}\n", "x".repeat(length))), "document");
        }
        let asked = question(before);
        match self.random.usize(..9) {
            choice @ (0 | 6) => self.act(patch::edited(before, PATCHES[choice / 6], true), "patch"),
            1 => self.give_command(before),
            2 => {
                self.act(patch::edited(before, &format!("{} ", before.text("patch")), false), "patch");
                assert_eq!(question(&self.params()), asked, "after typing in the patch");
                self.act(document(format!("{}# more\n", before.text("document"))), "document");
                assert_eq!(question(&self.params()), asked, "after typing in the document");
                self.note("typing keeps the question");
            }
            3 => {
                let patch_type = ["merge", "strategic"][self.random.usize(..2)];
                self.act(patch::chosen(before, "type", patch_type), "patch");
                let (object, options) = question(&self.params());
                assert_eq!((object, options.scope, options.patch_type.name()), (asked.0, asked.1.scope, patch_type));
                self.note("switch");
            }
            _ => {
                let advice = PatchReport::of(before).answer.map(|answer| answer.advice).unwrap_or_default();
                let Some(fix) = advice.iter().find_map(|advice| advice.fix.as_ref()) else { return };
                self.act(patch::fixed(before, fix), "patch");
                let (object, options) = question(&self.params());
                assert_eq!((object, options.scope), (asked.0, asked.1.scope), "after a fix");
                self.note("fix");
            }
        }
    }

    fn give_command(&mut self, before: &Params) {
        let (command, words) = COMMANDS[self.random.usize(..COMMANDS.len())];
        let pasted = self.tab.state.clone().reduce(patch::edited(before, command, true)).params;
        if self.random.bool() {
            self.act(patch::edited(before, command, true), "patch");
        } else {
            (1..=command.len())
                .for_each(|end| self.act(patch::edited(&self.params(), &command[..end], false), "patch"));
            assert_eq!(question(&self.params()), question(&pasted), "typing is not as pasting");
        }
        if before.text("document").starts_with(OBJECTS) {
            let copied = patch::export(&self.params(), Language::Bash, false, None).unwrap().text;
            assert!(words.iter().all(|word| copied.contains(word)), "{copied}");
            self.note("copy keeps the scope");
        }
    }
}

#[test]
fn no_sequence_of_actions_loses_work_or_changes_the_question() {
    let mut checked = BTreeMap::new();
    for seed in 0..36 {
        let storage = Rc::default();
        let [tab, other] = [0, 1].map(|number| Tab::open(&storage, number, "#view=patch"));
        let random = fastrand::Rng::with_seed(seed);
        let mut person = Person {
            random,
            storage,
            tab,
            other,
            before_rewrite: None,
            typed: [None, None],
            lessons: Vec::new(),
            checked,
        };
        println!("seed {seed}");
        (0..80).for_each(|_| person.step());
        person.assert_lessons_are_kept();
        checked = person.checked;
    }
    assert!(checked.len() == 16 && checked.values().all(|times| *times >= 3), "{checked:?}");
}
