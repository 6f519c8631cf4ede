//! An object's values as a rule sees them, which depends on their schema.

use super::cost;
use super::names::escaped;
use super::results::items_of;
use super::special::Special;
use crate::server::custom::schema::property;
use crate::server::validation::formats::lenient_duration;
use crate::value::{Value, text_of};
use base64::Engine;
use cel::ExecutionError;
use cel::common::traits::{Adder, Container, Indexer, Iterable, Sizer, Zeroer};
use cel::common::types::{CelBool, CelBytes, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString, Type};
use cel::common::value::{CowVal, Val};
use std::collections::HashMap;

/// Of a whole resource's `metadata`, a rule sees only the name and its prefix.
pub fn convert<'v>(value: &'v Value, schema: &Value, is_resource: bool) -> Box<dyn Val + 'v> {
    if cost::charge(1).is_err() {
        return Box::new(CelNull);
    }
    match value {
        Value::Null => Box::new(CelNull),
        Value::Bool(flag) => Box::new(CelBool::from(*flag)),
        Value::Number(number) => match (number.as_i64(), number.as_f64().unwrap_or_default(), text_of(&schema["type"]))
        {
            (None, real, "integer") => Box::new(CelInt::from(real as i64)),
            (_, real, "number") | (None, real, _) => Box::new(CelDouble::from(real)),
            (Some(whole), ..) => Box::new(CelInt::from(whole)),
        },
        Value::String(text) => {
            formatted(text, text_of(&schema["format"])).unwrap_or_else(|| Box::new(CelString::from(&**text)))
        }
        Value::Array(items) => {
            let list =
                CelList::from(items.iter().map(|item| convert(item, &schema["items"], false)).collect::<Vec<_>>());
            match text_of(&schema["x-kubernetes-list-type"]) {
                "set" => Box::new(Unordered { list, is_set: true }),
                "map" => Box::new(Unordered { list, is_set: false }),
                _ => Box::new(list),
            }
        }
        Value::Object(map) => {
            let mut entries = HashMap::with_capacity(map.len());
            for (key, child) in map {
                let converted = match key.as_str() {
                    // A field that is null counts as absent; an entry of a map does not.
                    _ if child.is_null() && schema["properties"].get(key).is_some() => continue,
                    "metadata" if is_resource => names_of(child),
                    _ => convert(child, property(schema, key).unwrap_or(&Value::Null), false),
                };
                let needs_escape = key.contains(['-', '.', '/', '_']) && schema["properties"].get(key).is_some();
                let name = if needs_escape { CelMapKey::from(escaped(key)) } else { CelMapKey::from(key.as_str()) };
                entries.insert(name, converted);
            }
            Box::new(CelMap::from(entries))
        }
    }
}

fn names_of(metadata: &Value) -> Box<dyn Val + '_> {
    let entry = |key| Some((CelMapKey::from(key), convert(metadata.get(key)?, &Value::Null, false)));
    Box::new(CelMap::from(["name", "generateName"].into_iter().filter_map(entry).collect::<HashMap<_, _>>()))
}

fn formatted(text: &str, format: &str) -> Option<Box<dyn Val>> {
    Some(match format {
        "duration" => Box::new(Special::Duration(lenient_duration(text)?)),
        "date-time" => Box::new(Special::timestamp(text)?),
        "date" => Box::new(Special::timestamp(&format!("{text}T00:00:00Z"))?),
        "byte" => Box::new(CelBytes::from(base64::engine::general_purpose::STANDARD.decode(text).ok()?)),
        _ => return None,
    })
}

/// A list of type `set` or `map`: two are equal whatever their order.
#[derive(Clone, Debug)]
struct Unordered<'v> {
    list: CelList<'v>,
    is_set: bool,
}

/// Hands a trait of `Val` on to the list.
macro_rules! as_list {
    ($($method:ident -> $capability:ident),*) => {$(
        fn $method<'b, 'w>(&'b self) -> Option<&'b (dyn $capability + 'w)> where Self: 'w {
            self.list.$method()
        }
    )*};
}

impl<'v> Val for Unordered<'v> {
    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        CelList::cel_type()
    }

    as_list!(as_indexer -> Indexer, as_iterable -> Iterable);

    fn as_container(&self) -> Option<&dyn Container> {
        self.list.as_container()
    }

    fn as_sizer(&self) -> Option<&dyn Sizer> {
        self.list.as_sizer()
    }

    fn as_zeroer(&self) -> Option<&dyn Zeroer> {
        self.list.as_zeroer()
    }

    fn as_adder<'b, 'w>(&'b self) -> Option<&'b (dyn Adder + 'w)>
    where
        Self: 'w,
    {
        Some(self)
    }

    fn equals(&self, other: &dyn Val) -> bool {
        let others = items_of(other);
        let is_there = |index: usize, item: &dyn Val| {
            item.equals(others[index])
                || cost::charge(others.len()).is_ok() && others.iter().any(|other| item.equals(*other))
        };
        other.get_type() == self.get_type()
            && others.len() == self.list.len()
            && self.list.inner().iter().enumerate().all(|(index, item)| is_there(index, item.as_ref()))
    }

    fn clone_as_boxed<'w>(&self) -> Box<dyn Val + 'w>
    where
        Self: 'w,
    {
        Box::new(self.clone())
    }
}

impl Adder for Unordered<'_> {
    fn add<'b, 'w>(&'b self, other: &(dyn Val + 'w)) -> Result<CowVal<'b, 'w>, ExecutionError>
    where
        Self: 'w,
    {
        if !self.is_set {
            return Err(super::results::cannot_run("it joins lists of type `map`"));
        }
        let mut union: Vec<Box<dyn Val + 'w>> = self.list.inner().iter().map(|item| item.clone_as_boxed()).collect();
        for item in items_of(other) {
            cost::charge(union.len())?;
            if !union.iter().any(|member| member.equals(item)) {
                union.push(item.clone_as_boxed());
            }
        }
        Ok(CowVal::owned(Unordered { list: union.into(), is_set: true }))
    }
}
