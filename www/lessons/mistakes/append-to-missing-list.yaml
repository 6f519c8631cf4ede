title: Appending to a list that is not there
summary: /- does not create the list.
topics: [JSON Patch, Lists]
errors:
- the server rejected our request due to an error in our request
text: |
  `/env/-` appends to a list that exists. This container has no `env`, and the server never stores an empty one. Add the list itself, or use a strategic patch, which works either way.
inputs:
  type: json
  document: objects/web.yaml
  patch: |
    - op: add
      path: /spec/template/spec/containers/0/env/-
      value: {name: MODE, value: fast}
outcome: {code: 422}
task:
  ask: Give `app` the variable.
  goals:
    "`app` has `MODE`": {/pod/containers: {$some: {name: app, env: [{name: MODE, value: fast}]}}}
    "`proxy` is still there": {/pod/containers: {$some: {name: proxy}}}
  solution:
    type: strategic
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: app
              env:
              - {name: MODE, value: fast}
