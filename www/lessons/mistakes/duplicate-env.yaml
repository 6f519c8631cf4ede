title: Deleting a duplicate variable deleted both
summary: The delete directive removes every entry with that key.
order: 80
topics: [Strategic patch, Lists]
text: |
  The container has `MODE` twice. `$patch: delete` matches by name, so it removes both. Only an index tells the two apart.
inputs:
  type: strategic
  document: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      selector: {matchLabels: {app: api}}
      template:
        metadata: {labels: {app: api}}
        spec:
          containers:
          - name: app
            image: example.com/api:1
            env:
            - {name: MODE, value: slow}
            - {name: MODE, value: fast}
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: app
            env:
            - name: MODE
              $patch: delete
outcome: {ok: true, /pod/containers/0/env: null}
question:
  ask: How many variables called `MODE` are left?
  choices:
  - Both
  - One
  - None
  answer: None
  reveal: The directive removes every entry with that merge key.
task:
  ask: Remove only the first one.
  goals:
    "`MODE` is there once, as `fast`": {/pod/containers/0/env: [{name: MODE, value: fast}]}
  solution:
    type: json
    patch: |
      - op: remove
        path: /spec/template/spec/containers/0/env/0
