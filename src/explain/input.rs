//! Arguments as values, with every problem and note labelled by the argument that it is in.

use crate::report::{Advice, Format, Problem};
use crate::schema::Definition;
use crate::text::{self, Object, Reading};
use crate::value::{Path, Value, text_of};

/// One value from a text.
pub struct Source<'t> {
    pub text: &'t str,
    pub object: Object,
    pub format: Format,
    pub notes: Vec<Advice>,
}

/// Reads the argument called `input`, which must hold exactly one document.
pub fn read_one<'t>(
    input: &str,
    text: &'t str,
    read: fn(&str) -> Result<Reading, Problem>,
) -> Result<Source<'t>, Problem> {
    only_one(input, text, read(text).map_err(|problem| problem.in_input(input))?)
}

/// As [`read_one`], but of several objects `choose` may pick one.
pub fn read_chosen<'t>(
    input: &str,
    text: &'t str,
    choose: &dyn Fn(&[Object]) -> Option<usize>,
) -> Result<Source<'t>, Problem> {
    let reading = text::read_value(text).map_err(|problem| problem.in_input(input))?;
    if reading.documents.len() > 1 || reading.documents.iter().any(text::is_list) {
        let mut objects = text::objects(reading.documents.clone());
        if let Some(index) = choose(&objects) {
            return Ok(labelled(input, text, objects.swap_remove(index), reading));
        }
    }
    let hint =
        if reading.documents.len() > 1 { " Or give the patch the `kind` and `metadata.name` of one." } else { "" };
    only_one(input, text, reading).map_err(|problem| Problem { message: problem.message + hint, ..problem })
}

fn only_one<'t>(input: &str, text: &'t str, mut reading: Reading) -> Result<Source<'t>, Problem> {
    let refuse = |message: String, line| Err(Problem::new(message).at(line, 1).in_input(input));
    match (reading.documents.pop(), reading.documents.len()) {
        (None, _) => refuse(format!("{} is empty.", title(input)), 1),
        (Some(value), 0) => Ok(labelled(input, text, Object { value, document: 0, path: Path::root() }, reading)),
        (_, others) => refuse(
            format!("{} is {} documents, with `---` between them. Give one at a time.", title(input), others + 1),
            text::line_of(text, 1, &Path::root()).unwrap_or(1),
        ),
    }
}

fn labelled<'t>(input: &str, text: &'t str, object: Object, Reading { format, notes, .. }: Reading) -> Source<'t> {
    Source { text, object, format, notes: notes.into_iter().map(|note| note.in_input(input)).collect() }
}

/// An argument as the subject of a sentence.
fn title(input: &str) -> String {
    match input {
        "a" | "b" => format!("Writer {}'s edit", input.to_uppercase()),
        "modified" => "The edited copy".into(),
        _ => format!("The {input}"),
    }
}

/// The definition of `document`'s kind in a schema text, which may hold a whole bundle of CRDs.
pub fn read_definition(schema: Option<&str>, document: &Value) -> Result<Option<Definition>, Problem> {
    let read = |text| {
        let schemas = text::objects(text::read_value(text)?.documents);
        let kind_of = |schema: &Object| schema.value["spec"]["names"]["kind"].as_str().map(String::from);
        let wanted = document["kind"].as_str();
        let Some(schema) = schemas.iter().find(|it| kind_of(it).as_deref() == wanted).or(schemas.first()) else {
            return Ok(None);
        };
        if let Some((defined, wanted)) = kind_of(schema).zip(wanted).filter(|(defined, wanted)| defined != wanted) {
            return Err(Problem::new(format!("The CustomResourceDefinition defines {defined}, not {wanted}.")));
        }
        Definition::read(&schema.value, text_of(&document["apiVersion"])).map(Some)
    };
    schema
        .map_or(Ok(None), |text| Definition::remembered(text, document, &|| read(text)))
        .map_err(|problem| problem.in_input("schema"))
}
