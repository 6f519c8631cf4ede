//! What the pane about the selected object shows.

use super::current_step::{CurrentStep, Name, Panel};
use super::editing::Editing;
use super::graph::{Graph, Marked};
use super::policies::Policies;
use super::standing::Standing;
use super::why::Why;
use crate::apiserver::Key;
use crate::page::comparison::Comparison;
use crate::report::distinct;
use crate::schema::kinds::POD;
use crate::value::{Value, items_of};
use borsh::{BorshDeserialize, BorshSerialize};

const MEMBERS_LISTED: usize = 500;
const IMAGES_LISTED: usize = 8;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Inspection {
    pub name: Name,
    pub namespace: Option<String>,
    pub standing: Standing,
    pub panels: Vec<Panel>,
    pub panel: Panel,
    pub group: Option<Group>,
    /// The images that it runs or has its Pods run, and a Pod's node.
    pub images: Vec<String>,
    pub node: Option<String>,
    pub details: Details,
}

/// The folded group that the object is in.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Group {
    pub size: usize,
    /// The first few and the selected one, each as an id and a label.
    pub members: Vec<(String, String)>,
    /// The id of its first member, if it can be unfolded.
    pub first: Option<String>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Details {
    Pending,
    Why(Why),
    Policies(Policies),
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
    pub(super) fn of(current: &CurrentStep, graph: &Graph, key: Key, details: Details) -> Self {
        let identity = current.history.end().identity(key);
        let object = current.nearest_version(key);
        let node = object.map_or("", |object| object.node_name());
        Self {
            name: current.name(key),
            namespace: identity.kind.namespaced.then(|| identity.namespace.to_string()),
            standing: current.standing(key),
            panels: current.panels().to_vec(),
            panel: current.panel,
            group: Group::of(current, graph, key),
            images: object.map(|object| images(&object.body["spec"])).unwrap_or_default(),
            node: (identity.kind.is(POD) && !node.is_empty()).then(|| node.into()),
            details,
        }
    }
}

fn images(spec: &Value) -> Vec<String> {
    let pod_specs = [spec, &spec["template"]["spec"], &spec["jobTemplate"]["spec"]["template"]["spec"]];
    let containers =
        pod_specs.into_iter().flat_map(|pod| [&pod["initContainers"], &pod["containers"]]).flat_map(items_of);
    let images = containers.filter_map(|container| container["image"].as_str());
    distinct(images.take(IMAGES_LISTED).map(String::from))
}

impl Group {
    fn of(current: &CurrentStep, graph: &Graph, key: Key) -> Option<Self> {
        let node = graph.node_of(key).filter(|node| node.keys.len() > 1)?;
        let listed =
            node.keys.iter().enumerate().filter(|(position, member)| *position < MEMBERS_LISTED || **member == key);
        let option = |(_, member): (usize, &Key)| {
            let Name { id, label } = current.name(*member);
            (id, format!("{label} ({})", current.standing(*member).label()))
        };
        let first = node.can_unfold.then(|| current.name(node.keys[0]).id);
        Some(Self { size: node.keys.len(), members: listed.map(option).collect(), first })
    }
}

impl Details {
    /// `marked` gets what the graph is to mark.
    pub(super) fn of(current: &CurrentStep, key: Key, is_readonly: bool, must_wait: bool, marked: &mut Marked) -> Self {
        match (current.panel, current.object(key)) {
            (Panel::Why | Panel::Delete, _) if must_wait => Self::Pending,
            (Panel::Why, _) => Self::Why(Why::of(current, key, marked)),
            (Panel::Delete, Some(object)) => Self::Policies(Policies::of(current, key, object)),
            (Panel::Edit, Some(object)) if !is_readonly => Self::Edit(Editing::of(current, key, object)),
            _ => Self::Yaml(Version::of(current, key)),
        }
    }
}

impl Version {
    fn of(current: &CurrentStep, key: Key) -> Self {
        let step = current.step;
        let standing = current.standing(key);
        let change = current.change(key);
        let is_written = current.history.writes(step).iter().any(|write| write.key == key && !write.changes_nothing());
        let remark = match standing {
            Standing::Removed if is_written => format!("Step {step} removes it. This is its last version."),
            Standing::Removed => "It has been removed. This is its last version.".into(),
            Standing::Unborn => "A later step creates it like this.".into(),
            _ if change.is_some() => format!("Step {step} changes the marked lines."),
            _ if is_written => format!("Step {step} creates it."),
            _ if current.object(key).is_some_and(|object| object.is_ghost()) => {
                "It is not in the paste, so this is made up.".into()
            }
            _ => format!("Step {step} does not change it."),
        };
        let earlier_step = if standing == Standing::Removed { current.before_deletion(key) } else { None };
        Self { remark, text: current.yaml(key), change, earlier_step }
    }
}
