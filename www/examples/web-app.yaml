# Or paste: kubectl get all -o yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: demo
  uid: d1
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-5d9c
  namespace: demo
  uid: r1
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: web, uid: d1, blockOwnerDeletion: true}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d9c-a
  namespace: demo
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, uid: r1, blockOwnerDeletion: true}
spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d9c-b
  namespace: demo
  finalizers: [example.com/backup]
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, uid: r1, blockOwnerDeletion: true}
spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d9c-c
  namespace: demo
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, uid: r1, blockOwnerDeletion: true}
spec: {containers: [{name: app, image: nginx}]}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
  namespace: demo
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: web, uid: d1}
