title: Moving a variable to a Secret is refused
summary: The old value stays beside valueFrom.
order: 110
topics: [Strategic patch, Secrets]
errors:
- may not be specified when `value` is not empty
text: |
  The entry is merged, so it gains `valueFrom` and keeps its `value`. A variable may have only one of the two.
inputs:
  type: strategic
  document: objects/api.yaml
  patch: |
    spec:
      template:
        spec:
          containers:
          - name: app
            env:
            - name: TOKEN
              valueFrom:
                secretKeyRef: {name: api, key: token}
outcome: {code: 422}
question:
  ask: "`TOKEN` has a plain `value`. Where does it come from afterwards?"
  choices:
  - The Secret
  - Its old value, since the patch is refused
  answer: Its old value, since the patch is refused
  reveal: "Send `value: null` with it."
task:
  ask: Take the old value away in the same patch.
  goals:
    "`TOKEN` comes from the Secret": {/pod/containers/0/env: {$some: {name: TOKEN, /valueFrom/secretKeyRef/name: api}}}
  solution:
    patch: |
      spec:
        template:
          spec:
            containers:
            - name: app
              env:
              - name: TOKEN
                value: null
                valueFrom:
                  secretKeyRef: {name: api, key: token}
