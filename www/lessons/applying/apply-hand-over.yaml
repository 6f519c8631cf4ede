title: From client-side to server-side
summary: Your own earlier applies are another manager.
order: 100
topics: [Apply, Client-side apply, Conflicts]
errors: ["conflict with \"kubectl-client-side-apply\""]
text: |
  This ConfigMap has always been applied client-side, so `kubectl-client-side-apply` owns its keys. The pipeline moves to server-side apply under the name `ci`, and changes `mode` in the same release.
inputs:
  type: apply
  manager: ci
  document: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: demo
      resourceVersion: "7"
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"v1","data":{"debug":"on","mode":"fast"},"kind":"ConfigMap","metadata":{"annotations":{},"name":"settings","namespace":"demo"}}
      managedFields:
      - manager: kubectl-client-side-apply
        operation: Update
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1: {"f:data": {".": {}, "f:debug": {}, "f:mode": {}}, "f:metadata": {"f:annotations": {".": {}, "f:kubectl.kubernetes.io/last-applied-configuration": {}}}}
    data:
      mode: fast
      debug: "on"
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      mode: safe
      debug: "on"
outcome: {code: 409}
question:
  ask: What does the server answer?
  choices:
  - "200 OK, since it is the same file"
  - "409 Conflict"
  answer: "409 Conflict"
  reveal: To the server, the old applies were updates by somebody else.
variants:
- label: Use the name `kubectl`
  inputs:
    manager: kubectl
  says: Under kubectl's default name, the server reads the annotation and hands over the fields that still match it.
  outcome: {/result/data/mode: safe}
task:
  ask: Make the change as `ci`.
  goals:
    "`mode` is `safe`": {/result/data/mode: safe}
    "`ci` alone owns `mode`, by an apply": {type: apply, "/owners/~1data~1mode": [ci]}
  solution:
    force: true
