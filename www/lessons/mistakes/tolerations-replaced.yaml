title: Adding a toleration removed the others
summary: Tolerations have no merge key.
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
