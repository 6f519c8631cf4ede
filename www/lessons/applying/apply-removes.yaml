title: What you stop sending is removed
summary: An apply needs no null to delete a field.
order: 20
topics: [Apply, Field owners]
text: |
  A manager's file is all that it wants. The server compares it with what that manager owned before.

  `ci` owns `mode` and `debug`. It means to change `mode`, and sends only that.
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
        fieldsV1: {"f:data": {"f:debug": {}, "f:mode": {}}}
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
outcome: {/result/data: {$exactly: {mode: safe}}}
question:
  ask: What happens to `debug`?
  choices:
  - It stays, as it would in a patch
  - It is removed
  - It stays, without an owner
  answer: It is removed
  reveal: Its only owner gave it up. This is why a file that holds only a change is safe as a patch and dangerous as an apply.
variants:
- label: Send it as a merge patch
  inputs:
    type: merge
  says: A patch leaves alone what it does not mention.
  outcome: {/result/data: {mode: safe, debug: "on"}}
task:
  ask: Change `mode` to `safe` with an apply, and keep `debug`.
  goals:
    It is an apply: {type: apply}
    "`mode` is `safe`, and `debug` is still there": {/result/data: {mode: safe, debug: "on"}}
  solution:
    patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        mode: safe
        debug: "on"
