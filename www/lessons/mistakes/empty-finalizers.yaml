title: An empty list removes no finalizer
summary: A strategic patch merges the list.
order: 210
topics: [Finalizers, Strategic patch]
text: |
  kubectl's default patch type merges `finalizers`, and merging an empty list changes nothing. Send `null`, or use `--type=merge`. Either skips the clean-up that the finalizer stands for.
inputs:
  type: strategic
  document: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      finalizers:
      - example.com/backup
  patch: |
    metadata:
      finalizers: []
outcome: {/result/metadata/finalizers: [example.com/backup]}
question:
  ask: "What does `finalizers: []` do in a strategic patch?"
  choices:
  - It removes the finalizer
  - Nothing changes
  - The patch is refused
  answer: Nothing changes
  reveal: kubectl prints `patched (no change)`, since an empty list merged into a list adds nothing.
task:
  ask: Remove the finalizer.
  goals:
    No finalizer is left: {ok: true, /result/metadata/finalizers: null}
  solution:
    patch: |
      metadata:
        finalizers: null
