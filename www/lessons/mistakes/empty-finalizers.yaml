title: An empty list removes no finalizer
summary: A strategic patch merges the list.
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
task:
  ask: Remove the finalizer.
  goals:
    No finalizer is left: {ok: true, /result/metadata/finalizers: null}
  solution:
    patch: |
      metadata:
        finalizers: null
