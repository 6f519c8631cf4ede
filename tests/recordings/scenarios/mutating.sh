# Recorded with K8S_GATES=MutatingAdmissionPolicy=true K8S_APIS=admissionregistration.k8s.io/v1beta1=true.

## policies-meet-controllers-and-subresources
kubectl apply -f - <<'END'
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: sidecar}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["pods"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('sidecar')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{name: "mesh", image: "mesh:1"}]}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: sidecar}
spec: {policyName: sidecar}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: named}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["pods"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('named')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"name": object.metadata.name}}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: named}
spec: {policyName: named}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: urgent}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["pods"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('urgent')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{priorityClassName: "high"}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: urgent}
spec: {policyName: urgent}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: capped}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["deployments/scale"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('capped')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{replicas: 2}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: capped}
spec: {policyName: capped}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: limited}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["deployments/scale"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('limited')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: "replace", path: "/spec/replicas", value: 2}]'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: limited}
spec: {policyName: limited}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: team}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["namespaces"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('team')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{metadata: Object.metadata{labels: {"team": request.name}}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: team}
spec: {policyName: team}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: token}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["secrets"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('token')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{stringData: {"added": "yes"}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: token}
spec: {policyName: token}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: old}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["configmaps"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('old')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{metadata: Object.metadata{name: "new"}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: old}
spec: {policyName: old}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: applied}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["configmaps"]}]
  matchConditions: [{name: own, expression: "object.metadata.?generateName.orValue(object.metadata.?name.orValue('')).startsWith('applied')"}]
  reinvocationPolicy: Never
  mutations:
  - {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{data: {"owner": "policy"}}'}}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: applied}
spec: {policyName: applied}
END
# paste
kubectl create deployment sidecar --image=nginx:1.27
kubectl get pods -l app=sidecar -o jsonpath='{.items[0].spec.containers[*].name} {.items[0].spec.containers[*].volumeMounts[*].mountPath}'
kubectl create deployment named --image=nginx:1.27
kubectl get deployment named
kubectl run named-by-hand --image=nginx:1.27
kubectl get pod named-by-hand -o jsonpath='{.metadata.labels}'
kubectl run urgent --image=nginx:1.27
kubectl create deployment capped --image=nginx:1.27
kubectl scale deployment capped --replicas=5
kubectl get deployment capped -o jsonpath='{.spec.replicas}'
kubectl create deployment limited --image=nginx:1.27
kubectl scale deployment limited --replicas=5
kubectl get deployment limited -o jsonpath='{.spec.replicas}'
kubectl create namespace team-a
kubectl get namespace team-a -o jsonpath='{.metadata.labels}'
kubectl create secret generic token --from-literal=a=b
kubectl get secret token -o jsonpath='{.data}'
kubectl create configmap old
kubectl get configmap new -o name
kubectl create configmap applied --from-literal=owner=me --dry-run=client -o yaml | kubectl apply --server-side -f -
kubectl get configmap applied -o jsonpath='{.data}'
kubectl patch configmap applied -p '{"data":{"owner":"you"}}'
kubectl get mutatingadmissionpolicy named
kubectl delete mutatingadmissionpolicybinding named
kubectl run named-later --image=nginx:1.27
kubectl get pod named-later -o jsonpath='{.metadata.labels}'
