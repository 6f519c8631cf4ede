title: One operation without its brackets
summary: A JSON Patch is a list, even of one.
order: 170
topics: [JSON Patch]
errors:
- cannot unmarshal object into Go value of type []handlers.jsonPatchOp
text: |
  The server expects a list of operations and gets one bare operation.
inputs:
  type: json
  document: objects/settings.yaml
  patch: |
    {"op": "replace", "path": "/data/mode", "value": "safe"}
outcome: {code: 400}
question:
  ask: What does the server make of one operation without a list?
  choices:
  - It applies it
  - It answers 400
  - It treats it as a merge patch
  answer: It answers 400
  reveal: The body cannot be decoded as a list, so no operation is tried.
task:
  ask: Make it a list.
  goals:
    "`mode` is `safe`": {/result/data/mode: safe}
  solution:
    patch: |
      [{"op": "replace", "path": "/data/mode", "value": "safe"}]
