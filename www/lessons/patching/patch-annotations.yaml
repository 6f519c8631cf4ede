title: Patching annotations
summary: Add one, remove one, remove all, and escape a slash.
order: 60
topics: [Labels and annotations, Merge patch, Strategic patch, JSON Patch]
text: |
  Annotations and labels are maps, and on a plain map the merge and strategic types agree: a key with a value is set, a key with `null` is removed, and the rest stay.

  A JSON Patch separates a path with `/`, so a slash inside a key is written `~1`.
inputs:
  type: merge
  document: objects/settings.yaml
  patch: |
    metadata:
      annotations:
        example.com/team: blue
        example.com/ticket: null
outcome: &two
  /result/metadata/annotations: {$exactly: {example.com/owner: alice, example.com/team: blue}}
question:
  ask: Which annotations are there afterwards?
  choices: ["Only `team`", "`owner` and `team`", "`owner`, `team` and an empty `ticket`"]
  answer: "`owner` and `team`"
  reveal: "`team` is added and `ticket` is removed. `owner` is not mentioned, so it stays."
variants:
- label: As a strategic patch
  inputs: {type: strategic}
  says: The result is the same.
  outcome: *two
- label: Remove all
  inputs:
    patch: |
      metadata:
        annotations: null
  says: "`null` on the map itself removes every annotation."
  outcome: {ok: true, /result/metadata/annotations: null}
- label: Add with a JSON Patch
  inputs:
    type: json
    patch: |
      - op: add
        path: /metadata/annotations/example.com~1team
        value: blue
  says: "`example.com~1team` is the one key `example.com/team`."
  outcome: {/result/metadata/annotations: {example.com/team: blue, example.com/owner: alice}}
task:
  ask: Remove `example.com/owner` with a JSON Patch.
  goals:
    It is a JSON Patch: {type: json}
    Only `example.com/ticket` is left: {/result/metadata/annotations: {$exactly: {example.com/ticket: OPS-12}}}
  solution:
    type: json
    patch: |
      - op: remove
        path: /metadata/annotations/example.com~1owner
