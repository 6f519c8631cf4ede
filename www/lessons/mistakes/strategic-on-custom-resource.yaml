title: A custom resource refuses kubectl's default
summary: Strategic patches work only on built-in kinds.
topics: [Custom resources, Strategic patch]
errors:
- the body of the request was in an unknown format
text: |
  The server has merge keys only for its own kinds, so it answers a strategic patch on a custom resource with 415. Pass `--type=merge` or `--type=json`.
inputs:
  type: strategic
  document: objects/widget.yaml
  patch: |
    spec:
      size: 2
outcome: {code: 415}
task:
  ask: Send a type that it accepts.
  goals:
    "`size` is 2": {/result/spec/size: 2}
  solution:
    type: merge
