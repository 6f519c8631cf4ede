title: Restored objects are deleted at once
summary: A restored owner has a new uid.
order: 310
topics: [Owners]
text: |
  An owner that is restored from a backup keeps its name and gets a new uid. A dependent that still carries the old uid has no owner, so it is collected. Strip or rewrite owner references when you restore.
inputs:
  objects: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web
      namespace: demo
      uid: uid-web
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: tls
      namespace: demo
      uid: uid-tls
  command:
  - kubectl patch secret tls -n demo -p '{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"ConfigMap","name":"web","uid":"uid-before-backup"}]}}'
outcome: {left: 1, /objects/tls: null}
question:
  ask: The owner's name is right and its uid is not. What happens to the Secret?
  choices:
  - It stays
  - It is deleted
  - The patch is refused
  answer: It is deleted
  reveal: The uid decides. An owner of that name with another uid counts as gone.
task:
  ask: Start again, and link the Secret to the owner as it is now.
  goals:
    The Secret lives, owned by `web`: {/objects/tls/owners: [web]}
  solution:
    command:
    - kubectl patch secret tls -n demo -p '{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"ConfigMap","name":"web","uid":"uid-web"}]}}'
