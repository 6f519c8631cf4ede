title: A stuck Namespace
summary: It waits for what is inside, and that is where to look.
order: 80
topics: [Namespaces, Terminating, Finalizers]
errors: [Some content in the namespace has finalizers remaining, Some resources are remaining]
text: |
  Deleting a Namespace marks it as Terminating. The namespace controller deletes everything inside, and only then takes `kubernetes` out of the Namespace's `spec.finalizers`.

  The Widget here has a finalizer, and its operator is no longer running.
inputs:
  objects: objects/held-namespace.yaml
  command: [&delete kubectl delete namespace demo]
outcome: {left: 2, objects: {demo: {terminating: true}, web: {terminating: true}}}
question:
  ask: What is left once the controllers are done?
  choices: [Nothing, The Namespace and the Widget, All three objects]
  answer: The Namespace and the Widget
  reveal: The ConfigMap goes. The Widget waits for its finalizer, and the Namespace for the Widget. The Namespace's `status.conditions` name what remains.
variants:
- label: Force it
  inputs: {command: [*delete, kubectl delete namespace demo --force --grace-period=0]}
  says: "`--force` skips no finalizer, so nothing changes."
  outcome: {left: 2}
task:
  ask: Free the Namespace by dealing with the cause, and leave nothing behind.
  goals:
    The Widget is gone: {/objects/web: null}
    The Namespace is gone: {/objects/demo: null}
  solution:
    command:
    - *delete
    - kubectl patch widget web -n demo --type=merge -p '{"metadata":{"finalizers":null}}'
