//! A scenario to take away: as a script for a real cluster, and as a picture of the current step.

use super::cache;
use super::command_view::CommandView;
use super::graph::svg::{Element, draw};
use super::graph::{Bond, Picture};
use super::scene::Look;
use super::standing::Standing;
use crate::page::work::Question;
use crate::report::{Problem, unfolded};
use crate::scenario::{self, PlayedCommand, Replay};
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};

/// The light theme, since few programs that read SVG know CSS variables.
const COLOURS: [(&str, &str); 15] = [
    ("surface", "#fff"),
    ("sunken", "#f6f8fb"),
    ("line", "#d9dee7"),
    ("line-strong", "#b9c1ce"),
    ("text", "#1a2230"),
    ("muted", "#535e70"),
    ("accent", "#2257c5"),
    ("accent-soft", "#e9f0fd"),
    ("warn", "#7d4e00"),
    ("warn-soft", "#fff6df"),
    ("bad", "#b3212d"),
    ("bad-soft", "#fdedee"),
    ("good", "#14692f"),
    ("good-soft", "#e5f6ea"),
    ("mono", "monospace"),
];

#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Export {
    Script,
    Svg,
    Mermaid,
}

impl Export {
    pub const ALL: [Self; 3] = [Self::Script, Self::Svg, Self::Mermaid];

    pub fn label(self) -> &'static str {
        match self {
            Self::Script => "Shell script",
            Self::Svg => "SVG",
            Self::Mermaid => "Mermaid",
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Script => "scenario.sh",
            Self::Svg => "owners.svg",
            Self::Mermaid => "owners.mmd",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Script => "Replays the commands on a real cluster, on harmless stand-ins in a scratch namespace.",
            Self::Svg => "The graph at this step, as a picture.",
            Self::Mermaid => "The graph at this step, for a `mermaid` block in Markdown.",
        }
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Exported {
    pub text: String,
    /// Where a script does not replay what the screen shows.
    pub limits: Vec<String>,
}

impl Question for Export {
    type Answer = Exported;

    fn answer(&self, params: &Params) -> Result<Exported, Problem> {
        let write = match self {
            Self::Script => {
                let Replay { script, limits } = scenario::script(&cache::current_step(params)?.history)?;
                return Ok(Exported { text: unfolded(&script), limits });
            }
            Self::Svg => svg,
            Self::Mermaid => mermaid,
        };
        let mut picture = Look { is_readonly: true, is_at_rest: true }.answer(params)?.picture;
        for figure in &mut picture.figures {
            figure.is_selected = false;
        }
        Ok(Exported { text: write(&picture), limits: Vec::new() })
    }
}

/// Every command with its answer, whichever step is on show.
pub fn played_commands(params: &Params) -> Result<Vec<PlayedCommand>, Problem> {
    let history = cache::current_step(params)?.history.clone();
    let played = |command| {
        let CommandView { mut played, printed_after, .. } = CommandView::in_history(&history, command);
        played.output += &printed_after;
        played
    };
    Ok(history.commands().iter().map(played).collect())
}

fn svg(picture: &Picture) -> String {
    let mut sheet = escaped(include_str!("../../../www/styles/graph.css"));
    for (name, value) in COLOURS {
        sheet = sheet.replace(&format!("var(--{name})"), value);
    }
    let Picture { width, height, .. } = picture;
    let shapes: String = draw(picture).iter().map(|element| markup(element) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"owners\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"system-ui, sans-serif\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{shapes}<style>\n{sheet}</style>\n</svg>\n"
    )
}

fn markup(Element { tag, attributes, text, children }: &Element) -> String {
    let is_for_the_page = |name| matches!(name, "role" | "tabindex" | "aria-pressed" | "data-select");
    let kept = attributes.iter().filter(|(name, value)| !value.is_empty() && !is_for_the_page(name));
    let attributes: String = kept.map(|(name, value)| format!(" {name}=\"{}\"", escaped(value))).collect();
    format!("<{tag}{attributes}>{}{}</{tag}>", escaped(text), children.iter().map(markup).collect::<String>())
}

fn escaped(text: &str) -> String {
    let is_no_xml = |letter: char| letter.is_control() && letter != '\n' || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let printable = text.replace(is_no_xml, " ");
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn mermaid(picture: &Picture) -> String {
    let mut text = String::from("flowchart LR\n");
    for (index, figure) in picture.figures.iter().enumerate() {
        let caption = &figure.caption;
        let state = (figure.is_group || caption.standing != Standing::Live).then(|| caption.state.clone());
        let ghost = caption.is_ghost.then(|| "not in the paste".into());
        let lines = [figure.title()]
            .into_iter()
            .chain(state)
            .chain(ghost)
            .chain(caption.finalizers.clone())
            .chain(figure.is_root_cause.then(|| "root cause".into()));
        let label = lines.map(|line| entities(&line)).collect::<Vec<_>>().join("<br>");
        text += &format!("  n{index}[\"{label}\"]:::{}\n", caption.standing.class().replace('-', "_"));
        if figure.is_root_cause {
            text += &format!("  style n{index} stroke:#b3212d,stroke-width:3px\n");
        }
    }
    for line in &picture.lines {
        let arrow = match line.bond {
            Bond::Blocking => "== blocks ==>",
            Bond::Plain => "-->",
            Bond::Broken => "-- broken --x",
            Bond::Past => "-.-",
            Bond::Uses => "-. uses .->",
        };
        text += &format!("  n{} {arrow} n{}\n", line.owner, line.dependent);
    }
    text + "  classDef terminating,stuck,stopping fill:#fff6df,stroke:#7d4e00,color:#1a2230\n  \
            classDef removed fill:#f6f8fb,stroke:#b9c1ce,color:#535e70\n"
}

/// Mermaid reads `#60;` as a character, and nothing in it as syntax.
fn entities(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || " -./,".contains(letter);
    text.chars().map(|letter| if is_plain(letter) { letter.into() } else { format!("#{};", letter as u32) }).collect()
}
