## scale-gets-past-policy
kubectl apply -f - <<'OBJECTS'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1.27"}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: three-at-most}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
  validations:
  - {expression: "object.spec.?replicas.orValue(0) <= 3", message: three replicas at most}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: three-at-most}
spec: {policyName: three-at-most, validationActions: [Deny]}
OBJECTS
# paste
kubectl patch deployment web -p '{"spec":{"replicas":5}}'
kubectl scale deployment web --replicas=5
## scale-gets-past-policy/solution
kubectl apply -f - <<'OBJECTS'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1.27"}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: three-at-most}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
  validations:
  - {expression: "object.spec.?replicas.orValue(0) <= 3", message: three replicas at most}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: three-at-most}
spec: {policyName: three-at-most, validationActions: [Deny]}
OBJECTS
# paste
kubectl patch deployment web -p '{"spec":{"replicas":5}}'
kubectl scale deployment web --replicas=5
kubectl scale deployment web --replicas=1
kubectl patch validatingadmissionpolicy three-at-most --type=json -p '[{"op":"add","path":"/spec/matchConstraints/resourceRules/0/resources/-","value":"deployments/scale"}]'
kubectl scale deployment web --replicas=5
