title: The drain that never ends
summary: One replica, and a budget that needs one.
order: 170
topics: [Controllers]
errors: [Cannot evict pod as it would violate the pod's disruption budget]
text: |
  The Deployment `web` has one Pod, on `node-1`, and its PodDisruptionBudget says `minAvailable: 1`. A second Node joins the cluster, so that `node-1` can be drained.
inputs:
  objects: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: "shop/web:1"}
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web-budget}
    spec:
      minAvailable: 1
      selector:
        matchLabels: {app: web}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
  complete: true
  workloads: true
  command:
  - &join |-
    echo '{"apiVersion":"v1","kind":"Node","metadata":{"name":"node-2"}}' | kubectl create -f -
  - &drain kubectl drain node-1 --timeout=10s
outcome: {output: {$text: global timeout reached}, removed: []}
question:
  ask: Does the Pod move to `node-2`?
  choices: ["Yes, a new Pod starts there first", "No, the eviction is refused again and again"]
  answer: No, the eviction is refused again and again
  reveal: A drain only evicts. The ReplicaSet makes a new Pod after the old one is deleted, and the budget forbids that very deletion.
task:
  ask: Drain `node-1`, and leave the budget as it is.
  goals:
    The Node is drained: {output: {$text: node/node-1 drained}}
    The budget still needs one Pod: {/stored/PodDisruptionBudget default~1web-budget/spec/minAvailable: 1}
  solution:
    command: [*join, kubectl cordon node-1, kubectl scale deployment web --replicas=2, *drain]
