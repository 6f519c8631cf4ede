title: A dead webhook guards a finalizer
summary: The operator is gone, and its webhook still has to approve every update.
order: 40
topics: [Admission, Finalizers, Terminating]
errors: [failed calling webhook]
text: |
  An operator was uninstalled. Its Service went with it, but its webhook configuration is still there, and so is its finalizer on the ConfigMap `backup-plan`.

  The ConfigMap is deleted, and stays in Terminating. The usual way out is to patch the finalizer away.
inputs:
  objects: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: backup-plan, labels: {backup: daily}, finalizers: [example.com/backup]}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: backup-operator}
    webhooks:
    - name: plans.backup.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {service: {name: backup-operator, namespace: default, path: /validate}}
      objectSelector: {matchLabels: {backup: daily}}
      rules: [{apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [configmaps]}]
  complete: true
  command:
  - &delete kubectl delete configmap backup-plan --wait=false
  - &release kubectl patch configmap backup-plan --type=merge -p '{"metadata":{"finalizers":null}}'
outcome: {/objects/backup-plan/terminating: true, output: {$text: failed calling webhook}}
question:
  ask: Does the patch remove the ConfigMap?
  choices: ["Yes, a patch of finalizers skips webhooks", "No, the patch is refused"]
  answer: No, the patch is refused
  reveal: Taking a finalizer off is an update. The server cannot reach the webhook, and `failurePolicy` is `Fail` by default.
task:
  ask: Get the ConfigMap to go.
  goals:
    The ConfigMap is gone: {objects: {backup-plan: null}}
  solution:
    command: [*delete, *release, kubectl delete validatingwebhookconfiguration backup-operator, *release]
