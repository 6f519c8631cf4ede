//! The graph at one step, as SVG elements. The page and the exported file draw the same ones.

use super::analysis::Why;
use super::count;
use super::graph::{BOX_HEIGHT, BOX_WIDTH, Edge, Graph, Node};
use super::moment::{Moment, Standing};
use crate::deletion::Key;
use crate::deletion::kinds::{Kind, NAMESPACE};
use crate::server::delete::namespace_finalizers;
use crate::value::text_of;
use std::collections::BTreeSet;

const NAME_LETTERS: usize = 22;
const SMALL_LETTERS: usize = 28;
/// Of the small type, which is monospaced so that a pill can be sized without measuring.
const LETTER_WIDTH: f32 = 5.45;

pub struct Element {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    fn new(tag: &'static str, class: &str) -> Self {
        Self { tag, attributes: vec![("class", class.into())], text: String::new(), children: Vec::new() }
    }

    fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    fn at(self, x: usize, y: isize) -> Self {
        self.with("x", x).with("y", y)
    }

    fn saying(self, text: &str) -> Self {
        Self { text: text.into(), ..self }
    }

    fn holding(self, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }
}

/// What a box says.
pub struct Caption {
    pub kind: String,
    pub name: String,
    pub standing: Standing,
    /// Its standing in words, or each standing's count for a group.
    pub state: String,
    pub finalizers: Vec<String>,
    pub is_ghost: bool,
    /// The object that a click selects.
    pub speaker: Option<Key>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Bond {
    /// The reference, or its object, is gone.
    Past,
    Plain,
    Blocking,
    Broken,
}

pub fn bond(moment: &Moment, edge: &Edge) -> Bond {
    let bonds = edge.ties.iter().filter_map(|(key, tie)| {
        let reference = moment.object(*key)?.owners.iter().find(|reference| reference.uid == tie.uid)?;
        Some(if tie.is_broken {
            Bond::Broken
        } else if reference.blocking {
            Bond::Blocking
        } else {
            Bond::Plain
        })
    });
    bonds.max().unwrap_or(Bond::Past)
}

pub fn caption(moment: &Moment, node: &Node) -> Caption {
    let (store, tally) = (moment.history.end(), moment.tally(node.keys.iter().copied()));
    let standing = tally.first().map_or(Standing::Removed, |(standing, _)| *standing);
    let speaker = node.keys.iter().copied().find(|key| moment.standing(*key) == standing);
    let counts = || tally.iter().map(|(standing, number)| count(*number, standing.label(), standing.label()));
    let (kind, name, state) = match (&node.keys[..], &node.missing[..]) {
        ([], [(kind, name)]) => (kind.clone(), name.clone(), "not found".into()),
        ([], owners) => (String::new(), count(owners.len(), "owner", "owners"), "not found".into()),
        ([key], _) => {
            (store.identity(*key).kind.name.clone(), store.identity(*key).name.clone(), standing.label().into())
        }
        ([first, ..], _) => {
            let kind = &store.identity(*first).kind;
            let is_uniform = node.keys.iter().all(|key| store.identity(*key).kind.name == kind.name);
            let name = count(node.keys.len(), "", &if is_uniform { plural(kind) } else { "objects".into() });
            let state = counts().collect::<Vec<_>>().join(", ");
            (state.clone(), name, if tally.len() == 1 { standing.label().into() } else { state })
        }
    };
    let is_ghost = speaker.and_then(|key| moment.likeness(key)).is_none_or(|object| object.is_ghost());
    Caption {
        kind,
        name,
        standing,
        state,
        finalizers: speaker.map(|key| finalizers(moment, key)).unwrap_or_default(),
        is_ghost,
        speaker,
    }
}

fn finalizers(moment: &Moment, key: Key) -> Vec<String> {
    let Some(object) = moment.object(key) else { return Vec::new() };
    let in_spec = moment.history.end().identity(key).kind.is(NAMESPACE) && object.is_terminating();
    let in_spec = namespace_finalizers(&object.body).iter().filter(|_| in_spec).map(|name| text_of(name).into());
    let grace = object.lifecycle.in_grace_period().then(|| "grace period".into());
    object.lifecycle.finalizers.iter().cloned().chain(in_spec).chain(grace).collect()
}

/// `NetworkPolicies`: the resource's name with the kind's capitals.
fn plural(kind: &Kind) -> String {
    let mut capitals = kind.name.chars();
    kind.plural
        .chars()
        .map(|letter| capitals.next().filter(|own| own.eq_ignore_ascii_case(&letter)).unwrap_or(letter))
        .collect()
}

/// The children of the `<svg>`. `why` is the chain to mark.
pub fn draw(moment: &Moment, graph: &Graph, why: Option<&Why>) -> Vec<Element> {
    let written: BTreeSet<_> = moment.history.writes(moment.step).map(|write| write.key).collect();
    let touches = |node: &Node, keys: &BTreeSet<Key>| node.keys.iter().any(|key| keys.contains(key));
    let in_chain = |node: &Node| why.is_some_and(|why| touches(node, &why.chain));
    let line = |edge: &Edge| {
        let class = match bond(moment, edge) {
            Bond::Blocking if in_chain(&graph.nodes[edge.owner]) && in_chain(&graph.nodes[edge.dependent]) => "awaited",
            Bond::Blocking => "blocking",
            Bond::Plain => "plain",
            Bond::Broken => "broken",
            Bond::Past => "past",
        };
        Element::new("path", &format!("edge {class}"))
            .with("d", graph.path(edge))
            .with("marker-end", format!("url(#tip-{class})"))
    };
    let boxed = |node: &Node| {
        let marks = Marks {
            is_selected: moment.selected.is_some_and(|key| node.keys.contains(&key)),
            is_written: touches(node, &written),
            in_chain: in_chain(node),
            is_root_cause: why.is_some_and(|why| touches(node, &why.roots)),
        };
        draw_node(moment, node, &marks)
    };
    let tips = Element::new("defs", "tips").holding(["awaited", "blocking", "plain", "broken", "past"].map(arrow_tip));
    [tips].into_iter().chain(graph.edges.iter().map(line)).chain(graph.nodes.iter().map(boxed)).collect()
}

fn arrow_tip(class: &str) -> Element {
    let sizes =
        [("markerWidth", "8"), ("markerHeight", "8"), ("refX", "7"), ("refY", "4"), ("markerUnits", "userSpaceOnUse")];
    let shape = Element::new("path", &format!("tip {class}")).with("d", "M0 0L8 4L0 8z");
    let marker = Element::new("marker", "").with("id", format!("tip-{class}")).holding([shape]);
    sizes.into_iter().fold(marker, |marker, (name, value)| marker.with(name, value))
}

struct Marks {
    is_selected: bool,
    is_written: bool,
    in_chain: bool,
    is_root_cause: bool,
}

fn draw_node(moment: &Moment, node: &Node, marks: &Marks) -> Element {
    let caption = caption(moment, node);
    let is_group = node.keys.len() + node.missing.len() > 1;
    let classes = [
        (true, caption.standing.class()),
        (caption.is_ghost, "ghost"),
        (marks.is_selected, "selected"),
        (marks.in_chain, "awaited"),
        (marks.is_root_cause, "root-cause"),
    ];
    let class: Vec<_> = classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class).collect();
    let frame = |class, x, y| {
        Element::new("rect", class).at(x, y).with("width", BOX_WIDTH).with("height", BOX_HEIGHT).with("rx", 6)
    };
    let badge = match caption.standing {
        _ if marks.is_root_cause && caption.standing == Standing::Terminating => "Terminating · root cause",
        _ if marks.is_root_cause => "root cause",
        _ if caption.speaker.is_none() => &caption.state,
        Standing::Live if caption.is_ghost => "not in the paste",
        Standing::Live => "",
        standing => standing.label(),
    };
    let description = describe(&caption, is_group, marks);
    let parts = [
        Some(Element::new("title", "").saying(&description)),
        marks.is_written.then(|| frame("halo", 0, 0)),
        is_group.then(|| frame("frame", 4, 4)),
        Some(frame("frame", 0, 0)),
        Some(Element::new("text", "kind").at(9, 15).saying(&shortened(&caption.kind, SMALL_LETTERS))),
        Some(Element::new("text", "name").at(9, 29).saying(&shortened(&caption.name, NAME_LETTERS))),
        pill("state", badge, -8),
        pill("holds", &holds(&caption.finalizers), BOX_HEIGHT as isize - 6),
    ];
    let group = Element::new("g", &format!("node {}", class.join(" ")))
        .with("transform", format!("translate({} {})", node.x, node.y));
    let group = group.holding(parts.into_iter().flatten());
    match caption.speaker.map(|key| &moment.history.end().identity(key).id) {
        Some(id) => group
            .with("role", "button")
            .with("tabindex", 0)
            .with("aria-pressed", marks.is_selected)
            .with("data-select", id),
        None => group.with("role", "img"),
    }
}

fn describe(caption: &Caption, is_group: bool, marks: &Marks) -> String {
    let title = if is_group { caption.name.clone() } else { format!("{} {}", caption.kind, caption.name) };
    let parts = [
        Some(title),
        Some(caption.state.clone()),
        caption.is_ghost.then(|| "not in the paste".into()),
        (!caption.finalizers.is_empty()).then(|| format!("with {}", caption.finalizers.join(" and "))),
        marks.is_root_cause.then(|| "root cause".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Several finalizers fit only without their domains.
fn holds(finalizers: &[String]) -> String {
    let whole = finalizers.join(", ");
    let short = finalizers.iter().map(|name| name.rsplit('/').next().unwrap_or(name)).collect::<Vec<_>>().join(", ");
    shortened(if whole.len() <= SMALL_LETTERS { &whole } else { &short }, SMALL_LETTERS)
}

/// A label astride the box's edge, flush right.
fn pill(class: &str, text: &str, y: isize) -> Option<Element> {
    let width = (text.chars().count() as f32 * LETTER_WIDTH) as usize + 10;
    let x = BOX_WIDTH.saturating_sub(width + 5);
    let shape = Element::new("rect", "").at(x, y).with("width", width).with("height", 14).with("rx", 7);
    let label = Element::new("text", "").at(x + width / 2, y + 10).saying(text);
    (!text.is_empty()).then(|| Element::new("g", &format!("pill {class}")).holding([shape, label]))
}

/// Cut in the middle, since generated names differ at their ends.
fn shortened(text: &str, most: usize) -> String {
    let letters = text.chars().count();
    if letters <= most {
        return text.into();
    }
    let tail = (most - 1) / 2;
    text.chars().take(most - 1 - tail).chain(['…']).chain(text.chars().skip(letters - tail)).collect()
}
