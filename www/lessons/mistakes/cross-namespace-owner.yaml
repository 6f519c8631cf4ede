title: An object vanished when it got an owner
summary: An owner in another namespace counts as gone.
order: 300
topics: [Owners, Namespaces]
related:
- OwnerRefInvalidNamespace
text: |
  An owner reference has no namespace. The garbage collector looks for `web` in the Secret's own namespace, finds nothing, and deletes the Secret. To track objects across namespaces, use labels and a finalizer.
inputs:
  objects: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web
      namespace: other
      uid: uid-web
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: site
      namespace: demo
      uid: uid-site
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: tls
      namespace: demo
      uid: uid-tls
  command:
  - kubectl patch secret tls -n demo -p '{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"ConfigMap","name":"web","uid":"uid-web"}]}}'
outcome: {left: 2, /objects/tls: null}
question:
  ask: The owner is in another namespace. What happens to the Secret?
  choices:
  - It is deleted at once
  - It stays until its owner goes
  - The patch is refused
  answer: It is deleted at once
  reveal: The server accepts the reference. The garbage collector then finds no such owner in `demo`.
task:
  ask: Start again, and give the Secret the owner in its own namespace.
  goals:
    The Secret lives, owned by `site`: {/objects/tls/owners: [site]}
  solution:
    command:
    - kubectl patch secret tls -n demo -p '{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"ConfigMap","name":"site","uid":"uid-site"}]}}'
