title: A conflict, and three ways out
summary: Someone edited a field that your file sets.
order: 30
topics: [Apply, Field owners, Conflicts]
errors: ["Apply failed with 1 conflict"]
text: |
  During an incident, someone ran `kubectl edit` and set `mode` to `safe`. That write took the field from `ci`, without any question.

  Now `ci` applies its file again, with a new `size` and the old `mode`.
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
      managedFields:
      - manager: ci
        operation: Apply
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1: {"f:data": {"f:size": {}}}
      - manager: kubectl-edit
        operation: Update
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1: {"f:data": {"f:mode": {}}}
    data:
      mode: safe
      size: small
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      mode: fast
      size: large
outcome: {code: 409}
question:
  ask: What does the server answer?
  choices:
  - "200 OK, and both fields change"
  - "200 OK, and only `size` changes"
  - "409 Conflict, and nothing changes"
  answer: "409 Conflict, and nothing changes"
  reveal: An apply may not change a field that another manager owns, and it is refused whole. Only applies conflict. Patches and updates just take the field.
variants:
- label: Force it
  inputs:
    force: true
  says: "`--force-conflicts` takes the field, and undoes the edit."
  outcome: {"/owners/~1data~1mode": [ci]}
- label: Send the same value
  inputs:
    patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        mode: safe
        size: large
  says: Two managers that agree share the field.
  outcome: {"/owners/~1data~1mode": [ci, kubectl-edit]}
task:
  ask: Change `size`, and leave `mode` wholly to whoever edited it.
  goals:
    "`size` is `large`": {/result/data/size: large}
    "`kubectl-edit` alone owns `mode`": {"/owners/~1data~1mode": [kubectl-edit]}
  solution:
    patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        size: large
