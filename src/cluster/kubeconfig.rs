//! The contexts of the person's kubeconfig. All of them lead to the one cluster, and differ in their namespace.

#[derive(Clone, Debug)]
pub struct Kubeconfig {
    pub current: String,
    pub contexts: Vec<Context>,
}

#[derive(Clone, Debug)]
pub struct Context {
    pub name: String,
    /// Empty if it is not set.
    pub namespace: String,
}

impl Kubeconfig {
    /// Of the cluster, its user, and the first context.
    pub const NAME: &str = "kubedry";

    pub(super) fn new() -> Self {
        let context = Context { name: Self::NAME.into(), namespace: String::new() };
        Self { current: Self::NAME.into(), contexts: vec![context] }
    }

    pub fn context(&self, name: &str) -> Option<&Context> {
        self.contexts.iter().find(|context| context.name == name)
    }

    /// None if the context is unknown, or names no namespace.
    pub fn namespace_of(&self, name: &str) -> Option<&str> {
        self.context(name).map(|context| context.namespace.as_str()).filter(|namespace| !namespace.is_empty())
    }

    /// Adds the context if it is new. Its namespace stays unless one is given.
    pub fn set_context(&mut self, name: &str, namespace: Option<&str>) {
        let namespace = namespace.or(self.namespace_of(name)).unwrap_or_default().to_string();
        self.contexts.retain(|context| context.name != name);
        let position = self.contexts.partition_point(|context| context.name.as_str() < name);
        self.contexts.insert(position, Context { name: name.into(), namespace });
    }
}
