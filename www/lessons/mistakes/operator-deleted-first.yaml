title: The operator went down with its Namespace
summary: Nobody is left to clear its finalizers.
order: 250
topics: [Namespaces, Custom resources, Terminating]
text: |
  The namespace controller deletes Pods first, and the operator's Pod is one of them. The Widget then waits for a clean-up that nobody will do. Delete custom resources while their operator still runs.
inputs:
  objects: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: demo
      uid: uid-demo
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: web
      namespace: demo
      uid: uid-web
      finalizers:
      - example.com/cleanup
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: operator
      namespace: demo
      uid: uid-operator
    spec: {containers: [{name: operator, image: example.com/operator}]}
  command:
  - kubectl delete namespace demo
outcome: {removed: [operator], objects: {demo: {terminating: true}, web: {terminating: true}}}
question:
  ask: What is left after the Namespace is deleted?
  choices:
  - Nothing
  - The Namespace and the Widget
  - Only the operator's Pod
  answer: The Namespace and the Widget
  reveal: The Pod goes first, and the Widget's finalizer then holds the Namespace.
task:
  ask: Do the operator's last step for it.
  goals:
    The Widget and the Namespace are gone: {left: 0}
  solution:
    command:
    - kubectl delete namespace demo
    - kubectl patch widget web -n demo --type=merge -p '{"metadata":{"finalizers":null}}'
