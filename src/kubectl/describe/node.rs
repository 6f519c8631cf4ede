//! A Node, and what its Pods ask of it.

use super::containers::amounts;
use super::related::Related;
use super::sheet::{ANNOTATIONS, LABELS, NAME, Sheet};
use crate::apiserver::display::{fill, is_set, node_roles, sorted_entries};
use crate::schema::kinds::POD;
use crate::server::validation::formats::Quantity;
use crate::value::{Value, items_of, sort_by, text_of};

const LEASE: (&str, &str) = ("coordination.k8s.io", "Lease");
const BOUNDS: [&str; 2] = ["requests", "limits"];
const ALWAYS_SHOWN: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

pub fn node(sheet: &mut Sheet, node: &Value, related: &mut Related) {
    let name = text_of(&node["metadata"]["name"]);
    let status = &node["status"];
    sheet.fill(node, NAME);
    sheet.line(&format!("Roles:\t{}", node_roles(node)));
    sheet.fill_all(node, &[LABELS, ANNOTATIONS, "CreationTimestamp:\t{metadata.creationTimestamp:time}\n"]);
    sheet.list("Taints", &taints(node));
    sheet.fill(node, "Unschedulable:\t{spec.unschedulable|false}\n");
    match related.get(LEASE, "kube-node-lease", name) {
        Ok(lease) => sheet.fill_all(
            &lease["spec"],
            &[
                "Lease:\n  HolderIdentity:\t{holderIdentity|<unset>}\n",
                "  AcquireTime:\t{acquireTime:time|<unset>}\n",
                "  RenewTime:\t{renewTime:time|<unset>}\n",
            ],
        ),
        Err(refusal) => sheet.line(&format!("Lease:\tFailed to get lease: {}", refusal.message)),
    }
    sheet.section(
        "Conditions:\n  Type\tStatus\tLastHeartbeatTime\tLastTransitionTime\tReason\tMessage\n  \
         ----\t------\t-----------------\t------------------\t------\t-------\n",
        &status["conditions"],
        "  {type} \t{status} \t{lastHeartbeatTime:time} \t{lastTransitionTime:time} \t{reason} \t{message}\n",
    );
    sheet.line("Addresses:");
    sheet.section("", &status["addresses"], "  {type}:\t{address}\n");
    amounts(sheet, "Capacity", &status["capacity"], "");
    amounts(sheet, "Allocatable", &status["allocatable"], "");
    let system = [
        "System Info:\n",
        "  Machine ID:\t{machineID}\n",
        "  System UUID:\t{systemUUID}\n",
        "  Boot ID:\t{bootID}\n",
        "  Kernel Version:\t{kernelVersion}\n",
        "  OS Image:\t{osImage}\n",
        "  Operating System:\t{operatingSystem}\n",
        "  Architecture:\t{architecture}\n",
        "  Container Runtime Version:\t{containerRuntimeVersion}\n",
        "  Kubelet Version:\t{kubeletVersion}\n",
        "  Kube-Proxy Version:\t{kubeProxyVersion}\n",
    ];
    sheet.fill_all(&status["nodeInfo"], &system);
    sheet.fill(&node["spec"], "PodCIDR:\t{podCIDR?}\nPodCIDRs:\t{podCIDRs?}\nProviderID:\t{providerID?}\n");
    let pods = related.with_fields(POD, format!("spec.nodeName={name},status.phase!=Succeeded,status.phase!=Failed"));
    let room = &status[if is_set(&status["allocatable"]) { "allocatable" } else { "capacity" }];
    pod_table(sheet, &pods, room);
    allocated(sheet, &pods, room);
}

fn taints(node: &Value) -> Vec<String> {
    let mut taints: Vec<&Value> = items_of(&node["spec"]["taints"]).iter().collect();
    sort_by(&mut taints, |a, b| fill("{effect},{key}", a, 0).cmp(&fill("{effect},{key}", b, 0)));
    taints
        .into_iter()
        .map(|taint| ["{key}", "={value?}", ":{effect?}"].map(|form| fill(form, taint, 0)).concat())
        .collect()
}

fn pod_table(sheet: &mut Sheet, pods: &[Value], room: &Value) {
    sheet.line(&format!("Non-terminated Pods:\t({} in total)", pods.len()));
    sheet.line("  Namespace\tName\t\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge");
    sheet.line("  ---------\t----\t\t------------\t----------\t---------------\t-------------\t---");
    for pod in pods {
        sheet.fill(pod, "  {metadata.namespace}\t{metadata.name}\t\t");
        for resource in ["cpu", "memory"] {
            for bound in BOUNDS {
                sheet.write(&format!("{}\t", share(demand(pod, bound, resource), &room[resource])));
            }
        }
        sheet.fill(pod, "{metadata.creationTimestamp:age|<unknown>}\n");
    }
}

fn allocated(sheet: &mut Sheet, pods: &[Value], room: &Value) {
    sheet.write("Allocated resources:\n  (Total limits may be over 100 percent, i.e., overcommitted.)\n");
    sheet.write("  Resource\tRequests\tLimits\n  --------\t--------\t------\n");
    let totals =
        |resource: &str| BOUNDS.map(|bound| pods.iter().map(|pod| demand(pod, bound, resource)).fold(None, sum));
    let others = sorted_entries(room).into_iter().map(|(name, _)| name);
    let others = others.filter(|name| *name != "pods" && !ALWAYS_SHOWN.contains(name));
    let (huge_pages, extended): (Vec<&str>, Vec<&str>) = others.partition(|name| name.starts_with("hugepages-"));
    for resource in ALWAYS_SHOWN.into_iter().chain(huge_pages) {
        sheet
            .line(&format!("  {resource}\t{}", totals(resource).map(|total| share(total, &room[resource])).join("\t")));
    }
    for resource in extended {
        sheet.line(&format!("  {resource}\t{}", totals(resource).map(amount_text).join("\t")));
    }
}

/// The containers and the sidecars run together. Each other init container runs alone, beside the sidecars before it.
fn demand(pod: &Value, bound: &str, resource: &str) -> Option<Quantity> {
    let spec = &pod["spec"];
    let own = |holder: &Value| Quantity::of(&holder["resources"][bound][resource]);
    let larger = |a: Option<Quantity>, b: Option<Quantity>| a.into_iter().chain(b).max_by_key(|amount| amount.nanos);
    let mut sidecars = None;
    let mut peak = None;
    for container in items_of(&spec["initContainers"]) {
        if container["restartPolicy"] == "Always" {
            sidecars = sum(sidecars, own(container));
        } else {
            peak = larger(peak, sum(sidecars.clone(), own(container)));
        }
    }
    let running = items_of(&spec["containers"]).iter().map(own).fold(sidecars, sum);
    let demand = own(spec).or_else(|| larger(peak, running));
    if demand.is_none() && bound == "limits" { None } else { sum(demand, Quantity::of(&spec["overhead"][resource])) }
}

fn sum(a: Option<Quantity>, b: Option<Quantity>) -> Option<Quantity> {
    a.into_iter().chain(b).reduce(|a, b| a.plus(&b))
}

fn amount_text(amount: Option<Quantity>) -> String {
    amount.map_or("0".into(), |amount| amount.canonical())
}

fn share(amount: Option<Quantity>, room: &Value) -> String {
    let nanos = amount.as_ref().map_or(0, |amount| amount.nanos);
    let percent = nanos.saturating_mul(100).checked_div(Quantity::nanos_of(room)).unwrap_or(0);
    format!("{} ({percent}%)", amount_text(amount))
}
