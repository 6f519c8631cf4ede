title: Adding an annotation removed the others
summary: add on a key that exists replaces its value.
order: 140
topics: [JSON Patch, Labels and annotations]
text: |
  `add` does not merge. Aimed at `annotations`, which exists, it puts the new map in the old one's place.
inputs:
  type: json
  document: objects/settings.yaml
  patch: |
    - op: add
      path: /metadata/annotations
      value: {example.com/team: blue}
outcome: {/result/metadata/annotations: {$exactly: {example.com/team: blue}}}
question:
  ask: The ConfigMap has annotations already. What does it have after this `add`?
  choices:
  - The old ones and the new one
  - Only the new one
  - The old ones, since the patch is refused
  answer: Only the new one
  reveal: "`add` on a key that exists replaces its value, and here that value is the whole map."
task:
  ask: Aim at the one key.
  goals:
    All three annotations are there: {/result/metadata/annotations: {example.com/team: blue, example.com/owner: alice, example.com/ticket: OPS-12}}
  solution:
    patch: |
      - op: add
        path: /metadata/annotations/example.com~1team
        value: blue
