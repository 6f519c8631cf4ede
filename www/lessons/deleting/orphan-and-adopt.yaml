title: Orphan and adopt
summary: A new ReplicaSet takes over Pods that match its selector.
order: 120
topics: [Controllers, Owners, Cascade]
text: |
  A ReplicaSet knows its Pods by their labels. It adopts any that match and have no controller.

  Here the ReplicaSet is deleted with `--cascade=orphan`, and then made again with a newer image.
inputs:
  objects: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web, namespace: demo}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: "nginx:1.27"}
  workloads: true
  command:
  - &orphan kubectl delete replicaset web -n demo --cascade=orphan
  - &create |-
    kubectl create -n demo -f - <<'END'
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: "nginx:1.28"}]}
    END
outcome: {pods: [{image: "nginx:1.27", owner: web}, {image: "nginx:1.27", owner: web}]}
question:
  ask: Which Pods run in the end?
  choices: [The two old ones, Two new ones, All four]
  answer: The two old ones
  reveal: The new ReplicaSet adopts them and has enough. It never compares a Pod with its template.
task:
  ask: Go on, and get both Pods to run the new image.
  goals:
    Two Pods run `nginx:1.28`: {pods: [{image: "nginx:1.28", ready: true}, {image: "nginx:1.28", ready: true}]}
  solution:
    command: [*orphan, *create, kubectl delete pod -l app=web -n demo]
