title: Client-side apply compares three texts
summary: The last file, the live object and the new file.
order: 90
topics: [Apply, Client-side apply]
text: |
  Without `--server-side`, kubectl keeps the last file in an annotation, and works out a patch by itself. It removes what the last file had and the new one lacks, and sets whatever differs from the live object.

  The last file had `mode: fast` and `debug`. Since then, someone has added `log` and changed `mode` by hand.
inputs:
  type: apply
  client: true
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
        fieldsV1: {"f:data": {".": {}, "f:debug": {}}, "f:metadata": {"f:annotations": {".": {}, "f:kubectl.kubernetes.io/last-applied-configuration": {}}}}
      - manager: kubectl-edit
        operation: Update
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1: {"f:data": {"f:log": {}, "f:mode": {}}}
    data:
      mode: safe
      debug: "on"
      log: verbose
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      mode: fast
outcome: {/result/data: {$exactly: {mode: fast, log: verbose}}}
question:
  ask: "The new file has only `mode: fast`. What is left?"
  choices:
  - "`mode: fast` and `log`"
  - "`mode: safe` and `log`"
  - "Only `mode: fast`"
  answer: "`mode: fast` and `log`"
  reveal: "`debug` left the file, so it goes. `log` was never in it, so it stays. The edit of `mode` is overwritten without a conflict."
task:
  ask: Remove `log` too, with the same kind of apply.
  goals:
    It is an apply: {type: apply}
    Only `mode` is left: {/result/data: {$exactly: {mode: fast}}}
  solution:
    patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        mode: fast
        log: null
