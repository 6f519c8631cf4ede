title: A shared Secret disappeared later
summary: It survived one owner, and went with the last.
order: 330
topics: [Owners, Secrets]
text: |
  Deleting the first owner leaves the Secret, which looks like proof that it is safe. It goes with the last one. To keep it, remove its references, or orphan it.
inputs:
  objects: objects/shared-secret.yaml
  command:
  - kubectl delete configmap web -n demo
  - kubectl delete configmap api -n demo
outcome: {left: 0}
question:
  ask: Both owners are deleted, one after the other. When does the Secret go?
  choices:
  - With the first
  - With the second
  - Never
  answer: With the second
  reveal: A dependent stays while any one of its owners is there.
task:
  ask: Start again, delete both owners, and keep the Secret.
  goals:
    Only the Secret is left: {left: 1, /objects/login/terminating: false}
  solution:
    command:
    - kubectl patch secret login -n demo -p '{"metadata":{"ownerReferences":null}}'
    - kubectl delete configmap web -n demo
    - kubectl delete configmap api -n demo
