//! What a schema tells of one field, in the words of `kubectl explain`.

use crate::schema::{Granularity, Member, Release, Shape, Strategy, Type};
use crate::value::{Value, go_format, items_of, sort_by, text_of};

static TEXT: Type = Type::String;

#[derive(Default)]
pub struct Field<'a> {
    pub name: &'a str,
    member: Member<'a>,
    /// Known only from a CRD.
    pub is_required: bool,
    /// A built-in list whose items an apply merges by value.
    is_set: bool,
    /// It lies in a custom resource, though its type may be a built-in one, as that of `metadata` is.
    is_custom: bool,
    /// A whole object of a custom kind, which has these built-in fields whatever its schema says.
    object_meta: Option<&'static Type>,
}

impl<'a> Field<'a> {
    pub fn root(shape: Shape<'a>, release: &'static Release) -> Self {
        let is_custom = matches!(shape, Shape::Custom { .. });
        Self { is_custom, object_meta: is_custom.then(|| release.object_meta()), ..Self::plain("", shape) }
    }

    fn plain(name: &'a str, shape: Shape<'a>) -> Self {
        Self { name, member: Member { shape, ..Member::default() }, ..Self::default() }
    }

    /// The shape inside any lists and maps.
    fn element(&self) -> Shape<'a> {
        let mut shape = self.member.shape;
        while let Some((_, inner)) = contents(shape) {
            shape = inner;
        }
        shape
    }

    pub fn struct_name(&self) -> Option<&'static str> {
        self.element().struct_name()
    }

    /// In the order of their names.
    pub fn children(&self) -> Vec<Self> {
        let parent = self.element();
        let mut children: Vec<_> = parent.field_names().into_iter().map(|name| Self::child(parent, name)).collect();
        if let Some(object_meta) = self.object_meta {
            children.retain(|child| !matches!(child.name, "apiVersion" | "kind" | "metadata"));
            children.extend(["apiVersion", "kind"].map(|name| Self::plain(name, Shape::Builtin(&TEXT))));
            children.push(Self::plain("metadata", Shape::Builtin(object_meta)));
        }
        for child in &mut children {
            child.is_custom = self.is_custom;
        }
        sort_by(&mut children, |a, b| a.name.cmp(b.name));
        children
    }

    fn child(parent: Shape<'a>, name: &'a str) -> Self {
        let mut child = Self { name, member: parent.member(name).unwrap_or_default(), ..Self::default() };
        match parent {
            Shape::Builtin(Type::Struct(id)) => {
                child.is_set =
                    id.get().field(name).is_some_and(|field| field.granularity == Some(Granularity::Granular));
            }
            Shape::Custom { node, .. } => child.is_required = items_of(&node["required"]).iter().any(|own| own == name),
            _ => {}
        }
        child
    }

    /// Such as `[]Container`.
    pub fn type_name(&self) -> String {
        type_name(self.member.shape)
    }

    fn keyword(&self, keyword: &str) -> &'a Value {
        match self.member.shape {
            Shape::Custom { node, .. } => &node[keyword],
            _ => &Value::Null,
        }
    }

    pub fn description(&self) -> &'a str {
        text_of(self.keyword("description"))
    }

    pub fn allowed_values(&self) -> Vec<String> {
        items_of(self.keyword("enum")).iter().map(go_format).collect()
    }

    /// How a strategic patch and an apply treat a list, a line for each fact. Empty for what is no list.
    pub fn merge_rules(&self) -> Vec<String> {
        let Member { shape, merge, identity } = &self.member;
        if !shape.is_list() {
            return Vec::new();
        }
        let strategy = match merge.strategy {
            _ if self.is_custom => "replace (a custom resource takes no strategic patch)",
            Strategy::Merge if merge.retain_keys => "merge, retainKeys",
            Strategy::Merge => "merge",
            Strategy::Replace | Strategy::Unmarked => "replace",
        };
        let mut lines = vec![format!("patch strategy: {strategy}")];
        if let Some(key) = merge.key
            && !self.is_custom
        {
            lines.push(format!("patch merge key: {key}"));
        }
        lines.push(if !identity.is_empty() {
            format!("list type: map, by {}", identity.join(" and "))
        } else if self.is_set || self.keyword("x-kubernetes-list-type") == "set" {
            "list type: set".into()
        } else {
            "list type: atomic".into()
        });
        lines
    }
}

/// For a list or a map: how Go writes its type before that of its items, and their shape.
fn contents(shape: Shape<'_>) -> Option<(&'static str, Shape<'_>)> {
    let (prefix, inner) = match shape {
        Shape::Builtin(Type::List(item)) => return Some(("[]", Shape::Builtin(item))),
        Shape::Builtin(Type::Map(entry)) => return Some(("map[string]", Shape::Builtin(entry))),
        Shape::Custom { node, .. } if shape.is_list() => ("[]", node.get("items")?),
        Shape::Custom { node, .. } => ("map[string]", node.get("additionalProperties")?),
        _ => return None,
    };
    // A CRD may not hold references, so each step leads deeper into it.
    Some((prefix, Shape::Custom { node: inner, root: &Value::Null }))
}

fn type_name(shape: Shape) -> String {
    if let Some((prefix, inner)) = contents(shape) {
        return format!("{prefix}{}", type_name(inner));
    }
    let name = match shape {
        Shape::Builtin(Type::String | Type::Bytes | Type::Time | Type::MicroTime) => "string",
        Shape::Builtin(Type::Int32 | Type::Int64) => "integer",
        Shape::Builtin(Type::Number) => "number",
        Shape::Builtin(Type::Boolean) => "boolean",
        Shape::Builtin(Type::Quantity) => "Quantity",
        Shape::Builtin(Type::IntOrString) => "IntOrString",
        Shape::Builtin(Type::Struct(id)) => id.get().go_name(),
        Shape::Custom { node, .. } => node["type"].as_str().filter(|name| *name != "object").unwrap_or("Object"),
        _ => "Object",
    };
    name.into()
}
