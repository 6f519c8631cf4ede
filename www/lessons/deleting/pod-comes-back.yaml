title: The Pod that comes back
summary: Deleting a Pod does not change how many its owner wants.
order: 110
topics: [Controllers, Owners]
text: |
  From here on, the workload controllers run. The Deployment asks its ReplicaSet for two Pods, and the ReplicaSet controller keeps counting them.
inputs:
  objects: objects/two-replicas.yaml
  workloads: true
  command: [kubectl delete pod -l app=web -n demo]
outcome: {pods: [{ready: true}, {ready: true}]}
question:
  ask: Both Pods are deleted. How many run in the end?
  choices: [None, Two with the same names, Two with new names]
  answer: Two with new names
  reveal: A Pod stops counting as soon as it is marked for deletion, so its replacement is made while it is still stopping.
task:
  ask: Stop the Pods for good, and keep the Deployment.
  goals:
    No Pod is left: {pods: []}
    The Deployment is still there: {/objects/web/terminating: false}
  solution:
    command: [kubectl scale deployment web -n demo --replicas=0]
