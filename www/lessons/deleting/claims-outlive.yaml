title: Claims that outlive their StatefulSet
summary: The data stays unless the StatefulSet says otherwise.
order: 140
topics: [Controllers, Owners, Cascade]
text: |
  A StatefulSet makes a PersistentVolumeClaim for each of its Pods, from `volumeClaimTemplates`. What becomes of them is set by its `persistentVolumeClaimRetentionPolicy`, and this one has none.
inputs:
  objects: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: demo}
    spec:
      replicas: 2
      serviceName: db
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - {name: db, image: "postgres:17"}
      volumeClaimTemplates:
      - metadata: {name: data}
        spec:
          accessModes: [ReadWriteOnce]
          resources: {requests: {storage: 1Gi}}
  workloads: true
  command: [&delete kubectl delete statefulset db -n demo]
outcome: {pods: [], objects: {db: null, data-db-0: {owners: []}, data-db-1: {terminating: false}}}
question:
  ask: What is left after the StatefulSet is deleted?
  choices: [Nothing, The two claims, The claims and the Pods]
  answer: The two claims
  reveal: The claims have no owner reference, so the garbage collector leaves them. A new StatefulSet of the same name finds its old data.
variants:
- label: "With `whenDeleted: Delete`"
  inputs:
    command:
    - |-
      kubectl patch statefulset db -n demo -p '{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenDeleted":"Delete"}}}'
    - *delete
  says: The controller then makes the StatefulSet the owner of each claim, and the data goes with it.
  outcome: {objects: {db: null, data-db-0: null, data-db-1: null}}
task:
  ask: Go on, and give up the second replica's data, but keep the first one's.
  goals:
    The StatefulSet and `data-db-1` are gone: {objects: {db: null, data-db-1: null}}
    "`data-db-0` stays": {/objects/data-db-0/terminating: false}
  solution:
    command: [*delete, kubectl delete pvc data-db-1 -n demo]
