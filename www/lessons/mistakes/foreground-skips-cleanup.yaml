title: The Pods were gone before the clean-up ran
summary: An owner's finalizer does not shield its dependents in the foreground.
order: 290
topics: [Cascade, Finalizers]
text: |
  The Deployment's finalizer stands for a backup that needs the Pods. In the background, dependents are deleted only after the owner is removed. In the foreground they are deleted at once, and only the owner waits.
inputs:
  objects: objects/web-family.yaml
  command:
  - kubectl patch deployment web -n demo -p '{"metadata":{"finalizers":["example.com/backup"]}}'
  - kubectl delete deployment web -n demo --cascade=foreground
outcome: {left: 1, /objects/web/finalizers: [example.com/backup]}
question:
  ask: Do the Pods outlast the Deployment's finalizer?
  choices:
  - Yes, they wait for it
  - No, they go at once
  answer: No, they go at once
  reveal: A foreground deletion starts on the dependents as soon as the owner is marked.
task:
  ask: Start again, and delete the Deployment so that the Pods stay while its finalizer does.
  goals:
    The Deployment is Terminating: {/objects/web/terminating: true}
    It still owns the ReplicaSet, and the Pods run: {left: 4, objects: {web-1: {owners: [web]}, web-1-a: {terminating: false}}}
  solution:
    command:
    - kubectl patch deployment web -n demo -p '{"metadata":{"finalizers":["example.com/backup"]}}'
    - kubectl delete deployment web -n demo
