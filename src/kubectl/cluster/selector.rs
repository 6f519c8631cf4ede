//! Label and field selectors: `app=web,tier in (a,b),!canary`.

use crate::report::Problem;
use crate::server::validation::formats::names;
use crate::text::excerpt;
use crate::value::{Value, text_of};

/// The fields that can be selected on, besides the name and the namespace.
const FIELDS: [(&str, &str); 7] = [
    ("Pod", "spec.nodeName spec.restartPolicy spec.schedulerName spec.serviceAccountName status.phase status.podIP"),
    ("Namespace", "status.phase"),
    ("Secret", "type"),
    ("Service", "spec.clusterIP spec.type"),
    ("ReplicaSet", "status.replicas"),
    ("Job", "status.successful"),
    ("Event", "involvedObject.kind involvedObject.name involvedObject.namespace involvedObject.uid reason type"),
];

#[derive(Debug, Default)]
pub struct Selector {
    labels: Vec<Requirement>,
    fields: Vec<Requirement>,
}

#[derive(Debug)]
struct Requirement {
    key: String,
    test: Test,
}

#[derive(Debug)]
enum Test {
    Exists,
    Missing,
    In(Vec<String>),
    NotIn(Vec<String>),
    Above(i64),
    Below(i64),
}

impl Test {
    fn passes(&self, value: Option<&str>) -> bool {
        let among = |values: &[String]| values.iter().any(|listed| Some(listed.as_str()) == value);
        let number = value.and_then(|text| text.parse::<i64>().ok());
        match self {
            Self::Exists => value.is_some(),
            Self::Missing => value.is_none(),
            Self::In(values) => among(values),
            Self::NotIn(values) => !among(values),
            Self::Above(bound) => number.is_some_and(|number| number > *bound),
            Self::Below(bound) => number.is_some_and(|number| number < *bound),
        }
    }
}

impl Selector {
    pub fn read(labels: &str, fields: &str) -> Result<Self, Problem> {
        let refuse = |term: &str, examples: &str| {
            let message = format!("`{}` is no valid selector. Write it like {examples}.", excerpt(term.trim()));
            Problem { code: Some(400), ..Problem::new(message) }
        };
        let label = |term| label_requirement(term).ok_or_else(|| refuse(term, "`app=web`, `app in (a,b)` or `!app`"));
        let field = |term| comparison(term).ok_or_else(|| refuse(term, "`status.phase=Failed`"));
        Ok(Self {
            labels: terms(labels).map(label).collect::<Result<_, _>>()?,
            fields: terms(fields).map(field).collect::<Result<_, _>>()?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.fields.is_empty()
    }

    pub fn matches(&self, object: &Value) -> bool {
        let labels = &object["metadata"]["labels"];
        self.labels.iter().all(|Requirement { key, test }| test.passes(labels[key].as_str()))
            && self.fields.iter().all(|Requirement { key, test }| test.passes(Some(&field_value(object, key))))
    }

    pub fn unknown_field(&self, kind: &str) -> Option<&str> {
        let own = FIELDS.iter().find(|(name, _)| *name == kind).map_or("", |(_, fields)| fields);
        let known = |key: &str| own.split(' ').chain(["metadata.name", "metadata.namespace"]).any(|field| field == key);
        self.fields.iter().map(|requirement| requirement.key.as_str()).find(|key| !known(key))
    }
}

fn field_value(object: &Value, field: &str) -> String {
    let stored_as = if field == "status.successful" { "status.succeeded" } else { field };
    let value = stored_as.split('.').fold(object, |value, key| &value[key]);
    match field {
        "status.successful" | "status.replicas" => value.as_i64().unwrap_or(0).to_string(),
        _ => text_of(value).into(),
    }
}

/// Splits at the commas outside parentheses.
fn terms(selector: &str) -> impl Iterator<Item = &str> {
    let mut in_set = false;
    let ends_term = move |letter| {
        in_set = (in_set || letter == '(') && letter != ')';
        letter == ',' && !in_set
    };
    selector.split(ends_term).filter(|_| !selector.trim().is_empty())
}

fn label_requirement(term: &str) -> Option<Requirement> {
    let requirement = |key: &str, test| Requirement { key: key.trim().into(), test };
    let found = if let Some((head, set)) = term.split_once('(') {
        let values = set.trim_end().strip_suffix(')')?.split(',').map(|value| value.trim().into()).collect();
        match head.trim().split_once(' ').map(|(key, operator)| (key, operator.trim()))? {
            (key, "in") => requirement(key, Test::In(values)),
            (key, "notin") => requirement(key, Test::NotIn(values)),
            _ => return None,
        }
    } else if term.contains('=') {
        comparison(term)?
    } else if let Some((key, bound)) = term.split_once(['>', '<']) {
        let test = if term.contains('>') { Test::Above } else { Test::Below };
        requirement(key, test(bound.trim().parse().ok()?))
    } else {
        term.trim().strip_prefix('!').map_or(requirement(term, Test::Exists), |key| requirement(key, Test::Missing))
    };
    let values = if let Test::In(values) | Test::NotIn(values) = &found.test { values.as_slice() } else { &[] };
    let valid = names::qualified_name(&found.key).is_empty() && values.iter().all(|v| names::label_value(v).is_empty());
    valid.then_some(found)
}

fn comparison(term: &str) -> Option<Requirement> {
    let (key, value) = term.split_once('=')?;
    let values = vec![value.strip_prefix('=').unwrap_or(value).trim().into()];
    Some(match key.strip_suffix('!') {
        Some(key) => Requirement { key: key.trim().into(), test: Test::NotIn(values) },
        None => Requirement { key: key.trim().into(), test: Test::In(values) },
    })
}
