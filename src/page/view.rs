//! The views, and what each opens on.

use crate::share::Params;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Patch,
    Create,
    Writers,
    Delete,
    Lessons,
}

const DEPLOYMENT: &str = include_str!("../../www/examples/deployment.yaml");

impl View {
    pub const ALL: [Self; 5] = [Self::Patch, Self::Create, Self::Writers, Self::Delete, Self::Lessons];

    /// The value of `view` in a link.
    pub fn name(self) -> &'static str {
        match self {
            Self::Patch => "patch",
            Self::Create => "create",
            Self::Writers => "writers",
            Self::Delete => "delete",
            Self::Lessons => "lessons",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Patch => "Patch",
            Self::Create => "Create a patch",
            Self::Writers => "Two writers",
            Self::Delete => "Delete & run",
            Self::Lessons => "Lessons",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|view| view.name() == name)
    }

    /// The view that a link without `view` is for.
    pub fn implied_by(params: &Params) -> Option<Self> {
        [Self::Delete, Self::Create, Self::Patch].into_iter().find(|view| view.has_texts(params))
    }

    pub fn has_texts(self, params: &Params) -> bool {
        let names: &[&str] = match self {
            Self::Patch | Self::Writers => &["document", "patch"],
            Self::Create => &["original", "modified"],
            Self::Delete => &["objects", "command"],
            Self::Lessons => &[],
        };
        names.iter().any(|name| params.get(name).is_some())
    }

    /// What a link without texts shows. It plays with the workload controllers only if it asks for them.
    pub fn example_under(self, link: &Params) -> Params {
        let example = self.example();
        if self != Self::Delete || link.flag("workloads") {
            return example.updated(link);
        }
        example.without(&["workloads"]).with("objects", include_str!("../../www/examples/web-app.yaml")).updated(link)
    }

    pub fn example(self) -> Params {
        match self {
            Self::Patch => {
                Params::of(&[("document", DEPLOYMENT), ("patch", include_str!("../../www/examples/image.patch.yaml"))])
            }
            Self::Create => {
                Params::of(&[("original", DEPLOYMENT), ("modified", &DEPLOYMENT.replace("nginx:1.27", "nginx:1.28"))])
            }
            Self::Writers => Params::of(&[
                ("document", include_str!("../../www/examples/configmap.yaml")),
                ("a", "metadata:\n  finalizers:\n  - example.com/backup\n"),
                ("b", "metadata:\n  finalizers:\n  - example.com/dns\n"),
            ]),
            Self::Delete => Params::of(&[
                ("objects", include_str!("../../www/examples/web-app-running.yaml")),
                ("command", "kubectl delete deployment web --cascade=foreground"),
                ("workloads", "1"),
            ]),
            Self::Lessons => Params::default(),
        }
    }
}
