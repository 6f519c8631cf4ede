title: Moving a variable to a Secret is refused
summary: The old value stays beside valueFrom.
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
