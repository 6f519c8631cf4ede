//! A doubt names what this request changed under a rule that was not run, and nothing else.

use crate::report::{Caveat, PatchType};
use crate::schema::Definition;
use crate::server::validation::on_demand::OnDemand;
use crate::server::{Context, custom, kinds, patch};
use serde_json::{Value, json};

fn doubts(manifest: &Value, body: Value, schema: Option<&Value>) -> Vec<String> {
    let definition = schema.map(|schema| Definition::read(&json!({"properties": {"spec": schema}}), "").unwrap());
    let context = Context { definition: definition.as_ref(), ..Context::default() };
    let patch_type = if manifest["kind"] == "PodTemplate" { PatchType::Strategic } else { PatchType::Merge };
    let answer = patch(&super::created(manifest, &context), &body, patch_type, None, &context);
    answer.result.unwrap();
    answer.caveats.into_iter().filter(Caveat::is_doubt).map(|doubt| doubt.to_string()).collect()
}

fn object(api_version: &str, kind: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec})
}

#[test]
fn a_kind_without_rules_is_in_doubt_only_when_its_content_changes() {
    for manifest in [
        object("example.com/v1", "Widget", json!({"group": "a"})),
        object("apiregistration.k8s.io/v1", "APIService", json!({"group": "a"})),
    ] {
        assert_eq!(doubts(&manifest, json!({"metadata": {"labels": {"a": "b"}}}), None), [""; 0]);
        let found = doubts(&manifest, json!({"spec": {"group": "b"}}), None);
        assert!(matches!(&found[..], [doubt] if doubt.starts_with("`spec.group`: ")), "{found:?}");
    }
}

#[test]
fn a_vendor_volume_is_in_doubt_when_it_changes_and_not_when_it_moves() {
    let disk = |id| json!({"name": "disk", "awsElasticBlockStore": {"volumeID": id}});
    let spec = json!({"containers": [{"name": "a", "image": "a"}], "volumes": [disk("a")]});
    let manifest =
        json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "a"}, "template": {"spec": spec}});
    let with = |volume| doubts(&manifest, json!({"template": {"spec": {"volumes": [volume]}}}), None);
    assert_eq!(with(json!({"name": "first", "emptyDir": {}})), [""; 0]);
    assert_eq!(with(disk("b")), ["`template.spec.volumes[0].awsElasticBlockStore`: the rules of this volume type"]);
}

#[test]
fn a_rule_that_cannot_be_run_is_named_if_its_value_changed() {
    let schema = json!({"properties": {"a": {"x-kubernetes-validations": [{"rule": "odd(self)"}]}, "b": {}}});
    let manifest = object("example.com/v1", "Widget", json!({"a": 1}));
    assert_eq!(doubts(&manifest, json!({"spec": {"b": 2}}), Some(&schema)), [""; 0]);
    let doubt = "`spec.a`: the rule `odd(self)`, since kubedry does not know the function `odd`";
    assert_eq!(doubts(&manifest, json!({"spec": {"a": 2}}), Some(&schema)), [doubt]);
}

#[test]
fn until_their_code_is_here_rules_and_patterns_are_doubts_and_ask_for_it() {
    let manifest = object("example.com/v1", "Widget", json!({}));
    custom::LOADED_ENGINE.with(|slot| slot.install(None));
    for (field, needs_code) in [
        (json!({"maxLength": 5}), false),
        (json!({"not": {"pattern": "b"}}), true),
        (json!({"x-kubernetes-validations": [{"rule": "false"}]}), true),
    ] {
        let found = doubts(&manifest, json!({"spec": {"a": "a"}}), Some(&json!({"properties": {"a": field}})));
        assert_eq!(
            (found.len(), custom::LOADED_ENGINE.with(OnDemand::take_wanted)),
            (usize::from(needs_code), needs_code),
            "{field}"
        );
    }
    custom::LOADED_ENGINE.with(|slot| slot.install(Some(custom::ENGINE)));
}

#[test]
fn until_its_checks_are_here_a_kind_is_in_doubt_and_asks_for_them() {
    kinds::LOADED_CHECKS.with(|slot| slot.install(None));
    let policy = object("networking.k8s.io/v1", "NetworkPolicy", json!({}));
    let found = doubts(&policy, json!({"spec": {"policyTypes": ["Sideways"]}}), None);
    assert!(matches!(&found[..], [doubt] if doubt.starts_with("`spec.policyTypes[0]`: ")), "{found:?}");
    assert!(kinds::LOADED_CHECKS.with(OnDemand::take_wanted));
    let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}});
    assert_eq!(doubts(&map, json!({"data": {"a": "b"}}), None), [""; 0]);
    assert!(!kinds::LOADED_CHECKS.with(OnDemand::take_wanted));
    kinds::LOADED_CHECKS.with(|slot| slot.install(Some(kinds::CHECKS)));
}
