title: An empty Namespace, and a dead API
summary: One APIService that does not answer holds every Namespace that is deleted.
order: 150
topics: [Namespaces, Terminating]
errors: [unable to retrieve the complete list of server APIs, stale GroupVersion discovery]
text: |
  To empty a Namespace, its controller has to list every kind that the cluster serves. The metrics server was uninstalled, but its APIService is still registered, so one group cannot be listed.

  The Namespace `demo` has nothing in it, and has been Terminating for a while.
inputs:
  objects: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: demo
      uid: uid-demo
      deletionTimestamp: "2025-01-01T00:00:00Z"
    spec:
      finalizers: [kubernetes]
    status:
      phase: Terminating
      conditions:
      - type: NamespaceDeletionDiscoveryFailure
        status: "True"
        reason: DiscoveryFailed
        message: "Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1"
    ---
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1beta1.metrics.k8s.io
      uid: uid-metrics
    spec:
      group: metrics.k8s.io
      version: v1beta1
      groupPriorityMinimum: 100
      versionPriority: 100
      insecureSkipTLSVerify: true
      service: {name: metrics-server, namespace: kube-system, port: 443}
    status:
      conditions:
      - {type: Available, status: "False", reason: ServiceNotFound}
  command: [kubectl delete namespace demo --force --grace-period=0]
outcome: {/objects/demo/terminating: true}
question:
  ask: Does `--force` remove the Namespace?
  choices: ["Yes, since it is empty", "No, it stays in Terminating"]
  answer: No, it stays in Terminating
  reveal: The controller cannot tell that it is empty, so it keeps its finalizer. The condition names the group that fails.
task:
  ask: Free the Namespace without skipping its clean-up.
  goals:
    The Namespace is gone: {objects: {demo: null}}
    Its own controller removed it: {actors: {$some: namespace controller}}
  solution:
    command: [kubectl delete apiservice v1beta1.metrics.k8s.io]
