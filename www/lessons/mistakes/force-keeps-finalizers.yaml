title: --force leaves the object Terminating
summary: It shortens the grace period, and skips no finalizer.
order: 260
topics: [Finalizers, Terminating]
errors:
- Immediate deletion does not wait for confirmation
text: |
  kubectl prints "force deleted", and the object stays. `--force` only sets the grace period to zero. The object goes when its controller, or you, take the finalizer off. A Pod with a finalizer is stuck in Terminating in just the same way.
inputs:
  objects: objects/held-widget.yaml
  command:
  - kubectl delete widget web -n demo --force --grace-period=0
outcome: {/objects/web/terminating: true, output: {$text: force deleted}}
question:
  ask: What is left of the Widget after `--force`?
  choices:
  - Nothing
  - It stays, in Terminating
  - It stays, and the command is refused
  answer: It stays, in Terminating
  reveal: No flag of `kubectl delete` skips a finalizer.
task:
  ask: Get rid of the Widget.
  goals:
    The Widget is gone: {left: 0}
  solution:
    command:
    - kubectl delete widget web -n demo --force --grace-period=0
    - kubectl patch widget web -n demo --type=merge -p '{"metadata":{"finalizers":null}}'
