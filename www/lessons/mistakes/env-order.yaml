title: A new variable cannot see the one it refers to
summary: New entries go to the front of the list.
order: 70
topics: [Strategic patch, Lists]
text: |
  A strategic patch puts a new entry first. `$(HOST)` expands only if `HOST` comes earlier in the list, so the container gets the text `$(HOST)`. Entries that the patch names keep the patch's order.
inputs:
  type: strategic
  document: objects/api.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: app
            env:
            - name: URL
              value: https://$(HOST)/v1
outcome: {/pod/containers/0/env: [{name: URL}, {name: HOST}, {name: TOKEN}]}
question:
  ask: Where does `URL` land in the list?
  choices:
  - First
  - Last
  - In alphabetical order
  answer: First
  reveal: Entries that the patch names come before those that it does not.
task:
  ask: Add `URL` somewhere after `HOST`.
  goals:
    "`HOST` comes first, and `URL` later": {/pod/containers/0/env: {/0: {name: HOST, value: example.com}, $some: {name: URL}}}
  solution:
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: app
              env:
              - name: HOST
              - name: URL
                value: https://$(HOST)/v1
