title: An atomic list has one owner
summary: A list without keys is taken whole.
order: 70
topics: [Apply, Lists, Conflicts]
text: |
  `tolerations` has no keys, so it counts as one field. `ci` owns it, with `gpu` in it. `ops` wants to add `spot`, met a conflict, and now forces its way.
inputs:
  type: apply
  manager: ops
  force: true
  document: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: demo
      resourceVersion: "7"
      managedFields:
      - manager: ci
        operation: Apply
        apiVersion: apps/v1
        fieldsType: FieldsV1
        fieldsV1: {"f:spec": {"f:selector": {}, "f:template": {"f:metadata": {"f:labels": {"f:app": {}}}, "f:spec": {"f:containers": {"k:{\"name\":\"app\"}": {".": {}, "f:image": {}, "f:name": {}}}, "f:tolerations": {}}}}}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: app
            image: nginx:1.27
          tolerations:
          - {key: gpu, operator: Exists}
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      template:
        spec:
          tolerations:
          - {key: spot, operator: Exists}
outcome: {/pod/tolerations: [{key: spot}]}
question:
  ask: What do the Pods tolerate afterwards?
  choices:
  - "`gpu` and `spot`"
  - Only `spot`
  - Only `gpu`
  answer: Only `spot`
  reveal: Force hands `ops` the whole list, and its file says what is in it.
variants:
- label: Do not force
  inputs:
    force: false
  says: The conflict is on the list, not on an entry of it.
  outcome: {code: 409}
task:
  ask: Add `spot` and keep `gpu`.
  goals:
    Both are tolerated: {/pod/tolerations: {$all: [{key: gpu}, {key: spot}]}}
  solution:
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        template:
          spec:
            tolerations:
            - {key: gpu, operator: Exists}
            - {key: spot, operator: Exists}
