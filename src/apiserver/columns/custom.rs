//! A CustomResourceDefinition's `additionalPrinterColumns`.

use crate::apiserver::display::age;
use crate::schema::version_of;
use crate::value::json_path::{JsonPath, plain_text};
use crate::value::{Value, items_of, text_of};

pub struct PrinterColumn<'a> {
    pub heading: &'a str,
    pub is_wide: bool,
    /// Such as `integer` or `date`.
    cell_type: &'a str,
    path: Option<JsonPath>,
}

pub fn printer_columns<'a>(definition: &'a Value, api_version: &str) -> Vec<PrinterColumn<'a>> {
    let version =
        items_of(&definition["spec"]["versions"]).iter().find(|version| version["name"] == version_of(api_version));
    let columns = version.map_or(&[][..], |version| items_of(&version["additionalPrinterColumns"]));
    columns.iter().map(PrinterColumn::read).collect()
}

impl<'a> PrinterColumn<'a> {
    fn read(column: &'a Value) -> Self {
        Self {
            heading: text_of(&column["name"]),
            is_wide: column["priority"].as_i64() > Some(0),
            cell_type: text_of(&column["type"]),
            path: JsonPath::template(&format!("{{{}}}", text_of(&column["jsonPath"]))).ok(),
        }
    }

    /// Only the first match is shown, and only if it is of the column's type.
    pub fn cell(&self, object: &Value, now: i64) -> String {
        let found = self.path.as_ref().and_then(|path| path.find(object).ok()).unwrap_or_default();
        match (self.cell_type, found.first()) {
            (_, None | Some(Value::Null)) => String::new(),
            ("string", Some(value)) => plain_text(value),
            ("integer", Some(Value::Number(number))) if number.is_f64() => {
                number.as_f64().unwrap_or_default().trunc().to_string()
            }
            ("integer" | "number", Some(Value::Number(number))) => number.to_string(),
            ("boolean", Some(Value::Bool(flag))) => flag.to_string(),
            ("date", Some(time @ Value::String(_))) => age(time, now).unwrap_or("<invalid>".into()),
            _ => String::new(),
        }
    }
}
