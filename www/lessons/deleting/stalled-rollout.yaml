title: A rollout that stalls
summary: A new image never becomes ready, and nothing takes it back.
order: 130
topics: [Controllers, Rollouts]
text: |
  A rolling update may have 25% more Pods than it wants, rounded up, and 25% fewer ready, rounded down. For two replicas, that is one more and none fewer.

  The image `nginx:1.99` is marked as broken, so its Pods never become ready.
inputs:
  objects: objects/two-replicas.yaml
  workloads: true
  broken: nginx:1.99
  command: [&break kubectl set image deployment/web app=nginx:1.99 -n demo]
outcome: {pods: [{image: "nginx:1.27", ready: true}, {image: "nginx:1.27", ready: true}, {image: "nginx:1.99", ready: false}]}
question:
  ask: Where does the rollout end?
  choices: [Both Pods are broken, Two old Pods and one broken new one, It is rolled back by itself]
  answer: Two old Pods and one broken new one
  reveal: No old Pod goes until a new one is ready. After its progress deadline the Deployment reports the failure, and still changes nothing.
task:
  ask: Go on, and take the rollout back.
  goals:
    Only two ready Pods of the old image are left: {pods: [{image: "nginx:1.27", ready: true}, {image: "nginx:1.27", ready: true}]}
    The rollout was undone: {output: {$text: rolled back}}
  solution:
    command: [*break, kubectl rollout undo deployment/web -n demo]
