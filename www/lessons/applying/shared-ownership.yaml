title: The field that will not go away
summary: A field stays while any manager still owns it.
order: 40
topics: [Apply, Field owners]
text: |
  `ci` and `ops` once applied the same value for `debug`, so they share it. `ci` now takes `debug` out of its file.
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
      - manager: ops
        operation: Apply
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1: {"f:data": {"f:debug": {}}}
    data:
      mode: fast
      debug: "on"
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      mode: fast
outcome: {"/owners/~1data~1debug": [ops]}
question:
  ask: What happens to `debug`?
  choices:
  - It is removed
  - It stays, and only `ops` owns it
  - The apply conflicts with `ops`
  answer: It stays, and only `ops` owns it
  reveal: Leaving a field out gives up your own claim. The value goes with the last claim, even if that manager has long been retired.
variants:
- label: Force it
  inputs:
    force: true
  says: Force takes over fields that you send. It does nothing to one that you leave out.
  outcome: {/result/data/debug: "on"}
task:
  ask: Remove `debug` in one request. It need not be an apply.
  goals:
    "`debug` is gone": {ok: true, /result/data/debug: null}
    "`mode` is still there": {/result/data/mode: fast}
  solution:
    type: merge
    patch: |
      data:
        debug: null
