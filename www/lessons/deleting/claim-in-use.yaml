title: A claim in use
summary: Deleting a PersistentVolumeClaim that a Pod mounts.
order: 90
topics: [Volumes, Terminating, Finalizers]
text: |
  Every PersistentVolumeClaim gets the finalizer `kubernetes.io/pvc-protection`, so that its storage cannot be pulled from under a Pod.

  The Pod `db` is on a node and mounts the claim `data`. Neither owns the other.
inputs:
  objects: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
      namespace: demo
      uid: uid-data
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: db
      namespace: demo
      uid: uid-db
    spec:
      nodeName: worker-1
      terminationGracePeriodSeconds: 0
      containers: [{name: db, image: postgres}]
      volumes:
      - name: data
        persistentVolumeClaim: {claimName: data}
  command: [&delete kubectl delete pvc data -n demo]
outcome:
  objects: {data: {terminating: true, finalizers: [kubernetes.io/pvc-protection]}, db: {terminating: false}}
question:
  ask: What does deleting the claim do?
  choices: [The server refuses, The claim waits and the Pod runs on, The Pod is deleted too]
  answer: The claim waits and the Pod runs on
  reveal: The claim stays Terminating until no Pod on a node names it. The deletion cannot be undone, so the claim goes whenever that Pod does.
task:
  ask: Let the claim go without touching its finalizer.
  goals:
    The claim is gone: {/objects/data: null}
    No Pod is left without its storage: {/objects/db: null}
    Nothing is patched: {commands: {$none: {$text: patch}}}
  solution: {command: [*delete, kubectl delete pod db -n demo]}
