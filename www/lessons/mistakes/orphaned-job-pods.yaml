title: Pods pile up after their Jobs are deleted
summary: An orphaned Pod has nobody to collect it.
order: 320
topics: [Cascade, Owners]
text: |
  `--cascade=orphan` does what a client that names no policy does to a Job. The Pod loses its reference, so the garbage collector will never look at it again.
inputs:
  objects: objects/job.yaml
  command:
  - kubectl delete job export -n demo --cascade=orphan
outcome: {left: 1, /objects/export-a/owners: []}
question:
  ask: When is the Job's Pod deleted?
  choices:
  - With the Job
  - At the next garbage collection
  - Never
  answer: Never
  reveal: The collector acts only on owner references, and the Pod has none left.
task:
  ask: Start again, and remove the Job and its Pod with one command.
  goals:
    Nothing is left: {left: 0}
    It takes one command: {commands: [{}]}
  solution:
    command:
    - kubectl delete job export -n demo
