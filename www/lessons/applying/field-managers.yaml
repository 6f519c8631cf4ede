title: Every field has a manager
summary: An apply says what one manager wants, not what the object is.
order: 10
topics: [Apply, Field owners]
text: |
  A server-side apply is sent under a manager's name. The server merges it in, and records in `managedFields` which fields that manager now owns.

  The manager `ci` owns `mode`. Now `ops` applies a file that has only `log`.
inputs:
  type: apply
  manager: ops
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
        fieldsV1: {"f:data": {"f:mode": {}}}
    data:
      mode: fast
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      log: debug
outcome: {/result/data: {$exactly: {mode: fast, log: debug}}}
question:
  ask: The file does not mention `mode`. What happens to it?
  choices:
  - It stays
  - It is removed
  - The apply is refused
  answer: It stays
  reveal: "`mode` is not `ops`'s to remove. Each manager's file need only hold the fields that it cares about."
variants:
- label: Send it as `ci`
  inputs:
    manager: ci
  says: The same file from `ci` removes `mode`, since `ci` owned it and no longer sends it.
  outcome: {/result/data: {$exactly: {log: debug}}}
task:
  ask: As `ops`, also set `region` to `east`.
  goals:
    "`region` is `east`, and `log` is still there": {/result/data: {region: east, log: debug}}
    "`ops` owns `region`": {"/owners/~1data~1region": [ops]}
    "`ci` keeps `mode`": {"/owners/~1data~1mode": [ci]}
  solution:
    patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        log: debug
        region: east
