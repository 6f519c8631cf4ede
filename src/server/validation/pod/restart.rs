//! A container's own restart policy, and its rules by exit code. Where their gate is off, they are dropped before this.

use crate::schema::Gate;
use crate::server::validation::node::Node;

const RESTART: &str = "Restart";
const RESTART_ALL: &str = "RestartAllContainers";

pub fn check(container: Node) {
    let policy = container.get("restartPolicy");
    let rules = container.get("restartPolicyRules");
    if rules.is_set() && !policy.is_set() {
        policy.required("must specify restartPolicy when restart rules are used");
    }
    policy.one_of(&["Always", "Never", "OnFailure"]);
    rules.at_most_items(20);
    for rule in rules.items() {
        let action = rule.get("action");
        if action.text() != RESTART {
            if !action.is_on(Gate::RestartAllContainersOnContainerExits) {
                action.unsupported(&[RESTART]);
            } else if action.text() != RESTART_ALL {
                action.unsupported(&[RESTART, RESTART_ALL]);
            }
        }
        check_exit_codes(rule.get("exitCodes"));
    }
}

fn check_exit_codes(codes: Node) {
    const OPERATORS: [&str; 2] = ["In", "NotIn"];
    if !codes.is_set() {
        return codes.required("must be specified");
    }
    let operator = codes.get("operator");
    if !OPERATORS.contains(&operator.text()) {
        operator.unsupported(&OPERATORS);
    }
    codes.get("values").at_most_items(255);
}

pub fn check_init(container: Node) {
    let rules = container.get("restartPolicyRules");
    let is_sidecar = container.text_at("restartPolicy") == "Always";
    if is_sidecar && rules.is_set() && !rules.is_on(Gate::RestartAllContainersOnContainerExits) {
        return rules.forbidden("restartPolicyRules are not allowed for init containers with restart policy Always");
    }
    check(container);
    if is_sidecar {
        return;
    }
    for policy in container.get("resizePolicy").items() {
        let restart = policy.get("restartPolicy");
        let is_new = restart.text() == "RestartContainer" && restart.old() != restart.value;
        if is_new && restart.is_on(Gate::InPlacePodVerticalScalingInitContainers) {
            restart.invalid("must not be set to 'RestartContainer' for non-sidecar initContainers");
        }
    }
}
