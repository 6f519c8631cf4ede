title: A list with several owners
summary: Entries with a key are owned one by one.
order: 60
topics: [Apply, Lists, Field owners]
text: |
  `containers` is a list whose entries are told apart by `name`, so each can have its own manager. `mesh` added the `proxy` container. `ci` knows nothing of it, and applies a new image.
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
      - manager: mesh
        operation: Apply
        apiVersion: apps/v1
        fieldsType: FieldsV1
        fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {"k:{\"name\":\"proxy\"}": {".": {}, "f:image": {}, "f:name": {}}}}}}}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: app
            image: nginx:1.27
          - name: proxy
            image: envoy:1.33
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: app
            image: nginx:1.28
outcome: {/pod/containers: [{name: app}, {name: proxy}]}
question:
  ask: Which containers are there afterwards?
  choices:
  - Only `app`
  - "`app` and `proxy`"
  - Both as they were, since the apply conflicts
  answer: "`app` and `proxy`"
  reveal: The two managers own different entries. Unlike a strategic patch, this also works on a custom resource whose schema gives the list keys.
task:
  ask: Remove the `proxy` container with an apply. Think about who has to send it.
  goals:
    It is an apply: {type: apply}
    Only `app` is left: {/pod/containers: [{name: app}]}
  solution:
    manager: mesh
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
