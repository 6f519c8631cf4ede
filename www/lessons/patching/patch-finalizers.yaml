title: Patching finalizers
summary: The same list adds, replaces or does nothing, by patch type.
order: 50
topics: [Finalizers, Strategic patch, Merge patch, Lists]
text: |
  `metadata.finalizers` is a list of plain strings that a strategic patch merges as a set. A merge patch replaces it, as it does any list.

  So the same text can mean "add this" or "keep only this".
fields: [metadata.finalizers]
inputs:
  type: strategic
  document: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      finalizers:
      - example.com/f2
      - example.com/f3
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx}]}
  patch: |
    metadata:
      finalizers: [example.com/f4]
outcome:
  /result/metadata/finalizers: [example.com/f4, example.com/f2, example.com/f3]
question:
  ask: What does the strategic patch leave?
  choices: ["`[f4]`", "`[f2, f3, f4]`", "`[f4, f2, f3]`"]
  answer: "`[f4, f2, f3]`"
  reveal: The lists are merged, and the patch's new entry goes first.
variants:
- label: As a merge patch
  inputs: {type: merge}
  says: A merge patch replaces the list, so `f2` and `f3` are lost.
  outcome: {/result/metadata/finalizers: [example.com/f4]}
- label: Strategic `[]`
  inputs:
    patch: |
      metadata:
        finalizers: []
  says: Merging an empty list adds nothing and removes nothing.
  outcome: {/result/metadata/finalizers: [example.com/f2, example.com/f3]}
- label: Strategic `null`
  inputs:
    patch: &none |
      metadata:
        finalizers: null
  says: "`null` removes the field, and every finalizer with it."
  outcome: {ok: true, /result/metadata/finalizers: null}
- label: Merge `null`
  inputs: {type: merge, patch: *none}
  says: On `null` the two types agree.
  outcome: {ok: true, /result/metadata/finalizers: null}
task:
  ask: Remove `f2` and keep `f3`. Any patch type will do.
  goals:
    Only `f3` is left: {/result/metadata/finalizers: [example.com/f3]}
  solution:
    patch: |
      metadata:
        $deleteFromPrimitiveList/finalizers: [example.com/f2]
