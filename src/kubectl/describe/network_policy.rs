//! A NetworkPolicy.

use super::sheet::{ANNOTATIONS, LABELS, NAME, NAMESPACE, Sheet};
use crate::apiserver::display::is_set;
use crate::value::{Value, items_of, text_of};

struct Direction {
    policy_type: &'static str,
    field: &'static str,
    peers: &'static str,
    peers_title: &'static str,
    far_end: &'static str,
}

const DIRECTIONS: [Direction; 2] = [
    Direction { policy_type: "Ingress", field: "ingress", peers: "from", peers_title: "From", far_end: "source" },
    Direction { policy_type: "Egress", field: "egress", peers: "to", peers_title: "To", far_end: "destination" },
];

pub fn network_policy(sheet: &mut Sheet, policy: &Value) {
    let spec = &policy["spec"];
    sheet.fill_all(policy, &[NAME, NAMESPACE]);
    let created = text_of(&policy["metadata"]["creationTimestamp"]).replace(['T', 'Z'], " ");
    sheet.line(&format!("Created on:\t{created}+0000 UTC"));
    sheet.fill_all(policy, &[LABELS, ANNOTATIONS]);
    sheet.fill(
        spec,
        "Spec:\n  PodSelector:     {podSelector:selector|<none> (Allowing the specific traffic to all pods in this namespace)}\n",
    );
    for direction in &DIRECTIONS {
        let field = direction.field;
        if !items_of(&spec["policyTypes"]).iter().any(|name| name == direction.policy_type) {
            sheet.line(&format!("  Not affecting {field} traffic"));
            continue;
        }
        sheet.line(&format!("  Allowing {field} traffic:"));
        if !is_set(&spec[field]) {
            sheet.line(&format!("    <none> (Selected pods are isolated for {field} connectivity)"));
        }
        for (position, own) in items_of(&spec[field]).iter().enumerate() {
            if position > 0 {
                sheet.line("    ----------");
            }
            rule(sheet, own, direction);
        }
    }
    sheet.fill(spec, "  Policy Types: {policyTypes:spaced|<none>}\n");
}

fn rule(sheet: &mut Sheet, rule: &Value, direction: &Direction) {
    let Direction { peers, peers_title, far_end, .. } = direction;
    if !is_set(&rule["ports"]) {
        sheet.line("    To Port: <any> (traffic allowed to all ports)");
    }
    for port in items_of(&rule["ports"]) {
        let ports =
            if port["endPort"].is_null() { "    To Port: {port|<nil>}" } else { "    To Port Range: {port}-{endPort}" };
        sheet.fill_all(port, &[ports, "/{protocol|TCP}\n"]);
    }
    if !is_set(&rule[peers]) {
        sheet.line(&format!("    {peers_title}: <any> (traffic not restricted by {far_end})"));
    }
    for peer in items_of(&rule[peers]) {
        sheet.line(&format!("    {peers_title}:"));
        let forms = [
            ("namespaceSelector", "      NamespaceSelector: {:selector|<none>}\n"),
            ("podSelector", "      PodSelector: {:selector|<none>}\n"),
            ("ipBlock", "      IPBlock:\n        CIDR: {cidr}\n        Except: {except:spaced}\n"),
        ];
        for (field, form) in forms.into_iter().filter(|(field, _)| peer[field].is_object()) {
            sheet.fill(&peer[field], form);
        }
    }
}
