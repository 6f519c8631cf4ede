title: A number as a label
summary: Label values are strings, and nothing converts them.
order: 220
topics: [Labels and annotations]
errors:
- cannot convert int64 to string
related:
- cannot unmarshal number into Go struct field
- cannot unmarshal bool into Go struct field
text: |
  YAML reads a bare `7` as a number, and a label's value must be a string. The same goes for annotations, a ConfigMap's data and a variable's `value`.
inputs:
  type: strategic
  document: objects/settings.yaml
  patch: |
    metadata:
      labels:
        release: 7
outcome: {code: 422}
question:
  ask: "What becomes of `release: 7`?"
  choices:
  - It is stored as text
  - It is stored as a number
  - The patch is refused
  answer: The patch is refused
  reveal: The server converts nothing. Write `"7"`.
task:
  ask: Make it a string.
  goals:
    "`release` is `\"7\"`": {/result/metadata/labels/release: "7"}
  solution:
    patch: |
      metadata:
        labels:
          release: "7"
