//! Arguments as values, with every problem and note labelled by the argument that it is in.

use crate::report::{Advice, Format, Problem};
use crate::schema::Definition;
use crate::text::{self, Object, Places, Reading};
use crate::value::{Path, Value, text_of};

/// One value from a text.
pub struct Source<'t> {
    pub text: &'t str,
    pub object: Object,
    pub format: Format,
    pub notes: Vec<Advice>,
}

impl Source<'_> {
    /// Finds the lines of places in the value.
    pub fn locator(&self) -> impl Fn(&Path) -> Option<usize> {
        let (places, Object { document, path: base, .. }) = (Places::of(self.text), &self.object);
        move |path| places.line_of(*document, &Path([&base.0[..], &path.0].concat()))
    }
}

/// Reads the argument called `input`, which must hold exactly one document.
pub fn read_one<'t>(
    input: &str,
    text: &'t str,
    read: fn(&str) -> Result<Reading, Problem>,
) -> Result<Source<'t>, Problem> {
    let Reading { mut documents, format, notes } = read(text).map_err(|problem| problem.in_input(input))?;
    let refuse = |message: String, line| Err(Problem::new(message).at(line, 1).in_input(input));
    match documents.pop() {
        None => refuse(format!("{} is empty.", title(input)), 1),
        Some(_) if !documents.is_empty() => refuse(
            format!("{} holds {} documents. Give one at a time.", title(input), documents.len() + 1),
            text::line_of(text, 1, &Path::root()).unwrap_or(1),
        ),
        Some(value) => Ok(Source {
            text,
            object: Object { value, document: 0, path: Path::root() },
            format,
            notes: notes.into_iter().map(|note| note.in_input(input)).collect(),
        }),
    }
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
    schema.map_or(Ok(None), read).map_err(|problem| problem.in_input("schema"))
}
