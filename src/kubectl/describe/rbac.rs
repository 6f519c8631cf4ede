//! Roles, their bindings, and a ServiceAccount.

use super::related::Related;
use super::sheet::{ANNOTATIONS, LABELS, NAME, Sheet};
use crate::apiserver::display::values_at;
use crate::schema::kinds::SECRET;
use crate::value::{Value, items_of, sort_by, text_of};
use std::collections::BTreeMap;

/// The verbs that a role allows on one resource, or on one URL.
#[derive(Default)]
struct Grant<'a> {
    verbs: Vec<&'a str>,
    group: &'a str,
    resource: &'a str,
    name: &'a str,
    url: &'a str,
}

impl Grant<'_> {
    /// kubectl sorts the rules by their text as Go prints it.
    fn sort_key(&self) -> String {
        format!("{}]{}]{}]{}]{}]", self.verbs.join(" "), self.group, self.resource, self.name, self.url)
    }

    /// `deployments.apps/scale`
    fn full_resource(&self) -> String {
        let (resource, subresource) = self.resource.split_at(self.resource.find('/').unwrap_or(self.resource.len()));
        if self.group.is_empty() { self.resource.into() } else { format!("{resource}.{}{subresource}", self.group) }
    }
}

fn grants(role: &Value) -> Vec<Grant<'_>> {
    let mut on_urls = Vec::new();
    let mut on_resources = BTreeMap::new();
    for rule in items_of(&role["rules"]) {
        let texts = |field: &str| items_of(&rule[field]).iter().map(text_of).collect::<Vec<_>>();
        let verbs = texts("verbs");
        let mut names = texts("resourceNames");
        if names.is_empty() {
            names.push("");
        }
        for group in texts("apiGroups") {
            for resource in texts("resources") {
                for &name in &names {
                    let new = Grant { group, resource, name, ..Grant::default() };
                    let grant: &mut Grant = on_resources.entry((group, resource, name)).or_insert(new);
                    let more: Vec<&str> = verbs.iter().copied().filter(|verb| !grant.verbs.contains(verb)).collect();
                    grant.verbs.extend(more);
                }
            }
        }
        for url in texts("nonResourceURLs") {
            on_urls.extend(verbs.iter().map(|&verb| Grant { verbs: vec![verb], url, ..Grant::default() }));
        }
    }
    let mut grants: Vec<Grant> = on_resources.into_values().chain(on_urls).collect();
    sort_by(&mut grants, |a, b| a.sort_key().cmp(&b.sort_key()));
    grants
}

pub fn role(sheet: &mut Sheet, role: &Value) {
    sheet.fill_all(role, &[NAME, LABELS, ANNOTATIONS]);
    sheet.line("PolicyRule:\n  Resources\tNon-Resource URLs\tResource Names\tVerbs");
    sheet.line("  ---------\t-----------------\t--------------\t-----");
    for grant in grants(role) {
        sheet.line(&format!(
            "  {}\t[{}]\t[{}]\t[{}]",
            grant.full_resource(),
            grant.url,
            grant.name,
            grant.verbs.join(" ")
        ));
    }
}

pub fn binding(sheet: &mut Sheet, binding: &Value) {
    sheet.fill_all(binding, &[NAME, LABELS, ANNOTATIONS, "Role:\n  Kind:\t{roleRef.kind}\n  Name:\t{roleRef.name}\n"]);
    sheet.write("Subjects:\n  Kind\tName\tNamespace\n  ----\t----\t---------\n");
    sheet.section("", &binding["subjects"], "  {kind}\t{name}\t{namespace}\n");
}

pub fn service_account(sheet: &mut Sheet, account: &Value, related: &mut Related) {
    let secrets = related.all(SECRET);
    let names_at = |path: &str| -> Vec<String> {
        let marked = |name: &Value| {
            let exists = secrets.iter().any(|secret| secret["metadata"]["name"] == *name);
            format!("{}{}", text_of(name), if exists { "" } else { " (not found)" })
        };
        values_at(account, path).into_iter().map(marked).collect()
    };
    let tokens = secrets.iter().filter(|secret| {
        secret["type"] == "kubernetes.io/service-account-token"
            && secret["metadata"]["annotations"]["kubernetes.io/service-account.name"] == account["metadata"]["name"]
    });
    sheet.metadata(account);
    sheet.list("Image pull secrets", &names_at("imagePullSecrets[].name"));
    sheet.list("Mountable secrets", &names_at("secrets[].name"));
    sheet.list("Tokens", &tokens.map(|token| text_of(&token["metadata"]["name"]).into()).collect::<Vec<String>>());
}
