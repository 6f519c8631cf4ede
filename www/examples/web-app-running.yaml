# Or paste: kubectl get all -o yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: demo
  uid: d1
  annotations: {deployment.kubernetes.io/revision: "1"}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "nginx:1.27"}]}
status: {observedGeneration: 1, replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-5d9c
  namespace: demo
  uid: r1
  labels: {app: web, pod-template-hash: 5d9c}
  annotations:
    deployment.kubernetes.io/desired-replicas: "3"
    deployment.kubernetes.io/max-replicas: "4"
    deployment.kubernetes.io/revision: "1"
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: web, uid: d1, controller: true, blockOwnerDeletion: true}
spec:
  replicas: 3
  selector: {matchLabels: {app: web, pod-template-hash: 5d9c}}
  template:
    metadata: {labels: {app: web, pod-template-hash: 5d9c}}
    spec: {containers: [{name: app, image: "nginx:1.27"}]}
status: {observedGeneration: 1, replicas: 3, fullyLabeledReplicas: 3, readyReplicas: 3, availableReplicas: 3}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d9c-a
  namespace: demo
  labels: {app: web, pod-template-hash: 5d9c}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, uid: r1, controller: true, blockOwnerDeletion: true}
spec: {nodeName: node-1, containers: [{name: app, image: "nginx:1.27"}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d9c-b
  namespace: demo
  labels: {app: web, pod-template-hash: 5d9c}
  finalizers: [example.com/backup]
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, uid: r1, controller: true, blockOwnerDeletion: true}
spec: {nodeName: node-2, containers: [{name: app, image: "nginx:1.27"}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d9c-c
  namespace: demo
  labels: {app: web, pod-template-hash: 5d9c}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, uid: r1, controller: true, blockOwnerDeletion: true}
spec: {nodeName: node-1, containers: [{name: app, image: "nginx:1.27"}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
  namespace: demo
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: web, uid: d1}
