title: The selector that is merged
summary: A patch adds to a Service's selector, and the Service loses all its Pods.
order: 340
topics: [Services, Strategic patch]
text: |
  The Service `web` selects `color: blue`. The new Pod has no such label, only `release: green`, so the Service is patched to select that.
inputs:
  objects: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {color: blue}
      ports: [{port: 80}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: blue, labels: {color: blue}}
    spec:
      containers: [{name: app, image: "shop/web:1"}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: green, labels: {release: green}}
    spec:
      containers: [{name: app, image: "shop/web:2"}]
  complete: true
  workloads: true
  command:
  - |-
    kubectl patch service web -p '{"spec":{"selector":{"release":"green"}}}'
  - &look kubectl get endpoints web
outcome: {output: {$text: <none>}}
question:
  ask: Which Pod gets the traffic?
  choices: [The green one, Both, Neither]
  answer: Neither
  reveal: A patch merges maps, so the selector now has both labels, and a Pod needs every label of a selector.
task:
  ask: Send the traffic to the green Pod.
  goals:
    The Service selects by the new label alone: {/stored/Service default~1web/spec/selector: {$exactly: {release: green}}}
  solution:
    command:
    - |-
      kubectl patch service web -p '{"spec":{"selector":{"color":null,"release":"green"}}}'
    - *look
