title: Two owners
summary: What becomes of a dependent that is shared.
order: 70
topics: [Owners, Cascade]
text: |
  An object can list several owners. This Secret belongs to both `web` and `api`, and `web` is deleted.
inputs:
  objects: objects/shared-secret.yaml
  command: [&first kubectl delete configmap web -n demo]
outcome: &kept {left: 2, /objects/login: {terminating: false, owners: [api]}}
question:
  ask: What happens to the Secret?
  choices: [It is deleted, It stays exactly as it is, It stays and loses one reference]
  answer: It stays and loses one reference
  reveal: One living owner is enough. The garbage collector only drops the reference that now leads nowhere.
variants:
- label: In the foreground
  inputs: {command: [kubectl delete configmap web -n demo --cascade=foreground]}
  says: Even a foreground deletion spares a dependent that has another owner.
  outcome: *kept
- label: Delete both
  inputs: {command: [*first, kubectl delete configmap api -n demo]}
  says: The Secret goes with its last owner.
  outcome: {left: 0}
task:
  ask: Go on, and delete `api` too, but keep the Secret.
  goals:
    Both owners are gone: {objects: {web: null, api: null}}
    The Secret lives on: {/objects/login/terminating: false}
  solution: {command: [*first, kubectl delete configmap api -n demo --cascade=orphan]}
