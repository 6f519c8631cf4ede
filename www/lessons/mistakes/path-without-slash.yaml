title: A path without its leading slash
summary: 200 OK, and nothing changed.
order: 180
topics: [JSON Patch]
errors:
- unknown field
text: |
  Kubernetes skips whatever comes before the first slash, so `spec/replicas` means `/replicas`. A Deployment has no such field, and the server drops it with a warning.
inputs:
  type: json
  document: objects/web.yaml
  patch: |
    - op: add
      path: spec/replicas
      value: 3
outcome: {ok: true, warnings: [unknown field "replicas"]}
question:
  ask: How many replicas does the Deployment have afterwards?
  choices:
  - Three
  - As many as before, with 200 OK
  - As many as before, since the patch is refused
  answer: As many as before, with 200 OK
  reveal: The operation succeeds on a field that the server then drops. Only a warning tells you.
task:
  ask: Mend the path.
  goals:
    There are 3 replicas: {/result/spec/replicas: 3}
  solution:
    patch: |
      - op: add
        path: /spec/replicas
        value: 3
