title: The label that stops Pods coming back
summary: Pod Security leaves running Pods alone, and refuses their replacements.
order: 20
topics: [Admission, Controllers]
errors: [violates PodSecurity]
text: |
  The Deployment's Pod has no `securityContext`. Its Namespace is now labelled to enforce the `restricted` level of Pod Security. The Pod keeps running, and all looks well.

  Weeks later the Pod is deleted, as it would be by a node's upgrade.
inputs:
  objects: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: "nginxinc/nginx-unprivileged:1.27"}
  complete: true
  workloads: true
  command:
  - &label kubectl label namespace shop pod-security.kubernetes.io/enforce=restricted
  - &delete kubectl delete pod -n shop -l app=web
outcome: {pods: [], /objects/web/ready: 0}
question:
  ask: How many Pods run afterwards?
  choices: ["One, since the Deployment is older than the label", None]
  answer: None
  reveal: Admission looks at a Pod when it is created, so the label did nothing to the old one. Its replacement is a new Pod, and is refused.
task:
  ask: Get a Pod running again, and keep the level.
  goals:
    A Pod is ready: {pods: [{ready: true}]}
    It has the `securityContext` that the level asks for: {commands: {$some: {$text: runAsNonRoot}}}
  solution:
    command:
    - *label
    - *delete
    - |-
      kubectl patch deployment web -n shop -p '{"spec":{"template":{"spec":{"securityContext":{"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}},"containers":[{"name":"app","securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}}}]}}}}'
