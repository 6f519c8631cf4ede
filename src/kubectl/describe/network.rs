//! A Service, its endpoints, and the Ingresses that lead to it.

use super::related::Related;
use super::sheet::{ANNOTATIONS, LABELS, NAME, NAMESPACE, Sheet};
use crate::apiserver::display::{endpoint_list, fill, host_and_port, is_set};
use crate::schema::kinds::SERVICE;
use crate::value::{Value, go_format, items_of, text_of};

const SLICE: (&str, &str) = ("discovery.k8s.io", "EndpointSlice");

pub fn service(sheet: &mut Sheet, service: &Value, related: &mut Related) {
    let spec = &service["spec"];
    sheet.metadata(service);
    sheet.fill(
        spec,
        "Selector:\t{selector:pairs|<none>}\n\
         Type:\t{type}\n\
         IP Family Policy:\t{ipFamilyPolicy?}\n\
         IP Families:\t{ipFamilies|<none>}\n\
         IP:\t{clusterIP}\n\
         IPs:\t{clusterIPs|<none>}\n\
         External IPs:\t{externalIPs?}\n\
         Desired LoadBalancer IP:\t{loadBalancerIP?}\n\
         External Name:\t{externalName?}\n",
    );
    let point_text = |point: &Value| {
        fill(if is_set(&point["ip"]) { "{ip}" } else { "{hostname}" }, point, 0) + &fill(" ({ipMode?})", point, 0)
    };
    let points = Value::from_iter(items_of(&service["status"]["loadBalancer"]["ingress"]).iter().map(point_text));
    sheet.fill(&points, "LoadBalancer Ingress:\t{:spaced?}\n");
    let slices = slices_of(service, related);
    for port in items_of(&spec["ports"]) {
        sheet.fill(
            port,
            "Port:\t{name|<unset>}\t{port}/{protocol}\n\
             TargetPort:\t{targetPort}/{protocol}\n\
             NodePort:\t{name|<unset>}\t{nodePort?}/{protocol}\n",
        );
        sheet.line(&format!("Endpoints:\t{}", ready_endpoints(&slices, text_of(&port["name"]))));
    }
    sheet.fill(
        spec,
        "Session Affinity:\t{sessionAffinity}\n\
         External Traffic Policy:\t{externalTrafficPolicy?}\n\
         Internal Traffic Policy:\t{internalTrafficPolicy?}\n\
         HealthCheck NodePort:\t{healthCheckNodePort?}\n\
         LoadBalancer Source Ranges:\t{loadBalancerSourceRanges?}\n\
         Traffic Distribution:\t{trafficDistribution?}\n",
    );
}

fn slices_of(service: &Value, related: &mut Related) -> Vec<Value> {
    related.labelled(SLICE, format!("kubernetes.io/service-name={}", text_of(&service["metadata"]["name"])))
}

fn ready_endpoints(slices: &[Value], port_name: &str) -> String {
    let mut items = Vec::new();
    for slice in slices {
        let ready = items_of(&slice["endpoints"]).iter().filter(|endpoint| endpoint["conditions"]["ready"] != false);
        let addresses: Vec<&str> = ready.map(|endpoint| text_of(&endpoint["addresses"][0])).collect();
        if !is_set(&slice["ports"]) {
            items.extend(addresses.iter().map(|address| address.to_string()));
        }
        for port in items_of(&slice["ports"]).iter().filter(|port| text_of(&port["name"]) == port_name) {
            items.extend(addresses.iter().map(|address| host_and_port(address, &go_format(&port["port"]))));
        }
    }
    if slices.is_empty() { "<none>".into() } else { endpoint_list(&items) }
}

pub fn endpoints(sheet: &mut Sheet, endpoints: &Value) {
    sheet.metadata(endpoints);
    sheet.line("Subsets:");
    for subset in items_of(&endpoints["subsets"]) {
        sheet.fill(
            subset,
            "  Addresses:\t{addresses[].ip|<none>}\n  NotReadyAddresses:\t{notReadyAddresses[].ip|<none>}\n",
        );
        let heading = "  Ports:\n    Name\tPort\tProtocol\n    ----\t----\t--------\n";
        sheet.section(heading, &subset["ports"], "    {name|<unset>}\t{port}\t{protocol}\n");
        sheet.line("");
    }
}

pub fn endpoint_slice(sheet: &mut Sheet, slice: &Value) {
    sheet.metadata(slice);
    sheet.fill(slice, "AddressType:\t{addressType}\n");
    if !is_set(&slice["ports"]) {
        sheet.line("Ports: <unset>");
    }
    let heading = "Ports:\n  Name\tPort\tProtocol\n  ----\t----\t--------\n";
    sheet.section(heading, &slice["ports"], "  {name|<unset>}\t{port|<unset>}\t{protocol}\n");
    if !is_set(&slice["endpoints"]) {
        sheet.line("Endpoints: <none>");
    }
    let form = [
        "  - Addresses:\t{addresses:spaced|<none>}\n",
        "    Conditions:\n",
        "      Ready:\t{conditions.ready|<unset>}\n",
        "    Hostname:\t{hostname|<unset>}\n",
        "    TargetRef:\t{targetRef.kind?}/{targetRef.name}\n",
        "    NodeName:\t{nodeName|<unset>}\n",
        "    Zone:\t{zone|<unset>}\n",
    ];
    sheet.section("Endpoints:\n", &slice["endpoints"], &form.concat());
}

pub fn ingress(sheet: &mut Sheet, ingress: &Value, related: &mut Related) {
    let spec = &ingress["spec"];
    sheet.fill_all(ingress, &[NAME, LABELS, NAMESPACE]);
    sheet.fill(&ingress["status"]["loadBalancer"], "Address:\t{ingress[].ip}{ingress[].hostname}\n");
    sheet.fill(spec, "Ingress Class:\t{ingressClassName|<none>}\n");
    let default =
        if spec["defaultBackend"].is_null() { "<default>".into() } else { backend(&spec["defaultBackend"], related) };
    sheet.line(&format!("Default backend:\t{default}"));
    if is_set(&spec["tls"]) {
        sheet.line("TLS:");
    }
    for tls in items_of(&spec["tls"]) {
        sheet.fill(
            tls,
            if is_set(&tls["secretName"]) { "  {secretName} terminates {hosts}\n" } else { "  SNI routes {hosts}\n" },
        );
    }
    sheet.write("Rules:\n  Host\tPath\tBackends\n  ----\t----\t--------\n");
    let rules: Vec<&Value> = items_of(&spec["rules"]).iter().filter(|rule| rule["http"].is_object()).collect();
    if rules.is_empty() {
        sheet.line(&format!("  *\t*\t{default}"));
    }
    for rule in rules {
        sheet.fill(rule, "  {host|*}\t\n");
        for path in items_of(&rule["http"]["paths"]) {
            sheet.line(&format!("    \t{} \t{}", text_of(&path["path"]), backend(&path["backend"], related)));
        }
    }
    sheet.fill(ingress, ANNOTATIONS);
}

fn backend(backend: &Value, related: &mut Related) -> String {
    let wanted = &backend["service"];
    if wanted.is_null() {
        return fill("APIGroup: {apiGroup|<none>}, Kind: {kind}, Name: {name}", &backend["resource"], 0);
    }
    let namespace = related.namespace;
    let endpoints = match related.get(SERVICE, namespace, text_of(&wanted["name"])) {
        Ok(service) => {
            let is_wanted = |port: &&Value| {
                port["port"] == wanted["port"]["number"]
                    || (is_set(&port["name"]) && port["name"] == wanted["port"]["name"])
            };
            let port = items_of(&service["spec"]["ports"]).iter().find(is_wanted);
            ready_endpoints(&slices_of(&service, related), port.map_or("", |port| text_of(&port["name"])))
        }
        Err(status) => format!("<error: {}>", status.message),
    };
    format!("{} ({endpoints})", fill("{name}:{port.number}{port.name}", wanted, 0))
}

pub fn ingress_class(sheet: &mut Sheet, class: &Value) {
    sheet.fill_all(class, &[NAME, LABELS, ANNOTATIONS, "Controller:\t{spec.controller}\n"]);
    if class["spec"]["parameters"].is_object() {
        sheet.fill(
            &class["spec"]["parameters"],
            "Parameters:\n  APIGroup:\t{apiGroup?}\n  Kind:\t{kind}\n  Name:\t{name}\n",
        );
    }
}
