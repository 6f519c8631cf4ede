title: Foreground deletion
summary: How to know that the dependents are gone too.
order: 50
topics: [Cascade, Owners, Finalizers]
text: |
  With `--cascade=foreground` the server marks the owner as Terminating and adds the finalizer `foregroundDeletion`.

  The garbage collector, not the Deployment controller, deletes the dependents. It takes the finalizer off once none with `blockOwnerDeletion` is left.
inputs:
  objects: objects/web-family.yaml
  command: [kubectl delete deployment web -n demo --cascade=foreground]
outcome: &bottom-up {left: 0, removed: [web-1-a, web-1-b, web-1, web], actors: [garbage collector]}
question:
  ask: Which object is removed first?
  choices: [The Deployment, The ReplicaSet, The Pods]
  answer: The Pods
  reveal: The marks travel down and the removals come back up. When the Deployment is gone, you know that its Pods are too.
variants:
- label: By REST
  inputs:
    command: ["kubectl delete --raw '/apis/apps/v1/namespaces/demo/deployments/web?propagationPolicy=Foreground'"]
  says: The same request without kubectl's flag is `propagationPolicy=Foreground`.
  outcome: *bottom-up
task:
  ask: Start again, and make the Deployment wait for good. Give the Pod `web-1-a` a finalizer, then delete in the foreground.
  goals:
    The Deployment waits: {/objects/web: {terminating: true, finalizers: [foregroundDeletion]}}
    "`web-1-a` holds it up, and `web-1-b` is gone": {objects: {web-1-a: {terminating: true}, web-1-b: null}}
  solution:
    command:
    - kubectl patch pod web-1-a -n demo -p '{"metadata":{"finalizers":["example.com/hold"]}}'
    - kubectl delete deployment web -n demo --cascade=foreground
