title: Orphan deletion
summary: The owner goes, and its dependents stay.
order: 40
topics: [Cascade, Owners, Finalizers]
text: |
  With `--cascade=orphan` the server marks the owner as Terminating and adds the finalizer `orphan`. Someone then has to take the owner's reference off each dependent, and that finalizer off the owner.
inputs:
  objects: objects/web-family.yaml
  command: [kubectl delete deployment web -n demo --cascade=orphan]
outcome: &orphaned
  {left: 3, /objects/web-1/owners: [], /objects/web-1-a/owners: [web-1], actors: [garbage collector]}
question:
  ask: Who handles the `orphan` finalizer?
  choices: [The Deployment controller, The garbage collector, kubectl]
  answer: The garbage collector
  reveal: The garbage collector does this for every kind, so a custom resource needs no code for it. Only direct dependents change. The Pods still belong to the ReplicaSet.
variants:
- label: By REST
  inputs:
    command: ["kubectl delete --raw '/apis/apps/v1/namespaces/demo/deployments/web?propagationPolicy=Orphan'"]
  says: The same request without kubectl's flag is `propagationPolicy=Orphan`.
  outcome: *orphaned
task:
  ask: Go on, and get rid of the ReplicaSet too, while both Pods keep running.
  goals:
    The Deployment and the ReplicaSet are gone: {objects: {web: null, web-1: null}}
    Both Pods live on: {objects: {web-1-a: {terminating: false}, web-1-b: {terminating: false}}}
  solution:
    command:
    - kubectl delete deployment web -n demo --cascade=orphan
    - kubectl delete replicaset web-1 -n demo --cascade=orphan
