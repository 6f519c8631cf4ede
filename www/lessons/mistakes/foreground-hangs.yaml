title: A foreground deletion that never ends
summary: blockOwnerDeletion counts only in the foreground.
order: 280
topics: [Cascade, Terminating, Owners]
text: |
  The Secret has `blockOwnerDeletion` and a finalizer that nobody clears. Under the default cascade that does not matter to the owner. In the foreground, the owner waits for it.
inputs:
  objects: objects/held-dependent.yaml
  command:
  - kubectl delete configmap web -n demo --cascade=foreground
outcome: {/objects/web/finalizers: [foregroundDeletion]}
question:
  ask: The Secret's finalizer is never cleared. What happens to its owner?
  choices:
  - It is removed
  - It stays, in Terminating
  - It is not touched
  answer: It stays, in Terminating
  reveal: The owner keeps `foregroundDeletion` until every blocking dependent is removed.
task:
  ask: Let the ConfigMap go without patching anything. A second delete can change the policy.
  goals:
    The ConfigMap is gone: {/objects/web: null}
    Nothing is patched: {commands: {$none: {$text: patch}}}
  solution:
    command:
    - kubectl delete configmap web -n demo --cascade=foreground
    - kubectl delete configmap web -n demo
