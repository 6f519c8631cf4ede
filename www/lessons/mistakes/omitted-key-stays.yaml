title: A key left out of the patch is still there
summary: Leaving a key out means keep it.
order: 90
topics: [Strategic patch, Merge patch]
text: |
  The patch shows the `nodeSelector` that you want, without `zone`. But maps are merged, so a key that is not mentioned stays. To remove it, set it to `null`.
inputs:
  type: strategic
  document: objects/api.yaml
  patch: |
    spec:
      template:
        spec:
          nodeSelector:
            disk: ssd
outcome: {/pod/nodeSelector: {disk: ssd, zone: east}}
question:
  ask: The stored selector has `disk` and `zone`. What does it have afterwards?
  choices:
  - Only `disk`
  - Both keys
  - Neither
  answer: Both keys
  reveal: Leaving a key out of a patch means that it is left alone.
task:
  ask: Remove `zone`.
  goals:
    Only `disk` is left: {/pod/nodeSelector: {$exactly: {disk: ssd}}}
  solution:
    patch: |
      spec:
        template:
          spec:
            nodeSelector:
              zone: null
