title: Adding a toleration removed the others
summary: Tolerations have no merge key.
order: 40
topics: [Strategic patch, Lists]
text: |
  Not every list merges. `tolerations` has no merge key, so even a strategic patch replaces it. Send them all again, or append with a JSON Patch.
inputs:
  type: strategic
  document: objects/web.yaml
  patch: |
    spec:
      template:
        spec:
          tolerations:
          - key: spot
            operator: Exists
outcome: {/pod/tolerations: [{key: spot}]}
question:
  ask: The Pod template tolerates `gpu`. What does it tolerate afterwards?
  choices:
  - "`gpu` and `spot`"
  - Only `spot`
  - Only `gpu`
  answer: Only `spot`
  reveal: A list without a merge key is replaced whole.
task:
  ask: Add `spot` and keep `gpu`.
  goals:
    Both are tolerated: {/pod/tolerations: {$all: [{key: gpu}, {key: spot}]}}
  solution:
    type: json
    patch: |
      - op: add
        path: /spec/template/spec/tolerations/-
        value: {key: spot, operator: Exists}
