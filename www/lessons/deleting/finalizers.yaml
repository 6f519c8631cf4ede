title: A finalizer holds an object
summary: deletionTimestamp, Terminating, the controller's clean-up, removal.
order: 20
topics: [Finalizers, Terminating, Controllers]
text: |
  A finalizer is a name in `metadata.finalizers`. It runs no code. It is a controller's note that says "do not remove this until I have cleaned up".

  That controller watches for a `deletionTimestamp`, does its clean-up, and takes its name off the list.
inputs:
  objects: objects/held-widget.yaml
  command: [kubectl delete widget web -n demo]
outcome: {/objects/web: {terminating: true, finalizers: [example.com/cleanup]}, output: {$text: deleted}}
question:
  ask: kubectl prints "deleted". Is the Widget gone?
  choices: ["Yes", "No, it stays until the finalizer is removed", "No, it goes after 30 seconds"]
  answer: No, it stays until the finalizer is removed
  reveal: The server only sets `deletionTimestamp`, which is what Terminating means. There is no timeout. The update that empties the list removes the object.
variants:
- label: Try to undo it
  inputs:
    command:
    - kubectl delete widget web -n demo
    - kubectl patch widget web -n demo --type=merge -p '{"metadata":{"deletionTimestamp":null}}'
  says: The server keeps the timestamp. A deletion cannot be called off.
  outcome: {/objects/web/terminating: true}
task:
  ask: Play the controller. Your clean-up is done, so take your finalizer off with `kubectl patch`.
  goals:
    The Widget is gone: {left: 0}
  solution:
    command:
    - kubectl delete widget web -n demo
    - kubectl patch widget web -n demo --type=json -p '[{"op":"remove","path":"/metadata/finalizers/0"}]'
