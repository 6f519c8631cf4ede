title: When resourceVersion rises
summary: What counts as a change, and what generation counts.
order: 90
topics: [resourceVersion, Conflicts, Status, Controllers]
errors: [the object has been modified; please apply your changes to the latest version and try again]
text: |
  The server gives an object a new `resourceVersion` each time it stores a change, and every watcher hears of it. `generation` rises only when what you ask for changes: on a Deployment, its spec or its annotations.

  A real cluster takes the number from one counter for all objects, so it jumps. Here it rises by one.
inputs:
  type: merge
  document: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: demo
      resourceVersion: "100"
      generation: 1
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx}]}
  patch: |
    spec:
      replicas: 2
outcome:
  /result/metadata: {resourceVersion: "100", generation: 1}
question:
  ask: The patch sets `replicas` to what it already is. What happens?
  choices: ["200, and `resourceVersion` rises", "200, and `resourceVersion` stays", "The server refuses it"]
  answer: "200, and `resourceVersion` stays"
  reveal: The result equals the stored object, so the server writes nothing and no watcher wakes.
variants:
- label: Scale to 3
  inputs:
    patch: |
      spec:
        replicas: 3
  says: The spec changes, so both numbers rise.
  outcome: {/result/metadata: {resourceVersion: "101", generation: 2}}
- label: Write the status
  inputs:
    subresource: status
    patch: |
      status:
        replicas: 2
  says: A status write raises `resourceVersion` too, but not `generation`.
  outcome: {/result/metadata: {resourceVersion: "101", generation: 1}}
- label: Send a stale version
  inputs:
    patch: |
      metadata:
        resourceVersion: "99"
      spec:
        replicas: 3
  says: In a patch, `resourceVersion` is a condition. It is not the stored one, so the answer is 409.
  outcome: {code: 409}
task:
  ask: Without touching the status, raise `resourceVersion` but not `generation`.
  goals:
    "`resourceVersion` rises, and `generation` stays 1": {/result/metadata: {resourceVersion: "101", generation: 1}}
    The patch goes to the object itself: {subresource: null}
  solution:
    patch: |
      metadata:
        labels:
          tier: front
