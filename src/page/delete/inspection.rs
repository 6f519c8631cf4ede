//! What the pane about the selected object shows.

use super::editing::Editing;
use super::graph::Graph;
use super::moment::{Moment, Name, Panel, Standing};
use super::outlook::Outlook;
use super::why::{Chain, Why};
use crate::cluster::Key;
use crate::page::comparison::Comparison;
use borsh::{BorshDeserialize, BorshSerialize};

const MEMBERS_LISTED: usize = 500;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Inspection {
    pub name: Name,
    pub namespace: Option<String>,
    pub standing: Standing,
    pub panels: Vec<Panel>,
    pub panel: Panel,
    pub group: Option<Group>,
    pub details: Details,
}

/// The folded group that the object is in.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Group {
    pub size: usize,
    /// The first few and the selected one, each as an id and a label.
    pub members: Vec<(String, String)>,
    /// The index of its first member, if it can be unfolded.
    pub first: Option<usize>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Details {
    Pending,
    Why(Why),
    Outlook(Outlook),
    Edit(Editing),
    Yaml(Version),
}

/// The object's text at this step.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Version {
    pub remark: String,
    pub text: String,
    pub change: Option<Comparison>,
    /// For one that is removed: the last step before its deletion.
    pub earlier_step: Option<usize>,
}

impl Inspection {
    pub(super) fn of(moment: &Moment, graph: &Graph, key: Key, details: Details) -> Self {
        let identity = moment.history.end().identity(key);
        Self {
            name: moment.name(key),
            namespace: identity.kind.namespaced.then(|| identity.namespace.to_string()),
            standing: moment.standing(key),
            panels: moment.panels().to_vec(),
            panel: moment.panel,
            group: Group::of(moment, graph, key),
            details,
        }
    }
}

impl Group {
    fn of(moment: &Moment, graph: &Graph, key: Key) -> Option<Self> {
        let node = graph.node_of(key).filter(|node| node.keys.len() > 1)?;
        let listed =
            node.keys.iter().enumerate().filter(|(position, member)| *position < MEMBERS_LISTED || **member == key);
        let option = |(_, member): (usize, &Key)| {
            let Name { id, label } = moment.name(*member);
            (id, format!("{label} ({})", moment.standing(*member).label()))
        };
        let first = node.keys.first().filter(|_| node.can_unfold).map(|key| key.index());
        Some(Self { size: node.keys.len(), members: listed.map(option).collect(), first })
    }
}

impl Details {
    /// `chain` gets what the graph is to mark.
    pub(super) fn of(moment: &Moment, key: Key, is_readonly: bool, must_wait: bool, chain: &mut Chain) -> Self {
        match (moment.panel, moment.object(key)) {
            (Panel::Why | Panel::Delete, _) if must_wait => Self::Pending,
            (Panel::Why, _) => Self::Why(Why::of(moment, key, chain)),
            (Panel::Delete, Some(object)) => Self::Outlook(Outlook::of(moment, key, object)),
            (Panel::Edit, Some(object)) if !is_readonly => Self::Edit(Editing::of(moment, key, object)),
            _ => Self::Yaml(Version::of(moment, key)),
        }
    }
}

impl Version {
    fn of(moment: &Moment, key: Key) -> Self {
        let (step, standing, change) = (moment.step, moment.standing(key), moment.change(key));
        let is_written = moment.history.writes(step).any(|write| write.key == key && !write.changes_nothing());
        let remark = match standing {
            Standing::Removed if is_written => format!("Step {step} removes it. This is its last version."),
            Standing::Removed => "It has been removed. This is its last version.".into(),
            Standing::Unborn => "A later step creates it like this.".into(),
            _ if change.is_some() => format!("Step {step} changes the marked lines."),
            _ if is_written => format!("Step {step} creates it."),
            _ if moment.object(key).is_some_and(|object| object.is_ghost()) => {
                "It is not in the paste, so this is made up.".into()
            }
            _ => format!("Step {step} does not change it."),
        };
        let earlier_step = moment.before_deletion(key).filter(|_| standing == Standing::Removed);
        Self { remark, text: moment.yaml(key), change, earlier_step }
    }
}
