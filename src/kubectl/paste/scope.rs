//! The flags that say where a command goes, and whether it writes there.

/// Credentials are not among them: these flags go into links.
const NAMES: [&str; 12] = [
    "kubeconfig",
    "context",
    "cluster",
    "server",
    "user",
    "as",
    "as-group",
    "as-uid",
    "namespace",
    "dry-run",
    "local",
    "filename",
];

/// Each flag by its long name, with its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope(Vec<(&'static str, String)>);

impl Scope {
    /// From words such as `--context=staging`. Any other word is left out.
    pub fn read(words: &mut dyn Iterator<Item = &str>) -> Self {
        let mut scope = Self::default();
        for flag in words.filter_map(|word| word.strip_prefix("--")) {
            let (name, value) = flag.split_once('=').unwrap_or((flag, "true"));
            scope.set(name, value);
        }
        scope
    }

    /// False if the flag is none of a scope's. As in kubectl, the last value counts, and an empty one is none.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        let Some(name) = NAMES.into_iter().find(|known| *known == name) else { return false };
        if value.contains(char::is_control) {
            return false;
        }
        if name != "as-group" {
            self.0.retain(|(other, _)| *other != name);
        }
        if !value.is_empty() {
            self.0.push((name, value.into()));
        }
        true
    }

    /// Takes away the flag that [`Self::words`] gives as `word`. `--local` and its file go together.
    pub fn remove(&mut self, word: &str) {
        let is_of_local = |word: &str| word == "--local" || word.starts_with("--filename=");
        let words = self.words();
        let kept = words.iter().filter(|other| *other != word && !(is_of_local(word) && is_of_local(other)));
        *self = Self::read(&mut kept.map(String::as_str));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.flags().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    pub fn flags(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// What [`Self::read`] takes.
    pub fn words(&self) -> Vec<String> {
        let word = |(name, value)| if name == "local" { "--local".into() } else { format!("--{name}={value}") };
        self.flags().map(word).collect()
    }

    /// Whether kubectl works the result out by itself, and no server checks it.
    pub fn is_local(&self) -> bool {
        self.get("local").is_some() || self.get("dry-run") == Some("client")
    }

    pub fn is_dry_run(&self) -> bool {
        self.is_local() || self.get("dry-run").is_some()
    }

    /// Without all that says where a command goes. What wrote nothing still writes nothing.
    pub fn without_place(self) -> Self {
        let mut scope = self.on_server();
        scope.0.retain(|(name, _)| *name == "dry-run");
        scope
    }

    /// The same scope, with the server asked. What wrote nothing still writes nothing.
    pub fn on_server(mut self) -> Self {
        if self.is_local() {
            self.set("local", "");
            self.set("filename", "");
            self.set("dry-run", "server");
        }
        self
    }
}
