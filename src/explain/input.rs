//! Arguments as values, with every problem and note labelled by the argument that it is in.

use crate::report::{Advice, Format, Problem};
use crate::schema::kinds::{DEFINITION, is_kind};
use crate::schema::{Definition, group_of};
use crate::text::{self, Object, Reading};
use crate::value::{Path, Value, text_of};

/// One value from a text.
pub struct Source<'t> {
    pub text: &'t str,
    pub object: Object,
    /// The objects that were pasted beside it.
    pub others: Vec<Object>,
    pub format: Format,
    pub notes: Vec<Advice>,
}

/// Reads the argument called `input`, which must hold exactly one document.
pub fn read_one<'t>(
    input: &str,
    text: &'t str,
    read: fn(&str) -> Result<Reading, Problem>,
) -> Result<Source<'t>, Problem> {
    let reading = read(text).map_err(|problem| problem.in_input(input))?;
    only_one(input, text, reading)
}

/// As [`read_one`], but of several objects `choose` may pick one. Beside its own definition, an object needs no picking.
pub fn read_chosen<'t>(
    input: &str,
    text: &'t str,
    choose: &dyn Fn(&[Object]) -> Option<usize>,
) -> Result<Source<'t>, Problem> {
    let reading = text::read_value(text).map_err(|problem| problem.in_input(input))?;
    let has_several_documents = reading.documents.len() > 1;
    if has_several_documents || reading.documents.iter().any(text::is_list) {
        let mut others = text::objects(reading.documents.clone());
        let mut chosen = choose(&others);
        if chosen.is_none() && has_several_documents && others.len() == 2 {
            chosen = defined_beside(&others);
        }
        if let Some(index) = chosen {
            let object = others.remove(index);
            return Ok(Source { others, ..labelled(input, text, object, reading) });
        }
    }
    only_one(input, text, reading).map_err(|mut problem| {
        if has_several_documents {
            problem.message.push_str(" Or give the patch the `kind` and `metadata.name` of one.");
        }
        problem
    })
}

fn only_one<'t>(input: &str, text: &'t str, mut reading: Reading) -> Result<Source<'t>, Problem> {
    let refuse = |message: String, line| Err(Problem::new(message).at(line, 1).in_input(input));
    let count = reading.documents.len();
    if count > 1 {
        let message = format!("{} is {count} documents, with `---` between them. Give one at a time.", title(input));
        return refuse(message, text::line_of(text, 1, &Path::root()).unwrap_or(1));
    }
    let Some(value) = reading.documents.pop() else {
        return refuse(format!("{} is empty.", title(input)), 1);
    };
    Ok(labelled(input, text, Object { value, document: 0, path: Path::root() }, reading))
}

fn labelled<'t>(input: &str, text: &'t str, object: Object, reading: Reading) -> Source<'t> {
    let notes = reading.notes.into_iter().map(|note| note.in_input(input)).collect();
    Source { text, object, others: Vec::new(), format: reading.format, notes }
}

/// An argument as the subject of a sentence.
fn title(input: &str) -> String {
    match input {
        "a" | "b" => format!("Writer {}'s edit", input.to_ascii_uppercase()),
        "modified" => "The edited copy".into(),
        _ => format!("The {input}"),
    }
}

/// Whether `crd` is the CustomResourceDefinition of `object`'s kind.
pub fn defines(crd: &Value, object: &Value) -> bool {
    is_kind(crd, DEFINITION)
        && crd["spec"]["names"]["kind"] == object["kind"]
        && crd["spec"]["group"] == group_of(text_of(&object["apiVersion"]))
}

/// The first object whose CustomResourceDefinition opens the paste, or which opens it and has its definition next.
pub fn defined_beside(objects: &[Object]) -> Option<usize> {
    let values = || objects.iter().map(|object| &object.value);
    let leading: Vec<_> = values().take_while(|value| is_kind(value, DEFINITION)).collect();
    if leading.is_empty() {
        return defines(&objects.get(1)?.value, &objects.first()?.value).then_some(0);
    }
    values().position(|value| leading.iter().any(|crd| defines(crd, value)))
}

/// The definition of `document`'s kind in a schema text, which may hold a whole bundle of CRDs.
pub fn read_definition(schema: Option<&str>, document: &Value) -> Result<Option<Definition>, Problem> {
    let Some(text) = schema else { return Ok(None) };
    Definition::remembered(text, document, &|| definition_in(text, document))
        .map_err(|problem| problem.in_input("schema"))
}

fn definition_in(text: &str, document: &Value) -> Result<Option<Definition>, Problem> {
    fn defined_kind(schema: &Object) -> Option<&str> {
        schema.value["spec"]["names"]["kind"].as_str()
    }
    let schemas = text::objects(text::read_value(text)?.documents);
    let wanted = document["kind"].as_str();
    let Some(schema) = schemas.iter().find(|schema| defined_kind(schema) == wanted).or(schemas.first()) else {
        return Ok(None);
    };
    if let Some(defined) = defined_kind(schema)
        && let Some(wanted) = wanted
        && defined != wanted
    {
        return Err(Problem::new(format!("The CustomResourceDefinition defines {defined}, not {wanted}.")));
    }
    Definition::read(&schema.value, text_of(&document["apiVersion"])).map(Some)
}
