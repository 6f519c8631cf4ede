title: One operation without its brackets
summary: A JSON Patch is a list, even of one.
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
task:
  ask: Make it a list.
  goals:
    "`mode` is `safe`": {/result/data/mode: safe}
  solution:
    patch: |
      [{"op": "replace", "path": "/data/mode", "value": "safe"}]
