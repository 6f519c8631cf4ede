title: A custom resource refuses kubectl's default
summary: Strategic patches work only on built-in kinds.
order: 190
topics: [Custom resources, Strategic patch]
errors:
- the body of the request was in an unknown format
text: |
  The server has merge keys only for its own kinds, so it answers a strategic patch on a custom resource with 415. Pass `--type=merge` or `--type=json`.
inputs:
  type: strategic
  document: objects/widget.yaml
  patch: |
    spec:
      size: 2
outcome: {code: 415}
question:
  ask: The patch has no list in it. Does it apply to the Widget?
  choices:
  - Yes, as a merge patch would
  - No, it is refused
  answer: No, it is refused
  reveal: The server refuses the content type before it reads the patch.
task:
  ask: Send a type that it accepts.
  goals:
    "`size` is 2": {/result/spec/size: 2}
  solution:
    type: merge
