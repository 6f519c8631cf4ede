title: An owner reference, field by field
summary: How a Pod says that it belongs to a ReplicaSet.
order: 10
topics: [Owners]
text: |
  The dependent points at its owner, never the reverse. `apiVersion`, `kind` and `name` say where to look, in the dependent's own namespace. `uid` says which object of that name is meant.

  `controller` marks the one owner that manages it. `blockOwnerDeletion` makes a foreground deletion of the owner wait for it.
inputs:
  objects: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-a
      namespace: demo
      uid: uid-web-a
      labels: {app: web}
      ownerReferences:
      - apiVersion: apps/v1
        kind: ReplicaSet
        name: web
        uid: uid-web
        controller: true
        blockOwnerDeletion: true
    spec: {containers: [{name: app, image: nginx}]}
    ---
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
      namespace: demo
      uid: uid-web
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx}]}
  command: [kubectl delete replicaset web -n demo]
outcome: {left: 0, actors: [garbage collector]}
question:
  ask: The ReplicaSet is deleted. Who deletes the Pod?
  choices: [The API server, The ReplicaSet controller, The garbage collector]
  answer: The garbage collector
  reveal: The API server removes the ReplicaSet and never looks at dependents. The garbage collector then finds a Pod whose only owner is gone.
variants:
- label: Change the uid
  inputs:
    command:
    - kubectl patch pod web-a -n demo --type=json -p '[{"op":"replace","path":"/metadata/ownerReferences/0/uid","value":"another"}]'
  says: The name still fits, but the uid does not. The owner counts as gone, and the Pod is collected.
  outcome: {left: 1, /objects/web-a: null}
- label: Delete the Pod
  inputs: {command: [kubectl delete pod web-a -n demo]}
  says: Deletion never travels up to the owner. In a cluster, the ReplicaSet would now start another Pod.
  outcome: {left: 1, /objects/web: {}}
task:
  ask: Start again, and take the reference off the Pod with `kubectl patch` before you delete the ReplicaSet.
  goals:
    The ReplicaSet is gone: {/objects/web: null}
    The Pod lives on, with no owner: {/objects/web-a: {terminating: false, owners: []}}
  solution:
    command:
    - kubectl patch pod web-a -n demo -p '{"metadata":{"ownerReferences":null}}'
    - kubectl delete replicaset web -n demo
