title: Replicas that snap back
summary: A file and an autoscaler both set the count.
order: 50
topics: [Apply, Conflicts, Controllers]
text: |
  An autoscaler has scaled `web` to 8, through the `scale` subresource. The pipeline's file still says 2. Like many deployment tools, the pipeline always forces conflicts.
inputs:
  type: apply
  manager: ci
  force: true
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
      - manager: kube-controller-manager
        operation: Update
        subresource: scale
        apiVersion: apps/v1
        fieldsType: FieldsV1
        fieldsV1: {"f:spec": {"f:replicas": {}}}
    spec:
      replicas: 8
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
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: app
            image: nginx:1.28
outcome: {/result/spec/replicas: 2}
question:
  ask: The file has a new image. How many replicas are there afterwards?
  choices:
  - Eight
  - Two
  - Eight, since the apply is refused
  answer: Two
  reveal: Every release drops the count to 2, until the autoscaler raises it again.
variants:
- label: Do not force
  inputs:
    force: false
  says: The conflict names the autoscaler's manager, `kube-controller-manager`, and the subresource.
  outcome: {code: 409}
task:
  ask: Release the image, and leave the count to the autoscaler.
  goals:
    "`app` runs `nginx:1.28`": {/pod/containers: [{image: "nginx:1.28"}]}
    There are 8 replicas, and only the autoscaler owns them: {"/owners/~1spec~1replicas": [kube-controller-manager]}
  solution:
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
