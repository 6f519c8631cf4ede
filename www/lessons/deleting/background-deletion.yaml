title: Background deletion
summary: kubectl's default, by flag and by REST.
order: 30
topics: [Cascade, Owners]
text: |
  A DELETE request carries a propagation policy, which decides what becomes of the object's dependents. kubectl calls it `--cascade`, and sends `Background` unless you say otherwise.

  Here a Deployment owns a ReplicaSet, which owns two Pods.
inputs:
  objects: objects/web-family.yaml
  command: [kubectl delete deployment web -n demo --cascade=background]
outcome: &top-down {left: 0, removed: [web, web-1, web-1-a, web-1-b], actors: [garbage collector]}
question:
  ask: Which object is removed first?
  choices: [The Deployment, The ReplicaSet, The Pods]
  answer: The Deployment
  reveal: The Deployment goes in the request itself, so kubectl returns while the Pods still run. The garbage collector then works down, one level at a time.
variants:
- label: By REST
  inputs:
    command: ["kubectl delete --raw '/apis/apps/v1/namespaces/demo/deployments/web?propagationPolicy=Background'"]
  says: "`--cascade` only sets `propagationPolicy` on the request."
  outcome: *top-down
- label: By REST, with no policy
  inputs: {command: [kubectl delete --raw /apis/apps/v1/namespaces/demo/deployments/web]}
  says: For a Deployment, the server's own default is `Background` too.
  outcome: *top-down
task:
  ask: Start again. With one command, remove the ReplicaSet and both Pods, but not the Deployment.
  goals:
    Only the Deployment is left: {left: 1, /objects/web/terminating: false}
    It takes one command: {commands: [{}]}
  solution: {command: [kubectl delete replicaset web-1 -n demo]}
