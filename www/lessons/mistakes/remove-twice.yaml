title: A script that fails on its second run
summary: remove needs its target to exist.
order: 160
topics: [JSON Patch, Merge patch]
errors:
- the server rejected our request due to an error in our request
related:
- Unable to remove nonexistent key
text: |
  The first run removed `nodeSelector`, and now there is nothing to remove, which is an error. `null` in a merge patch can be sent any number of times.
inputs:
  type: json
  document: objects/web.yaml
  patch: |
    - op: remove
      path: /spec/template/spec/nodeSelector
outcome: {code: 422}
question:
  ask: There is no `nodeSelector`. What does removing it do?
  choices:
  - Nothing changes
  - The patch is refused
  answer: The patch is refused
  reveal: "`remove` needs its target to exist."
task:
  ask: Write a patch that removes `nodeSelector` and is safe to repeat.
  goals:
    The server accepts it: {ok: true}
    It sets `nodeSelector` to `null`: {/patch/spec/template/spec: {$has: nodeSelector, nodeSelector: null}}
  solution:
    type: merge
    patch: |
      spec:
        template:
          spec:
            nodeSelector: null
