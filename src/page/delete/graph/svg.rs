//! A picture as SVG elements. The page and the exported file draw the same ones.

use super::labels::{Bond, Figure, Line, Picture};
use super::layout::{BOX_HEIGHT, BOX_WIDTH};
use crate::page::delete::standing::Standing;

/// All type is monospaced, so that what fits is known without measuring.
const NAME_LETTERS: usize = 22;
const KIND_LETTERS: usize = 25;
const SMALL_LETTERS: usize = 28;
/// Of the small type.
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

/// The children of the `<svg>`.
pub fn draw(Picture { figures, lines, .. }: &Picture) -> Vec<Element> {
    let line = |line: &Line| {
        let class = match line.bond {
            Bond::Blocking if figures[line.owner].in_chain && figures[line.dependent].in_chain => "awaited",
            Bond::Blocking => "blocking",
            Bond::Plain => "plain",
            Bond::Broken => "broken",
            Bond::Past => "past",
            Bond::Uses => "uses",
        };
        Element::new("path", &format!("edge {class}"))
            .with("d", &line.path)
            .with("marker-end", format!("url(#tip-{class})"))
    };
    let tips =
        Element::new("defs", "tips").holding(["awaited", "blocking", "plain", "broken", "past", "uses"].map(arrow_tip));
    [tips].into_iter().chain(lines.iter().map(line)).chain(figures.iter().map(draw_figure)).collect()
}

fn arrow_tip(class: &str) -> Element {
    let sizes =
        [("markerWidth", "8"), ("markerHeight", "8"), ("refX", "7"), ("refY", "4"), ("markerUnits", "userSpaceOnUse")];
    let shape = Element::new("path", &format!("tip {class}")).with("d", "M0 0L8 4L0 8z");
    let marker = Element::new("marker", "").with("id", format!("tip-{class}")).holding([shape]);
    sizes.into_iter().fold(marker, |marker, (name, value)| marker.with(name, value))
}

fn draw_figure(figure: &Figure) -> Element {
    let caption = &figure.caption;
    let classes = [
        (true, caption.standing.class()),
        (caption.is_ghost, "ghost"),
        (figure.is_selected, "selected"),
        (figure.in_chain, "awaited"),
        (figure.is_root_cause, "root-cause"),
    ];
    let class: Vec<_> = classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class).collect();
    let frame = |class, x, y| {
        Element::new("rect", class).at(x, y).with("width", BOX_WIDTH).with("height", BOX_HEIGHT).with("rx", 6)
    };
    let badge = match caption.standing {
        Standing::Stuck if figure.is_root_cause => "stuck · root cause",
        _ if figure.is_root_cause => "root cause",
        _ if caption.speaker.is_none() => &caption.state,
        Standing::Live if caption.is_ghost => "not in the paste",
        Standing::Live => "",
        standing => standing.label(),
    };
    let description = describe(figure);
    let parts = [
        Some(Element::new("title", "").saying(&description)),
        figure.is_written.then(|| frame("halo", 0, 0)),
        figure.is_group.then(|| frame("frame", 4, 4)),
        Some(frame("frame", 0, 0)),
        Some(kind_line(figure)),
        Some(Element::new("text", "name").at(9, 29).saying(&shortened(&caption.name, NAME_LETTERS))),
        pill("state", badge, -8),
        pill("holds", &holds(&caption.finalizers), BOX_HEIGHT as isize - 6),
    ];
    let group = Element::new("g", &format!("node {}", class.join(" ")))
        .with("transform", format!("translate({} {})", figure.x, figure.y));
    let group = group.holding(parts.into_iter().flatten());
    match &caption.speaker {
        Some(id) => group
            .with("role", "button")
            .with("tabindex", 0)
            .with("aria-pressed", figure.is_selected)
            .with("data-select", id),
        None => group.with("role", "img"),
    }
}

/// A group has its counts here, and those are never cut: they are set closer.
fn kind_line(figure: &Figure) -> Element {
    let line = Element::new("text", "kind").at(9, 15);
    let text = &figure.caption.kind;
    if figure.is_group && text.len() > KIND_LETTERS {
        return line.with("textLength", BOX_WIDTH - 18).with("lengthAdjust", "spacingAndGlyphs").saying(text);
    }
    line.saying(&shortened(text, KIND_LETTERS))
}

fn describe(figure: &Figure) -> String {
    let caption = &figure.caption;
    let parts = [
        Some(figure.title()),
        Some(caption.state.clone()),
        caption.is_ghost.then(|| "not in the paste".into()),
        (!caption.finalizers.is_empty()).then(|| format!("with {}", caption.finalizers.join(" and "))),
        figure.is_root_cause.then(|| "root cause".into()),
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
    let width = (text.chars().map(cells).sum::<usize>() as f32 * LETTER_WIDTH) as usize + 10;
    let x = BOX_WIDTH.saturating_sub(width + 5);
    let shape = Element::new("rect", "").at(x, y).with("width", width).with("height", 14).with("rx", 7);
    let label = Element::new("text", "").at(x + width / 2, y + 10).saying(text);
    (!text.is_empty()).then(|| Element::new("g", &format!("pill {class}")).holding([shape, label]))
}

/// Past this, a letter may be as wide as two.
fn cells(letter: char) -> usize {
    1 + usize::from(letter >= '\u{1100}' && !matches!(letter, '…' | '·'))
}

/// Cut in the middle, since generated names differ at their ends.
fn shortened(text: &str, room: usize) -> String {
    if text.chars().map(cells).sum::<usize>() <= room {
        return text.into();
    }
    let most = room / text.chars().map(cells).max().unwrap_or(1);
    let letters = text.chars().count();
    let tail = (most - 1) / 2;
    text.chars().take(most - 1 - tail).chain(['…']).chain(text.chars().skip(letters - tail)).collect()
}
