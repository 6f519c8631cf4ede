title: The rollout that a quota stalls
summary: The update is accepted, and no new Pod ever starts.
order: 10
topics: [Admission, Controllers]
errors: [exceeded quota]
text: |
  A ResourceQuota allows this namespace one CPU of requests. The Deployment runs two Pods of 400m each, which fit.

  Now it gets a new image, and nothing else changes.
inputs:
  objects: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: compute}
    spec:
      hard: {requests.cpu: "1"}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: app
            image: nginx:1.27
            resources: {requests: {cpu: 400m}}
  complete: true
  workloads: true
  command: [&update "kubectl set image deployment/web app=nginx:1.28"]
outcome: {pods: [{image: "nginx:1.27", ready: true}, {image: "nginx:1.27", ready: true}]}
question:
  ask: What happens?
  choices: [The command is refused, The Pods are replaced one by one, "The command is accepted, and the old Pods stay"]
  answer: The command is accepted, and the old Pods stay
  reveal: A rolling update starts a new Pod before it stops an old one, and a third Pod would make 1200m. The quota refuses that Pod, so only the ReplicaSet controller sees the error.
task:
  ask: Finish the rollout within the quota as it is.
  goals:
    Both Pods run the new image: {pods: [{image: "nginx:1.28", ready: true}, {image: "nginx:1.28", ready: true}]}
    The quota is still one CPU: {/objects/compute/status/hard: {requests.cpu: "1"}}
  solution:
    command:
    - |-
      kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}}}'
    - *update
