title: A blocked owner, and three ways out
summary: Get rid of the dependent, drop its reference, or stop it blocking.
order: 60
topics: [Cascade, Terminating, Owners, Finalizers]
text: |
  The ConfigMap is deleted in the foreground. Its Secret blocks it, and has a finalizer that no controller will ever clear, so both stay Terminating.

  The second command is what most people try next.
inputs:
  objects: objects/held-dependent.yaml
  command:
  - &stuck kubectl delete configmap web -n demo --cascade=foreground
  - kubectl delete secret token -n demo
outcome:
  objects: {web: {terminating: true, finalizers: [foregroundDeletion]}, token: {terminating: true}}
question:
  ask: What does deleting the Secret again do?
  choices: [It frees the ConfigMap, It removes the Secret only, Nothing]
  answer: Nothing
  reveal: The Secret is already being deleted. The owner waits for as long as an object with a blocking reference to it exists, so end the object, the reference, or the blocking.
variants:
- label: Get rid of the dependent
  inputs:
    command: [*stuck, "kubectl patch secret token -n demo -p '{\"metadata\":{\"finalizers\":null}}'"]
  says: Without its finalizer the Secret goes, then the owner. The finalizer's clean-up is skipped.
  outcome: {left: 0}
- label: Remove its reference
  inputs:
    command: [*stuck, "kubectl patch secret token -n demo -p '{\"metadata\":{\"ownerReferences\":null}}'"]
  says: The Secret is no dependent any more, so the owner goes. The Secret stays Terminating.
  outcome: {left: 1, /objects/token: {terminating: true, owners: []}}
task:
  ask: Take the third way. Set `blockOwnerDeletion` to `false` in the Secret's reference.
  goals:
    The ConfigMap is gone: {/objects/web: null}
    The Secret keeps its finalizer and its reference: {/objects/token: {finalizers: [example.com/revoke], owners: [web]}}
    The reference no longer blocks: {/objects/token/blocks: false}
  solution:
    command:
    - *stuck
    - kubectl patch secret token -n demo --type=json -p '[{"op":"replace","path":"/metadata/ownerReferences/0/blockOwnerDeletion","value":false}]'
