title: A slash in an annotation key
summary: In a path it must be written ~1.
order: 130
topics: [JSON Patch, Labels and annotations]
errors:
- the server rejected our request due to an error in our request
related:
- doc is missing path
text: |
  The path is read as the key `team` inside a map `example.com`, and there is no such map. The server does not say which operation failed, or why.
inputs:
  type: json
  document: objects/settings.yaml
  patch: |
    - op: add
      path: /metadata/annotations/example.com/team
      value: blue
outcome: {code: 422}
question:
  ask: What does this operation add?
  choices:
  - The annotation `example.com/team`
  - A map called `example.com`
  - Nothing, it is refused
  answer: Nothing, it is refused
  reveal: In a path, write the slash of a key as `~1`.
task:
  ask: Escape the slash.
  goals:
    "`example.com/team` is added to the others": {/result/metadata/annotations: {example.com/team: blue, example.com/owner: alice}}
  solution:
    patch: |
      - op: add
        path: /metadata/annotations/example.com~1team
        value: blue
