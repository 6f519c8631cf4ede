title: A default that nobody owns
summary: The server filled it in, so no apply takes it out.
order: 80
topics: [Apply, Field owners]
text: |
  The file of `ci` never had a `strategy`, so the server filled in `RollingUpdate` and its settings. Defaults have no manager. Now the file asks for `Recreate`.
inputs:
  type: apply
  manager: ci
  document: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: demo
      resourceVersion: "7"
      managedFields:
      - manager: ci
        operation: Apply
        apiVersion: apps/v1
        fieldsType: FieldsV1
        fieldsV1: {"f:spec": {"f:selector": {}, "f:template": {"f:metadata": {"f:labels": {"f:app": {}}}, "f:spec": {"f:containers": {"k:{\"name\":\"app\"}": {".": {}, "f:image": {}, "f:name": {}}}}}}}
    spec:
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: app
            image: nginx:1.27
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      strategy:
        type: Recreate
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: app
            image: nginx:1.27
outcome: {code: 422}
question:
  ask: Does the strategy become `Recreate`?
  choices:
  - "Yes"
  - No, it conflicts with a manager
  - No, the result is invalid
  answer: No, the result is invalid
  reveal: An apply removes only what its manager owned. `rollingUpdate` stays, and may not go with `Recreate`.
variants:
- label: Force it
  inputs:
    force: true
  says: There is no conflict, so force has nothing to do.
  outcome: {code: 422}
task:
  ask: Switch to `Recreate`. A patch can remove what an apply cannot.
  goals:
    The strategy is `Recreate`: {/result/spec/strategy: {$exactly: {type: Recreate}}}
  solution:
    type: strategic
    patch: |
      spec:
        strategy:
          type: Recreate
          rollingUpdate: null
