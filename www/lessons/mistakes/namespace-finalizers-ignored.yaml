title: Patching a Namespace's finalizers does nothing
summary: The server ignores spec.finalizers in a patch.
order: 240
topics: [Namespaces, Terminating, Finalizers]
text: |
  Only the `/finalize` endpoint writes a Namespace's `spec.finalizers`. A patch gets 200 OK and changes nothing, though a client-side dry run shows the list emptied.
inputs:
  objects: objects/held-namespace.yaml
  command:
  - kubectl delete namespace demo
  - kubectl patch namespace demo --type=merge -p '{"spec":{"finalizers":[]}}'
outcome: {/objects/demo/terminating: true, output: {$text: no change}}
question:
  ask: Does the patch free the Namespace?
  choices:
  - "Yes"
  - No, nothing changes
  - No, it is refused
  answer: No, nothing changes
  reveal: The server puts `spec.finalizers` back, so kubectl prints `patched (no change)`.
task:
  ask: Clear what is left inside the Namespace instead.
  goals:
    Nothing is left: {left: 0}
  solution:
    command:
    - kubectl delete namespace demo
    - kubectl patch widget web -n demo --type=merge -p '{"metadata":{"finalizers":null}}'
