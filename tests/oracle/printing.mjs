#!/usr/bin/env node
// Fills a new control plane with printing.yaml, and records what `get`, `describe` and `events` print of it.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { exitWithUsage } from "./lib.mjs";

const folder = process.argv[2] ?? exitWithUsage("printing.mjs DIR > tests/recordings/printing/cluster.jsonl");

/** @param {string} command */
function run(command) {
  const env = { ...process.env, PATH: `${folder}:${process.env.PATH}`, TZ: "UTC" };
  const { stdout, stderr, status } = spawnSync("bash", ["-c", command], { env, encoding: "utf8", maxBuffer: 1 << 26 });
  const error = status === 0 ? undefined : stderr.split("\n").find((line) => /^error/i.test(line));
  return { command, stdout: error ? "" : stdout, error };
}

const WIDGET = {
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "one" },
  spec: { size: 3, tags: ["a", "b"], apiURL: "x", podCIDRs: [{ a_b: 1.5, tls: {} }], "a.b/c": null },
  status: { conditions: [{ type: "Ready", status: "True" }] },
};
const TIME = "2026-12-30T01:00:00Z";
const READY = { image: "b", imageID: "", ready: true };
const CRASHING = {
  phase: "Running",
  podIP: "10.244.0.5",
  podIPs: [{ ip: "10.244.0.5" }],
  hostIP: "10.1.1.1",
  startTime: TIME,
  conditions: [
    { type: "Initialized", status: "True" },
    { type: "Ready", status: "False" },
  ],
  initContainerStatuses: [
    { ...READY, name: "init", restartCount: 0, state: { terminated: { exitCode: 0, reason: "Completed" } } },
    { ...READY, name: "side", started: true, restartCount: 1, state: { running: {} } },
  ],
  containerStatuses: [
    {
      name: "app",
      image: "nginx",
      imageID: "x",
      containerID: "c://1",
      ready: false,
      restartCount: 3,
      state: { waiting: { reason: "CrashLoopBackOff" } },
      lastState: { terminated: { exitCode: 1, reason: "Error", finishedAt: TIME } },
    },
  ],
};

async function fill() {
  await setTimeout(5000);
  run(`kubectl apply --validate=false -f '${join(import.meta.dirname, "printing.yaml")}'`);
  await setTimeout(2000);
  run(`kubectl create -f - <<< '${JSON.stringify(WIDGET)}'`);
  run(`kubectl patch pod rich --subresource=status --type=merge -p '${JSON.stringify({ status: CRASHING })}'`);
  await setTimeout(20000);
  // Nothing may change between the copy of the objects and the last command.
  for (const name of ["kube-controller-manager", "kube-scheduler"]) {
    process.kill(Number(readFileSync(join(folder, `${name}.pid`), "utf8")));
  }
}

const DESCRIBED =
  `pods deploy rs rc sts ds jobs cronjobs svc endpoints endpointslices ing ingressclass cm secrets pvc pv sc
  ns nodes sa quota limits pdb hpa roles rolebindings netpol priorityclass widgets runtimeclass podtemplates`.split(
    /\s+/,
  );

const PATHS = [
  "{.items[*].metadata.name}",
  "{.items[-1:].metadata.name} {.items[-2].kind} {.items[1:5:2].metadata.name} {.items[0,2].metadata.name}",
  `{range .items[*]}{.metadata.name}{"\\t"}{range .spec.containers[*]}{.image},{end}{"\\n"}{end}`,
  `{.items[?(@.metadata.name=="rich")].spec.containers[0].ports[?(@.containerPort>60)]}`,
  `{.items[?(@.spec.nodeSelector)].metadata.name}|{.items[?(@.status.phase != "Pending")].status.podIP}`,
  `{.items[?(@.spec.enableServiceLinks==true)].spec.nodeSelector.kubernetes\\.io/os}`,
  "{.items[0]..image}",
  "{$.items[0].status.conditions[0].lastProbeTime} {.nothing.here}",
  "{range .items[*]}{.metadata.name} ",
  "{.items[9]}",
  "{.items[0].spec[0]}",
  `{.items[?(@.spec.priority=="0")].kind}`,
  "{.items[?(@.kind=~x)].kind}",
  "{.items[a]}",
  "{.items",
  "{items}",
  "{end}",
];

const TEMPLATES = [
  `{{range .items}}{{.metadata.name}} {{.spec.nodeName}}{{"\\n"}}{{end}}`,
  `{{range $i, $p := .items}}{{if eq $p.status.phase "Running"}}{{$i}} {{len $p.spec.volumes}}{{else}}-{{end}}{{end}}`,
  `{{range .items}}{{printf "%-22s %v %d\\n" .metadata.name .metadata.labels .spec.priority}}{{end}}`,
  `{{range .items}}{{with .spec.nodeSelector}}{{index . "disk"}}{{end}} {{- exists . "spec" "nodeName" -}} {{end}}`,
  `{{range .items}}{{if gt .spec.priority 5}}{{.metadata.name}}{{end}}{{.no.such}}{{end}}`,
];

const OTHERS = [
  "describe clusterrole view system:discovery",
  "describe clusterrolebinding system:discovery",
  "describe pod picky",
  "describe rs -n team",
  "describe pod onc --show-events=false",
  "describe pod absent",
  "events --for pod/picky",
  "events -n team --types=warning",
  "get all",
  "get sc,pv,svc --show-labels",
  "get pods -L app,batch.kubernetes.io/job-name --no-headers",
  "get pods --sort-by=.spec.priority -l app=web,b",
  "get priorityclass --sort-by=.value -o name",
  "get svc --sort-by={.spec.type} -o custom-columns=TYPE:spec.type",
  "get pods --sort-by=.x",
  "get pods --sort-by=.x -o name",
  "get deploy web --subresource=scale",
  "get deploy web --subresource=scale -o yaml",
  "get deploy web --subresource=status",
  "get deploy --subresource=scale",
  `get pods -o 'custom-columns=N:.metadata.name,I:.spec.containers[?(@.name!="a")].image,S:{.spec.nodeSelector}'`,
  "get pods -o custom-columns=N",
  `get pod rich -o "jsonpath={.metadata['name','namespace']} {.spec.nodeSelector['kubernetes\\.io/os']}"`,
  "get pod rich -o 'jsonpath-as-json={.spec.containers[0].ports[*]}'",
  "get pod rich -o jsonpath --template={.x} --allow-missing-template-keys=false",
  `get secret keys --template='{{.data.a | base64decode}}'`,
  "get pods -o foo",
];

if (run("kubectl get namespace team").error) await fill();

const kinds = run("kubectl api-resources --verbs=list -o name")
  .stdout.split("\n")
  .filter((kind) => kind && !/^(componentstatuses|events\.events|leases)/.test(kind));
const objects = JSON.parse(run(`kubectl get ${kinds.join()} -A -o json`).stdout).items;
const commands = [
  ...kinds.flatMap((kind) => [`get ${kind} -A`, `get ${kind} -A -o wide`]),
  ...DESCRIBED.map((kind) => `describe ${kind} -A --show-events=false`),
  ...PATHS.map((path) => `get pods -o jsonpath='${path}'`),
  ...TEMPLATES.map((template) => `get pods -o go-template='${template}'`),
  ...OTHERS,
];
console.log(JSON.stringify({ name: "many-kinds", objects, steps: commands.map((words) => run(`kubectl ${words}`)) }));
