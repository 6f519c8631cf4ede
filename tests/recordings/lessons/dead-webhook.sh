## dead-webhook
kubectl apply -f - <<'OBJECTS'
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
OBJECTS
# paste
kubectl delete configmap backup-plan --wait=false
kubectl patch configmap backup-plan --type=merge -p '{"metadata":{"finalizers":null}}'
## dead-webhook/solution
kubectl apply -f - <<'OBJECTS'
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
OBJECTS
# paste
kubectl delete configmap backup-plan --wait=false
kubectl patch configmap backup-plan --type=merge -p '{"metadata":{"finalizers":null}}'
kubectl delete validatingwebhookconfiguration backup-operator
kubectl patch configmap backup-plan --type=merge -p '{"metadata":{"finalizers":null}}'
