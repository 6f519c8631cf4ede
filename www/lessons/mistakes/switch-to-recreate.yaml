title: Switching to Recreate is refused
summary: A default that you never wrote is in the way.
order: 100
topics: [Strategic patch, Defaults]
errors:
- may not be specified when strategy `type` is 'Recreate'
text: |
  The manifest has no `rollingUpdate`, but the stored Deployment does: the server filled it in. The patch changes `type` and leaves it there, and the two may not go together.
inputs:
  type: strategic
  document: objects/web.yaml
  patch: |
    spec:
      strategy:
        type: Recreate
outcome: {code: 422}
question:
  ask: Does the strategy become `Recreate`?
  choices:
  - "Yes"
  - No, the patch is refused
  - No, it is ignored
  answer: No, the patch is refused
  reveal: "Send `rollingUpdate: null` with it."
task:
  ask: Clear `rollingUpdate` in the same patch.
  goals:
    The strategy is `Recreate`: {/result/spec/strategy/type: Recreate}
  solution:
    patch: |
      spec:
        strategy:
          type: Recreate
          rollingUpdate: null
