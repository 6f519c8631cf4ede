title: Appending to a list that is not there
summary: /- does not create the list.
order: 150
topics: [JSON Patch, Lists]
errors:
- the server rejected our request due to an error in our request
related:
- doc is missing path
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
question:
  ask: The container has no `env`. What does appending to it do?
  choices:
  - It makes the list
  - The patch is refused
  - Nothing changes
  answer: The patch is refused
  reveal: A JSON Patch never makes a parent, so the operation fails and the server answers 422.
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
