title: Adding an annotation removed the others
summary: add on a key that exists replaces its value.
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
task:
  ask: Aim at the one key.
  goals:
    All three annotations are there: {/result/metadata/annotations: {example.com/team: blue, example.com/owner: alice, example.com/ticket: OPS-12}}
  solution:
    patch: |
      - op: add
        path: /metadata/annotations/example.com~1team
        value: blue
