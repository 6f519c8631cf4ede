title: A finalizer added too late
summary: A terminating object takes no new ones.
order: 270
topics: [Finalizers, Terminating, Controllers]
errors:
- no new finalizers can be added if the object is being deleted
text: |
  Once an object has a `deletionTimestamp`, its finalizers can only be removed. A controller must add its own when it first sees the object.
inputs:
  objects: objects/held-widget.yaml
  command:
  - kubectl delete widget web -n demo
  - kubectl patch widget web -n demo --type=json -p '[{"op":"add","path":"/metadata/finalizers/-","value":"example.com/backup"}]'
outcome: {/objects/web/finalizers: [example.com/cleanup]}
question:
  ask: Does the terminating Widget get the second finalizer?
  choices:
  - Yes, and it waits for both
  - No, the patch is refused
  - No, the patch is ignored
  answer: No, the patch is refused
  reveal: The server answers 422 to any new finalizer on an object that is being deleted.
task:
  ask: Start again, and have `example.com/backup` hold the Widget too.
  goals:
    The Widget is Terminating, with both finalizers: {/objects/web: {terminating: true, finalizers: {$all: [example.com/cleanup, example.com/backup]}}}
  solution:
    command:
    - kubectl patch widget web -n demo --type=json -p '[{"op":"add","path":"/metadata/finalizers/-","value":"example.com/backup"}]'
    - kubectl delete widget web -n demo
